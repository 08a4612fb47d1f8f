"""Mutates saves and runs, with their checksums made good or not. Whatever reads one must succeed or refuse it."""

import argparse
import copy
import random
import shutil
import tempfile
import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any

import msgpack
from click.testing import CliRunner

from engine.ecs.snapshots import pack
from engine.errors import EngineError, LoadError
from engine.storage.checksummed_file import CHECKSUM_BYTES
from engine.storage.runs.framing import framed, framed_bytes
from engine.storage.runs.reader import Run, read_run
from engine.storage.runs.recording import keyframe_after
from engine.storage.runs.records import Keyframe, Summary
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.client.runs.ghosts import Rival
from game.client.runs.routes import decisions_of
from game.client.runs.texts import splits_file
from game.session.game_session import GameSession, rules_with
from game.session.save_library import SaveLibrary
from game.ui.window.app import at_title
from game.ui.window.games import ghost_of, replay_of
from game.ui.window.racing.history import History
from game.ui.window.title.saved_games import SavedGames

ODD_VALUES: list[Any] = [
    *(None, True, 0, 1, -1, 255, 10**6, 2**63 - 1, -(2**63), 2**64 - 1, 0.5, float("nan"), float("inf")),
    *("", "a", "\0", "{", "{a}{a}", "../..", "я" * 5000, "9" * 5000, b"", b"\xff" * 9),
    *([], [[]], [0], [None] * 300, {}, {"id": "a"}, {1: 2}, msgpack.ExtType(5, b"x"), msgpack.Timestamp(1)),
]
GAMES: tuple[dict[str, str], ...] = ({"adventure": "toll_fort"}, {"preset": "quick"}, {}, {"preset": "saga"})
DEFLATED = ("frame", "moment", "summary")


