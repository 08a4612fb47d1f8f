"""Which game to play: the one that the command line names, or one picked from a short list."""

import contextlib
import sys
from pathlib import Path

from engine.errors import LoadError
from engine.files.records import PERSON, PROGRAM
from engine.packs.loading import Rules
from engine.texts import Text
from game.content.variants import DEFAULT_PRESET, Preset
from game.folders import home_folder
from game.mods import mod_notices
from game.runs.starting import open_table, start_table
from game.table import Table, rules_with
from game.ui.settings import read_settings
from game.ui.shelf import Entry, Shelf
from game.ui.terminal.orders import switch_language
from game.ui.terminal.sitting import CLOSING_SIGNALS, Sitting, handling
from game.ui.terminal.voice import Leaving, Voice, sentences


def play(
    *,
    seed: str | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    load: Path | None,
    named: tuple[str, ...] = (),
) -> None:
    """Raises `SetupError` or `LoadError` for what the command line asked for. `named` are its own mods."""
    rules, table = rules_with(mods), None
    if load:
        table = open_table(load, mods, player=_player(), named=named)
    elif seed is not None or options:
        table = _begin(rules, seed, options)
    voice = Voice(rules.catalogue, language)
    voice.tell([voice.own("name")])
    read_settings(home_folder(), lambda warning: voice.tell([voice.say(warning)]))
    for notice in mod_notices(mods):
        voice.verbatim(notice)
    with contextlib.suppress(Leaving, KeyboardInterrupt):
        while table is None:
            table = _from_title(voice, rules, mods)
    if table:
        voice.use(table.rules.catalogue)
        voice.tell([voice.own("welcome")])
        # A terminal that is closed ends the program in good order, so that the clock is kept.
        with contextlib.closing(table), handling(CLOSING_SIGNALS, lambda number: sys.exit(128 + number)):
            Sitting(voice, table).run()


def _begin(rules: Rules, seed: str | None, options: dict[str, str]) -> Table:
    return start_table(rules, seed, options, player=_player())


def _player() -> str:
    """Lines that come from a pipe or a file are a program's."""
    return PERSON if sys.stdin and sys.stdin.isatty() else PROGRAM


def _from_title(voice: Voice, rules: Rules, mods: tuple[str, ...]) -> Table | None:
    shelf = Shelf(home_folder())
    latest = shelf.latest()
    rows = {"continue": voice.own("title.continue", game=_game_line(voice, latest))} if latest else {}
    rows |= {name: voice.own(f"title.{name}") for name in ("new", "games", "language")}
    picked = voice.pick(voice.own("title"), list(rows.values()), way_out="title.quit")
    match None if picked is None else list(rows)[picked]:
        case "continue" if latest:
            return _load(voice, latest, mods)
        case "new":
            return _new_game(voice, rules)
        case "games":
            return _saved_game(voice, list(shelf.unfinished()), mods)
        case "language":
            switch_language(voice)
            return None
    raise Leaving


def _new_game(voice: Voice, rules: Rules) -> Table | None:
    presets = sorted(rules.content[Preset].items(), key=lambda pair: pair[0] != DEFAULT_PRESET)
    rows = [sentences(voice.say(Text(preset.name)), voice.say(Text(preset.about))) for _, preset in presets]
    picked = voice.pick(voice.own("title.preset"), rows)
    return None if picked is None else _begin(rules, None, {"preset": presets[picked][0]})


def _saved_game(voice: Voice, games: list[Entry], mods: tuple[str, ...]) -> Table | None:
    voice.verbatim(Text("ui.title.folder", {"folder": str(home_folder())}))
    if not games:
        voice.tell([voice.own("games.none")])
        return None
    picked = voice.pick(voice.own("games"), [_game_line(voice, game) for game in games])
    return None if picked is None else _load(voice, games[picked], mods)


def _load(voice: Voice, game: Entry, mods: tuple[str, ...]) -> Table | None:
    try:
        return open_table(game.file, mods, player=_player())
    except LoadError as error:
        voice.complain(error)
        return None


def _game_line(voice: Voice, game: Entry) -> str:
    when = f"{game.written:%Y-%m-%d %H:%M}"
    if game.glimpse is None:
        return voice.own("games.broken", when=when)
    kind = "save" if game.is_save else "run"
    return voice.own(f"games.{kind}", place=game.glimpse.place, day=game.glimpse.day, when=when)
