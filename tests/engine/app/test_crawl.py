"""The engine's tutorial game, and through it `Playthrough` and `App`."""

import ast
import importlib
import itertools
import re
import shutil
import subprocess
import sys
import textwrap
from functools import partial

import numpy as np
import pytest
from forging import forged_run
from msgspec import structs
from PIL import Image

from engine import IllegalCommand, LoadError, Playthrough, Verdict
from engine.grid.paths import distances_from, path_downhill
from engine.grid.points import steps_between
from engine.storage.runs.reader import read_run
from engine.window import Page
from engine.window.display import Display
from engine.window.input import Close, Press
from engine.window.sdl_window import SdlWindow
from examples.crawl import PACK
from examples.crawl.turns import Drink, Move, Read
from examples.crawl.window import APP, LOOKS

CHECKOUT = PACK.parent.parent
TUTORIAL = (CHECKOUT / "docs" / "engine-tutorial.md").read_text(encoding="utf-8")
WINNING_SEED, LOSING_SEED = "1", "4"


def sensible_command(game):
    """Heal when one blow could kill, fight what is near, pick things up, go down, or else explore."""
    view, choices = game.view(), game.choices()
    if {"do": "drink"} in choices and any(view.hero.health <= foe.fighter.damage for foe in view.foes):
        return Drink()
    if {"do": "read"} in choices and any(foe.fighter.health > 10 for foe in view.foes):
        return Read()
    here, foes = dict(view.things)["hero"], {foe.kind for foe in view.foes}
    unknown = view.floor.explored.cells == 0
    goals = (
        [at for kind, at in view.things if kind in foes and steps_between(at, here) == 1]
        or [at for kind, at in view.things if kind in ("potion", "scroll", "whetstone", "mail")]
        or [at for kind, at in view.things if kind in ("stairs", "ember")]
        or [(x, y) for y, x in np.argwhere(unknown).tolist()]
    )
    x, y = path_downhill(distances_from(unknown | (view.floor.ground.cells != 0), goals), here)[0]
    return Move(x - here[0], y - here[1])


def play(game, commands=2000):
    for _ in range(commands):
        if game.outcome is None:
            game.apply(sensible_command(game))
    return game


@pytest.fixture(scope="module")
def won(tmp_path_factory):
    """The run of a whole game, and its last digest."""
    file = tmp_path_factory.mktemp("crawl") / "won.run"
    with Playthrough.new(PACK, WINNING_SEED, record=file) as game:
        return file, play(game).digest()


@pytest.fixture
def short_run(tmp_path):
    with Playthrough.new(PACK, WINNING_SEED, record=tmp_path / "short.run") as game:
        play(game, 10)
    return tmp_path / "short.run"


@pytest.fixture
def command_line(capsys):
    def run(*args):
        with pytest.raises(SystemExit) as leaving:
            APP.main(list(map(str, args)))
        return leaving.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def window(command_line, monkeypatch, tmp_path):
    """Starts the program with no display, presses keys and closes it. Gives the text of every frame."""
    monkeypatch.setattr("engine.window.sdl_window.SdlWindow", partial(SdlWindow, off_screen=True))

    def run(keys, *args):
        inputs, frames = iter([*map(Press, keys.split()), Close()]), []
        monkeypatch.setattr(Display, "wait", lambda _display, _seconds: [next(inputs)])
        monkeypatch.setattr(Display, "show", lambda _display, canvas: frames.append(canvas))
        assert command_line("--folder", tmp_path / "files", *args) == (0, "")
        assert [line for canvas in frames for line in canvas.clipped] == []
        return [canvas.text() for canvas in frames]

    return run


def commands_by_run(folder):
    verdicts = [Playthrough.verify(PACK, file) for file in sorted(folder.glob("*.run"), key=lambda file: file.stem)]
    assert all(verdict.valid for verdict in verdicts)
    return [verdict.commands for verdict in verdicts]


def test_a_sensible_player_wins_and_the_run_verifies(won):
    verdict = Playthrough.verify(PACK, won[0])
    assert (verdict.valid, verdict.outcome) == (True, "won")
    with Playthrough.load(PACK, won[0]) as game:
        assert (game.digest(), game.view().floor.depth, game.choices()) == (won[1], 4, [])


