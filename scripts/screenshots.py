"""Makes the pictures in docs/images from real games, with the window's own renderer and no screen."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from engine.window.display import Display
from engine.window.sdl_window import FIRST_SIZE, SdlWindow
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.client.model import View
from game.client.settings import LookName
from game.session.folders import HOME_VARIABLE
from game.session.game_session import GameSession, rules_with
from game.ui.window.app import at_title
from game.ui.window.games import begin_game
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.play.screen import Play
from game.ui.window.shell import Shell

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MOST_SEEDS, MOST_COMMANDS = 8, 300
FILMED_SEED, FILMED_OPTIONS = "2", {"adventure": "bone_abbey", "battles": "field", "cards": "open"}


@dataclass(frozen=True, slots=True)
class Shot:
    options: dict[str, str]
    is_the_moment: Callable[[View], bool]
    language: str = "en"
    look: LookName = "colour"
    then: str = ""


def _waits_at(view: View, kind: str) -> bool:
    return view.prompt is not None and view.prompt.kind == kind


def _on_the_road(view: View) -> bool:
    return _waits_at(view, "choosing") and view.place.id == "name.road" and not view.night


def _deep_in_a_castle(view: View) -> bool:
    if not (view.map and view.map.kind == "plan" and _waits_at(view, "choosing")):
        return False
    x, y = view.map.party
    near = sum(len(row[max(0, x - 11) : x + 11].replace(" ", "")) for row in view.map.rows[max(0, y - 7) : y + 7])
    return near > 170 and any(view.map.lit[token.y][token.x] == "1" for token in view.map.tokens)


def _in_a_battle(view: View) -> bool:
    hazards = view.battle.hazards if view.battle and view.battle.round else []
    return 1 < len(hazards) < 5 and all(one.standing for one in hazards) and any(one.wounds for one in hazards)


def _on_the_field(view: View) -> bool:
    intents = [one.intent for one in view.battle.hazards if one.intent] if view.battle and view.battle.round else []
    return sum(bool(one.targets) for one in intents) > 2 and any(one.way for one in intents)


SHOTS = {
    "land": Shot({"preset": "quick"}, _on_the_road),
    "castle": Shot({"adventure": "honey_cloister"}, _deep_in_a_castle, "ru"),
    "battle": Shot({"adventure": "ogre_court", "cards": "open"}, _in_a_battle),
    "field": Shot({"adventure": "ogre_court", "battles": "field", "cards": "open"}, _on_the_field, then="switch"),
    "ink": Shot({"adventure": "bone_abbey"}, _in_a_battle, "ru", "ink"),
    "sheet": Shot({"adventure": "mirror_palace"}, lambda view: True, then="sheet"),
}


def reach(shell: Shell, shot: Shot) -> None:
    for seed in map(str, range(MOST_SEEDS)):
        begin_game(shell, seed, shot.options)
        game_session, play = shell.game_session, shell.stage.screens[-1]
        assert game_session and isinstance(play, Play)
        bot = make_bot("reckless", seed, game_session.rules.content)
        while game_session.commands < MOST_COMMANDS and (command := game_session.acting and bot.decide(game_session)):
            play.controller.apply(command)
            if shot.is_the_moment(play.view):
                return
        shell.leave_game()
    raise LookupError(f"no game with {shot.options} came to the moment")


def photograph(display: Display, name: str, shot: Shot | None) -> None:
    shell = at_title(language=shot.language if shot else "en")
    shell.stage.metrics, shell.settings.hints = display.metrics, False
    if shot:
        shell.settings.look = shot.look
        reach(shell, shot)
        shell.stage.act(shot.then)
    display.photograph(shell.stage.draw()).save(IMAGES / f"{name}.png", optimize=True)
    shell.close_game()


def film_a_battle(run: Path) -> None:
    """Write the README's animation: the careful bot's first battle on the field, by `replay --gif`."""
    with closing(GameSession.begin(rules_with(), FILMED_SEED, FILMED_OPTIONS, run)) as game_session:
        bot, fought = make_bot("careful", FILMED_SEED, game_session.rules.content), []
        for _ in play_on(game_session, bot, MOST_COMMANDS):
            if game_session.view().battle:
                fought.append(game_session.commands)
            elif fought:
                break
    stretch = "--from", str(fought[0]), "--to", str(fought[-1] + 1)
    commands(["replay", str(run), "--gif", str(IMAGES / "field.gif"), "--lang", "en", *stretch], standalone_mode=False)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        with closing(Display(SdlWindow("", FIRST_SIZE, off_screen=True), TYPEFACE)) as screen:
            for picture, moment in {"title": None, **SHOTS}.items():
                photograph(screen, picture, moment)
        film_a_battle(Path(home, "battle.run"))
