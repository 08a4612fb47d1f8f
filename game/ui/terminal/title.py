"""The text mode's start: it opens the game that the command line names, or offers a short list."""

import contextlib
import sys
from pathlib import Path

from engine.errors import LoadError
from engine.packs.loading import Rules
from engine.storage.runs.records import PERSON, PROGRAM
from engine.texts.catalogue import Text
from game.client.codex_pages import curses_up_to
from game.client.quick_start import FIRST_PRESET, quick_start_options
from game.client.settings import read_settings
from game.rules.core.options import DEFAULT_PRESET, Option, Preset
from game.session.folders import home_folder
from game.session.game_session import GameSession, rules_with
from game.session.mods import mod_notices
from game.session.runs.starting import load_game, start_game
from game.session.save_library import SavedGame, SaveLibrary
from game.ui.terminal import pages
from game.ui.terminal.game_loop import CLOSING_SIGNALS, GameLoop, handling
from game.ui.terminal.keywords import switch_language
from game.ui.terminal.line_io import LineIO, Quit, sentences


def play(
    *,
    seed: str | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    load: Path | None,
    named: tuple[str, ...] = (),
) -> None:
    """Play in the terminal. `named` are the command line's own mods. Raises `SetupError` or `LoadError`."""
    rules, game_session = rules_with(mods), None
    if load:
        game_session = load_game(load, mods, player=_player(), named=named)
    elif seed is not None or options:
        game_session = _begin(rules, seed, options)
    io = LineIO(rules.catalogue, language)
    io.write([io.word("name")])
    read_settings(home_folder(), lambda warning: io.write([io.say(warning)]))
    for notice in mod_notices(mods):
        io.write_raw(notice)
    with contextlib.suppress(Quit, KeyboardInterrupt):
        while game_session is None:
            game_session = _from_title(io, rules, mods)
    if game_session:
        io.use(game_session.rules.catalogue)
        io.write([io.word("welcome")])
        # A terminal that is closed ends the program in good order, so that the clock is kept.
        with contextlib.closing(game_session), handling(CLOSING_SIGNALS, lambda number: sys.exit(128 + number)):
            GameLoop(io, game_session).run()


def _begin(rules: Rules, seed: str | None, options: dict[str, str]) -> GameSession:
    return start_game(rules, seed, options, player=_player())


def _player() -> str:
    """Return who plays: a program, if the lines come from a pipe or a file."""
    return PERSON if sys.stdin and sys.stdin.isatty() else PROGRAM


def _from_title(io: LineIO, rules: Rules, mods: tuple[str, ...]) -> GameSession | None:
    save_library = SaveLibrary(home_folder())
    latest = save_library.latest()
    rows = {"continue": io.word("title.continue", game=_game_line(io, latest))} if latest else {}
    rows |= {name: io.word(f"title.{name}") for name in ("new", "quick", "games", "language", "codex")}
    picked = io.pick(io.word("title"), list(rows.values()), way_out="title.quit")
    match None if picked is None else list(rows)[picked]:
        case "continue" if latest:
            return _load(io, latest, mods)
        case "new":
            return _new_game(io, rules)
        case "quick":
            return _begin(rules, None, quick_start_options(rules.content))
        case "games":
            return _saved_game(io, save_library.unfinished(), mods)
        case "codex":
            pages.codex(io, rules.content)
            return None
        case "language":
            switch_language(io)
            return None
    raise Quit


def _new_game(io: LineIO, rules: Rules) -> GameSession | None:
    presets = sorted(
        rules.content[Preset].items(), key=lambda pair: (pair[0] != FIRST_PRESET, pair[0] != DEFAULT_PRESET)
    )
    rows = [sentences(io.say(Text(preset.name)), io.say(Text(preset.about))) for _, preset in presets]
    picked = io.pick(io.word("title.preset"), rows)
    if picked is None or (curse := _curse(io, rules)) is None:
        return None
    return _begin(rules, None, {"preset": presets[picked][0]} | curse)


def _curse(io: LineIO, rules: Rules) -> dict[str, str] | None:
    """Ask how many curses to play under, if a win has opened any. Return that option, or None to go back."""
    opened, option = pages.players_codex().opened, rules.content[Option].get("curse")
    if not (opened and option):
        return {}
    values = curses_up_to(rules.content, option, opened).values
    picked = io.pick(io.word("title.curse"), [sentences(io.say(Text(words))) for words in values.values()])
    return None if picked is None else {"curse": list(values)[picked]}


def _saved_game(io: LineIO, games: list[SavedGame], mods: tuple[str, ...]) -> GameSession | None:
    io.write_raw(Text("ui.title.folder", {"folder": str(home_folder())}))
    if not games:
        io.write([io.word("games.none")])
        return None
    picked = io.pick(io.word("games"), [_game_line(io, game) for game in games])
    return None if picked is None else _load(io, games[picked], mods)


def _load(io: LineIO, game: SavedGame, mods: tuple[str, ...]) -> GameSession | None:
    try:
        return load_game(game.file, mods, player=_player())
    except LoadError as error:
        io.write_error(error)
        return None


def _game_line(io: LineIO, game: SavedGame) -> str:
    when = f"{game.written:%Y-%m-%d %H:%M}"
    if game.glimpse is None:
        return io.word("games.broken", when=when)
    kind = "save" if game.is_save else "run"
    return io.word(f"games.{kind}", place=game.glimpse.place, day=game.glimpse.day, when=when)