def test_the_same_player_can_die():
    with play(Playthrough.new(PACK, LOSING_SEED)) as game:
        assert (game.outcome, game.view().hero.health) == ("lost", 0)


def test_a_saved_game_goes_on_to_the_same_end(won, tmp_path):
    with Playthrough.new(PACK, WINNING_SEED) as game:
        play(game, 150).save(tmp_path / "half.save")
    with Playthrough.load(PACK, tmp_path / "half.save") as game:
        assert play(game).digest() == won[1]


def test_a_game_that_was_never_closed_goes_on_in_its_run(tmp_path):
    killed = play(Playthrough.new(PACK, WINNING_SEED, record=tmp_path / "a.run"), 30)
    with Playthrough.load(PACK, tmp_path / "a.run") as game:
        assert game.digest() == killed.digest()
        play(game, 5)
    assert Playthrough.verify(PACK, tmp_path / "a.run") == Verdict(True, 35)


def test_a_run_with_a_changed_command_and_good_checksums_is_not_valid(short_run, command_line):
    run = read_run(short_run)
    fourth = run.played[3]
    forged = structs.replace(fourth, command={"do": "drink"})
    short_run.write_bytes(forged_run(run.header, [forged if part is fourth else part for part in run.records]))
    assert command_line("verify", short_run) == (
        1,
        f"{short_run}: NOT valid: at command 4, the command has another result\n",
    )


def test_a_damaged_run_neither_verifies_nor_loads(short_run):
    data = bytearray(short_run.read_bytes())
    data[len(data) // 2] ^= 1
    short_run.write_bytes(data)
    assert Playthrough.verify(PACK, short_run).valid is False
    with pytest.raises(LoadError, match="damaged"):
        Playthrough.load(PACK, short_run)


def test_a_run_of_another_version_is_not_judged_and_another_game_does_not_open_it(short_run, tmp_path):
    manifest = shutil.copytree(PACK, tmp_path / "pack") / "pack.toml"
    manifest.write_text(manifest.read_text().replace('version = "1"', 'version = "2"'))
    assert Playthrough.verify(manifest.parent, short_run).valid is None
    manifest.write_text('id = "other"\nversion = "1"')
    with pytest.raises(LoadError, match="a game of last_ember, not of other"):
        Playthrough.load(manifest.parent, short_run)


@pytest.mark.parametrize("command", [Read(), Move(2, 0), {"do": "move", "dx": 0.5, "dy": 0}, {"do": "fly"}, Drink, 7])
def test_an_illegal_command_changes_nothing(command):
    with Playthrough.new(PACK, 1) as game:
        before = game.digest()
        with pytest.raises(IllegalCommand):
            game.apply(command)
        assert game.digest() == before


def test_the_view_hides_what_is_unexplored_and_shows_the_odds_of_an_ambush():
    with Playthrough.new(PACK, WINNING_SEED) as game:
        assert not game.view().floor.ground.cells[game.view().floor.explored.cells == 0].any()
        assert "stairs" not in dict(game.view().things)
        foes = (foe for _ in range(300) for foe in play(game, 1).view().foes)
        goblins = {(foe.is_asleep, foe.percent_to_hit) for foe in foes if foe.kind == "goblin"}
    assert goblins == {(True, 90), (False, 60)}


def test_the_window_records_saves_loads_and_goes_on_next_time(window, tmp_path):
    frames = window("r f9 space f5 q f9 space", "--seed", "1")
    expected = ["Health 24 of 24", "You have no scroll", "Nothing is saved yet", "Wait", "Saved to"]
    expected += ["Drink a potion (0)", "The save is loaded", "Drink a potion (1)"]
    assert [words for words, frame in zip(expected, frames, strict=True) if words not in frame] == []
    assert commands_by_run(tmp_path / "files") == [2, 2]
    frames = window("up f2 shortcut+n escape")
    assert "Seed 1 " in frames[0] and "Зерно 1 " in frames[2] and "Зерно 1 " not in frames[3]
    assert commands_by_run(tmp_path / "files") == [2, 3, 0]


def test_the_window_tells_the_end_and_enter_begins_again(window, won):
    frames = window("space return", "--load", won[0], "--lang", "ru")
    assert ["Победа" in frame for frame in frames] == [True, True, False]


def test_a_broken_last_run_is_named_and_kept_and_a_new_game_begins(window, tmp_path):
    (tmp_path / "files").mkdir()
    (broken := tmp_path / "files" / "last.run").write_bytes(b"nonsense")
    (frame,) = window("")
    assert "Error: cannot open" in frame and "Floor 1 of 4" in frame
    assert broken.read_bytes() == b"nonsense"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--seed", ""], "a seed is"),
        (["--lang", "xx"], "en, ru"),
        (["--load", "missing.save"], "cannot open missing.save"),
        (["--load", "a.save", "--seed", "1"], "not both"),
        (["verify", PACK / "pack.toml"], "not a run file"),
    ],
)
def test_bad_usage_names_its_cause(command_line, args, cause):
    status, printed = command_line(*args)
    assert status == 2 and cause in printed