def specimens(folder: Path, count: int, most_commands: int) -> list[Path]:
    """Runs, each with a save of its end beside it. Every other one is as a kill left it."""
    runs = [folder / f"{number}.run" for number in range(count)]
    for number, run in enumerate(runs):
        with closing(GameSession.begin(rules_with(), number, GAMES[number % len(GAMES)], run)) as game_session:
            bot = make_bot("careful", str(number), game_session.rules.content)
            list(play_on(game_session, bot, random.Random(number).randint(most_commands // 3, most_commands)))
            game_session.save(run.with_suffix(".save"))
            killed = run.read_bytes()
        if number % 2:
            run.write_bytes(killed)
    return runs


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _mutate(stored: Any, dice: random.Random) -> None:
    """Each kind of field is as likely as another, however many there are of it."""
    by_name: dict[object, list[tuple[Any, Any]]] = {}
    for holder, key in _places(stored):
        name = (key, len(holder)) if isinstance(key, str) else type(holder[key])
        by_name.setdefault(name, []).append((holder, key))
    if not by_name:
        return
    alike = dice.choice(list(by_name.values()))
    holder, key = dice.choice(alike)
    value, way = holder[key], dice.randrange(6)
    if way == 0:
        del holder[key]
    elif way == 1:
        other, other_key = dice.choice(alike)
        holder[key] = copy.deepcopy(other[other_key])
    elif way == 2 and type(value) is int and abs(value) < 2**62:
        holder[key] = value + dice.choice([-100, -2, -1, 1, 2, 100])
    elif way == 2 and isinstance(value, list | str | bytes):
        holder[key] = dice.choice([value * 2, value[:-1], value[::-1]])
    else:
        same_type = [odd for odd in ODD_VALUES if type(odd) is type(value)]
        holder[key] = copy.deepcopy(dice.choice(same_type if same_type and way < 5 else ODD_VALUES))


def _scrambled(data: bytes, dice: random.Random) -> bytes:
    at, length = dice.randrange(len(data)), dice.choice([1, 1, 8, 500])
    middle = dice.choice([b"", bytes(length), dice.randbytes(length), data[at : at + length] * 2])
    return data[:at] + (b"" if dice.random() < 0.1 else middle + data[at + length :])


def _mutated(packed: bytes, dice: random.Random) -> bytes:
    if dice.random() < 0.1:
        return _scrambled(packed, dice)
    stored = msgpack.unpackb(packed)
    for _ in range(dice.choice([1, 1, 2, 4])):
        _mutate(stored, dice)
    return bytes(msgpack.packb(stored))


def mutated_save(data: bytes, dice: random.Random) -> bytes:
    if dice.random() < 0.1:
        return _scrambled(data, dice)
    stored = msgpack.unpackb(data)
    for _ in range(dice.choice([1, 1, 2, 4])):
        _mutate(stored, dice)
    stored.pop("checksum", None)
    start = bytes(msgpack.packb({**stored, "checksum": bytes(CHECKSUM_BYTES)}))[:-CHECKSUM_BYTES]
    return start + blake2b(start, digest_size=CHECKSUM_BYTES).digest()


def mutated_run(run: Run, dice: random.Random) -> bytes:
    """One record is changed, and the keyframes after it are made to agree."""
    count = len(run.records)
    keyframes = [at for at, record in enumerate(run.records) if isinstance(record, Keyframe)]
    target = dice.choice([-1, dice.randrange(count), dice.randrange(count), dice.choice(keyframes), count - 1])
    header = _mutated(pack(run.header), dice) if target < 0 else pack(run.header)
    data, summary = bytearray(framed_bytes(header)), Summary.of_start(run.header)
    for at, record in enumerate(run.records):
        if isinstance(record, Keyframe):
            record = keyframe_after(summary, len(data), record.frame, record.moment)
        summary = summary.after(record)
        if at != target:
            data += framed(record)
        elif inner := dice.choice([None, *(name for name in DEFLATED if hasattr(record, name))]):
            stored = msgpack.unpackb(pack(record))
            stored[inner] = zlib.compress(_mutated(zlib.decompress(stored[inner]), dice), 1)
            data += framed(stored)
        else:
            data += framed_bytes(_mutated(pack(record), dice))
    return _scrambled(bytes(data), dice) if dice.random() < 0.1 else bytes(data)


def _play(file: Path, dice: random.Random) -> None:
    with closing(GameSession.load(file, recover=True)) as game_session:
        for _ in range(5):
            game_session.view(), game_session.log(), game_session.bestiary(), game_session.chronicle()
            if choices := game_session.choices():
                with suppress(EngineError):
                    game_session.apply(dice.choice(choices))
        game_session.save(file.with_name("again.save"))


def _list(file: Path, _dice: random.Random) -> None:
    shell = at_title(language="ru")
    shell.save_library = SaveLibrary(file.parents[1])
    for dialog in (SavedGames, History):
        shell.stage.open(dialog(shell))
        shell.stage.draw()


def _watch(file: Path, dice: random.Random) -> None:
    shell = at_title(language=dice.choice(["en", "ru"]))
    ghost = ghost_of(shell, Rival(file))
    ghost.film_reader.command_at(dice.randrange(1000))
    for decision in islice(decisions_of(ghost.film_reader), 5):
        ghost.catalogue.render(decision.label, shell.language)
    splits_file(ghost.run, [file], shell.rules, shell.language)
    shell.stage.open(replay := replay_of(shell, file))
    for command in (0, dice.randint(0, replay.film_reader.last), replay.film_reader.last - 1, replay.film_reader.last):
        replay.jump(command)
        shell.stage.draw()


def _command(*words: str) -> Callable[[Path, random.Random], None]:
    def run(file: Path, _dice: random.Random) -> None:
        arguments = [word.format(file=file) for word in words]
        result = CliRunner().invoke(commands, arguments, input="look\nparty\n1\n1\n", catch_exceptions=False)
        assert "the program met a fault" not in result.output.lower(), result.output[-500:]
        if result.exit_code:
            raise LoadError(result.output)

    return run


READERS: dict[str, dict[str, Callable[[Path, random.Random], None]]] = {
    ".save": {"list": _list, "play": _play},
    ".run": {
        "list": _list,
        "watch": _watch,
        "verify": _command("verify", "--film", "--json", "{file}"),
        "splits": _command("splits", "{file}", "{file}.lss"),
        "play": _play,
    },
}


def fuzz(runs: list[Path], suffix: str, seeds: range, folder: Path) -> tuple[Counter[str], dict[str, int]]:
    """How often each reader succeeded and refused, and a seed for each other thing that happened."""
    results, faults, whole = Counter[str](), dict[str, int](), [read_run(run) for run in runs]
    for seed in seeds:
        dice, run = random.Random(seed), runs[seed % len(runs)]
        shutil.rmtree(save_library := folder / "shelf" / f"{suffix[1:]}s", ignore_errors=True)
        save_library.mkdir(parents=True)
        file = save_library / (run.stem + suffix)
        if suffix == ".save":
            shutil.copy(run, save_library)
            file.write_bytes(mutated_save(run.with_suffix(suffix).read_bytes(), dice))
        else:
            file.write_bytes(mutated_run(whole[seed % len(runs)], dice))
        for name, read in READERS[suffix].items():
            try:
                read(file, dice)
                results[f"{name} succeeded"] += 1
            except EngineError:
                results[f"{name} refused"] += 1
            except Exception as error:
                where = traceback.extract_tb(error.__traceback__)[-1]
                faults.setdefault(f"{name}: {error!r:.300} at {Path(where.filename).name}:{where.lineno}", seed)
    return results, faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suffix", choices=READERS)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--files", type=int, default=1000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        seeds = range(asked.first, asked.first + asked.files)
        counts, found = fuzz(specimens(Path(temporary), 6, 90), asked.suffix, seeds, Path(temporary))
    print(dict(sorted(counts.items())), *(f"seed {seed}: {fault}" for fault, seed in found.items()), sep="\n")
    raise SystemExit(bool(found))
