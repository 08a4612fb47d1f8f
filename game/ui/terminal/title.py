"""Which game to play: the one that the command line names, or one picked from a short list."""

import contextlib
import sys
from pathlib import Path

from engine.errors import LoadError
from engine.packs.loading import Rules
from engine.storage.runs.records import PERSON, PROGRAM
from engine.texts.catalogue import Text
from game.client.settings import read_settings
from game.rules.core.options import DEFAULT_PRESET, Preset
from game.session.folders import home_folder
from game.session.game_session import GameSession, rules_with
from game.session.mods import mod_notices
from game.session.runs.starting import open_table, start_table
from game.session.save_library import SavedGame, SaveLibrary
from game.ui.terminal.game_loop import CLOSING_SIGNALS, GameLoop, handling
from game.ui.terminal.orders import switch_language
from game.ui.terminal.voice import Quit, Voice, sentences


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
    rules, game_session = rules_with(mods), None
    if load:
        game_session = open_table(load, mods, player=_player(), named=named)
    elif seed is not None or options:
        game_session = _begin(rules, seed, options)
    voice = Voice(rules.catalogue, language)
    voice.tell([voice.own("name")])
    read_settings(home_folder(), lambda warning: voice.tell([voice.say(warning)]))
    for notice in mod_notices(mods):
        voice.verbatim(notice)
    with contextlib.suppress(Quit, KeyboardInterrupt):
        while game_session is None:
            game_session = _from_title(voice, rules, mods)
    if game_session:
        voice.use(game_session.rules.catalogue)
        voice.tell([voice.own("welcome")])
        # A terminal that is closed ends the program in good order, so that the clock is kept.
        with contextlib.closing(game_session), handling(CLOSING_SIGNALS, lambda number: sys.exit(128 + number)):
            GameLoop(voice, game_session).run()


def _begin(rules: Rules, seed: str | None, options: dict[str, str]) -> GameSession:
    return start_table(rules, seed, options, player=_player())


def _player() -> str:
    """Lines that come from a pipe or a file are a program's."""
    return PERSON if sys.stdin and sys.stdin.isatty() else PROGRAM


def _from_title(voice: Voice, rules: Rules, mods: tuple[str, ...]) -> GameSession | None:
    save_library = SaveLibrary(home_folder())
    latest = save_library.latest()
    rows = {"continue": voice.own("title.continue", game=_game_line(voice, latest))} if latest else {}
    rows |= {name: voice.own(f"title.{name}") for name in ("new", "games", "language")}
    picked = voice.pick(voice.own("title"), list(rows.values()), way_out="title.quit")
    match None if picked is None else list(rows)[picked]:
        case "continue" if latest:
            return _load(voice, latest, mods)
        case "new":
            return _new_game(voice, rules)
        case "games":
            return _saved_game(voice, list(save_library.unfinished()), mods)
        case "language":
            switch_language(voice)
            return None
    raise Quit


def _new_game(voice: Voice, rules: Rules) -> GameSession | None:
    presets = sorted(rules.content[Preset].items(), key=lambda pair: pair[0] != DEFAULT_PRESET)
    rows = [sentences(voice.say(Text(preset.name)), voice.say(Text(preset.about))) for _, preset in presets]
    picked = voice.pick(voice.own("title.preset"), rows)
    return None if picked is None else _begin(rules, None, {"preset": presets[picked][0]})


def _saved_game(voice: Voice, games: list[SavedGame], mods: tuple[str, ...]) -> GameSession | None:
    voice.verbatim(Text("ui.title.folder", {"folder": str(home_folder())}))
    if not games:
        voice.tell([voice.own("games.none")])
        return None
    picked = voice.pick(voice.own("games"), [_game_line(voice, game) for game in games])
    return None if picked is None else _load(voice, games[picked], mods)


def _load(voice: Voice, game: SavedGame, mods: tuple[str, ...]) -> GameSession | None:
    try:
        return open_table(game.file, mods, player=_player())
    except LoadError as error:
        voice.complain(error)
        return None


def _game_line(voice: Voice, game: SavedGame) -> str:
    when = f"{game.written:%Y-%m-%d %H:%M}"
    if game.glimpse is None:
        return voice.own("games.broken", when=when)
    kind = "save" if game.is_save else "run"
    return voice.own(f"games.{kind}", place=game.glimpse.place, day=game.glimpse.day, when=when)