def test_the_screen_is_drawn_with_no_display(tmp_path):
    with Playthrough.new(PACK, WINNING_SEED) as game:
        APP.photograph(game, tmp_path / "screen.png")
    with Image.open(tmp_path / "screen.png") as picture:
        colours = {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in picture.getcolors(2**20)}
    assert {"#6b563a", "#2b2319", "#35702f", LOOKS["hero"][1]} <= colours


@pytest.mark.parametrize(("at", "glyph"), [((2, 0), "#"), ((0, -1), "#"), ((0, 0), "##")])
def test_a_page_refuses_a_tile_that_it_cannot_show(at, glyph):
    with pytest.raises(ValueError, match=r"off a page|one character"):
        Page(2, 2).tile(at, glyph, "#ffffff")


def test_both_languages_have_every_text():
    english, russian = (
        set(re.findall(r'msgid "([^"#]+)"', (PACK / f"{code}.po").read_text(encoding="utf-8"))) for code in ("en", "ru")
    )
    source = "".join(file.read_text(encoding="utf-8") for file in PACK.glob("*.py"))
    assert set(re.findall(r'text\("([^"]+)"', source)) <= english == russian


def test_the_crawl_imports_only_public_names_of_the_engine():
    trees = [ast.parse(file.read_bytes()) for file in PACK.glob("*.py")]
    imported = set()
    for node in itertools.chain.from_iterable(map(ast.walk, trees)):
        if isinstance(node, ast.Import):
            imported |= {(alias.name, "") for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported |= {(node.module, alias.name) for alias in node.names}
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_"))
    public = {(of, name) for of in ("engine", "engine.window") for name in importlib.import_module(of).__all__}
    others = {module.partition(".")[0] for module, _ in imported - public}
    assert others - sys.stdlib_module_names == {"numpy"}


def test_it_runs_with_the_engine_alone_which_loads_no_sdl_until_it_is_needed(short_run, tmp_path):
    for folder in ("engine", "examples/crawl"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "alone" / folder)
    program = """
        import sys
        sys.modules["game"] = None
        from examples.crawl.window import APP
        assert not {"tcod", "PIL", "click"} & sys.modules.keys()
        APP.main()
    """
    command = [sys.executable, "-c", textwrap.dedent(program), "verify", str(short_run)]
    done = subprocess.run(command, cwd=tmp_path / "alone", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, f"{short_run}: valid: unfinished, 10 commands\n"), done.stderr


def test_the_tutorial_quotes_the_source_and_its_program_runs(tmp_path, monkeypatch):
    """A block that opens with a file's name is quoted from that file. Any other is run."""
    monkeypatch.chdir(tmp_path)
    quoted = set()
    for language, block in re.findall(r"^```(python|toml|po)\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE):
        if heading := re.match(r"# (\w+\.\w+)\n", block):
            source, quote = (PACK / heading[1]).read_text(encoding="utf-8"), block[heading.end() :]
            assert any(textwrap.indent(quote, " " * depth) in source for depth in (0, 4, 8)), block
            quoted.add(heading[1])
        else:
            assert language == "python"
            exec(block, {})
    assert quoted >= {file.name for file in PACK.glob("*.py")}
    assert (tmp_path / "first.png").is_file()
