"""Makes the pictures in docs/images from real games, with the window's own renderer and no screen."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from engine.window.display import FIRST_SIZE, Display
from game.bots.playing import play_on
from game.bots.random_bot import RandomBot
from game.folders import HOME_VARIABLE
from game.table import Table
from game.ui.app import at_title
from game.ui.games import resume_game
from game.ui.look.typeface import TYPEFACE
from game.view.model import View

IMAGES = Path(__file__).parents[1] / "docs" / "images"
Moment = Callable[[View], bool]


def _waits_at(view: View, kind: str) -> bool:
    return view.prompt is not None and view.prompt.kind == kind


def _on_the_road(view: View) -> bool:
    return _waits_at(view, "choosing") and view.place.id == "name.road" and not view.night


def _deep_in_a_castle(view: View) -> bool:
    seen = sum(len(row.replace(" ", "")) for row in view.map.rows) if view.map and view.map.kind == "plan" else 0
    return seen > 700 and _waits_at(view, "choosing")


def _in_a_battle(view: View) -> bool:
    return view.battle is not None and view.battle.round == 2 and len(view.battle.hazards) == 3


PICTURES: dict[str, tuple[dict[str, str], Moment, str]] = {
    "land": ({"preset": "quick"}, _on_the_road, "en"),
    "castle": ({"adventure": "toll_fort"}, _deep_in_a_castle, "ru"),
    "battle": ({"adventure": "toll_fort", "cards": "open"}, _in_a_battle, "en"),
}


def photograph(display: Display, name: str) -> None:
    options, is_the_moment, language = PICTURES[name]
    shell = at_title(language=language)
    for seed in map(str, range(1000)):
        with closing(Table.begin(shell.rules, seed, options)) as table:
            if any(is_the_moment(table.view()) for _ in play_on(table, RandomBot(seed), 300)):
                resume_game(shell, table)
                shell.stage.act("back")  # It says that the game is not being recorded.
                shell.stage.metrics = display.metrics
                display.photograph(shell.stage.draw()).save(IMAGES / f"{name}.png", optimize=True)
                return


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        with closing(Display("", TYPEFACE, FIRST_SIZE, off_screen=True)) as screen:
            for picture in PICTURES:
                photograph(screen, picture)
