"""Makes the saves and runs that every later release must open. It is run once for each version of the formats."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from engine.ecs.renaming import collections_in
from engine.storage import saves
from engine.storage.runs import records
from engine.storage.runs.records import Origin
from engine.turns.news import GM
from game.bots import make_bot
from game.bots.playing import play_on
from game.client.model import View
from game.client.settings import Settings, write_settings
from game.net.table_file import Sitter, TableFile, mark_of, write_table_file
from game.session.game_session import GameSession, rules_with

KEPT = Path(__file__).parents[1] / "tests" / "golden" / "formats"
MODS = ("hunger", "skomorokh")
SEEDS, MOST_COMMANDS = [f"kept {number}" for number in range(1, 21)], 400
SITTERS = {"player": "Аня", "player2": "Boris", "gm": "Master"}
SETTINGS: dict[str, Any] = {"language": "ru", "look": "ink", "music": False, "threshold": 9, "keys": {"help": "f6"}}


def is_mid_battle(view: View) -> bool:
    return bool(view.battle and view.battle.round >= 2 and any(one.wounds for one in view.battle.hazards))


def is_mid_scene(view: View) -> bool:
    return bool(view.prompt and not view.battle and any(one.command["do"] == "choose" for one in view.prompt.choices))


GAMES: dict[str, tuple[dict[str, str], tuple[str, ...], Callable[[GameSession], bool]]] = {
    "battle": ({"adventure": "toll_fort"}, (), lambda game_session: is_mid_battle(game_session.view())),
    "scene": (
        {"preset": "quick"},
        (),
        lambda game_session: game_session.commands > 200 and is_mid_scene(game_session.view()),
    ),
    "mod": (
        {"preset": "quick"},
        MODS,
        lambda game_session: game_session.view().day > 1 and is_mid_battle(game_session.view()),
    ),
}
"""The options, the mods, and where each stops. The scene is past a keyframe."""


def facts_of(game_session: GameSession) -> dict[str, Any]:
    """What no later release may change by opening it."""
    view = game_session.view()
    return {
        "commands": game_session.commands,
        "day": view.day,
        "heroes": [[hero.rp, hero.xp, hero.coins, len(hero.items)] for hero in view.party],
        "round": view.battle.round if view.battle else None,
        "wounds": [hazard.wounds for hazard in view.battle.hazards] if view.battle else [],
        "panels": len(view.panels),
    }


def keep_game(folder: Path, name: str) -> dict[str, Any]:
    options, mods, is_there = GAMES[name]
    rules = rules_with(mods)
    for seed in SEEDS:
        (run := folder / f"{name}.run").unlink(missing_ok=True)
        with closing(GameSession.begin(rules, seed, options, run, Origin("bot:careful"))) as game_session:
            if any(
                is_there(game_session)
                for _ in play_on(game_session, make_bot("careful", seed, rules.content), MOST_COMMANDS)
            ):
                game_session.save(folder / f"{name}.save")
                return facts_of(game_session)
    sys.exit(f"None of the seeds leads to the {name}.")


def keep_table(home: Path) -> None:
    """A home folder with settings, and a table at which a game master has spoken and a die is being typed."""
    options = {"adventure": "toll_fort", "players": "2", "gm": "person", "dice": "typed"}
    with closing(GameSession.begin(rules_with(), SEEDS[0], options, home / "runs" / "table.run")) as game_session:
        game_session.apply({"do": "gm.narrate", "words": "Вечереет."}, GM)
        bot = make_bot("careful", SEEDS[0], game_session.rules.content)
        if not any(game_session.choices()[0]["do"] == "face" for _ in play_on(game_session, bot, MOST_COMMANDS)):
            sys.exit("No die was asked for.")
    sitters = {seat: Sitter(name, mark_of(f"the token of {name}")) for seat, name in SITTERS.items()}
    table_file = TableFile(SEEDS[0], options, (), "0" * 32, "1" * 32, sitters=sitters, run="runs/table.run")
    write_table_file(home / "tables" / "kept.table", table_file)
    write_settings(home, Settings(**SETTINGS))


def keep_formats(folder: Path) -> None:
    rules = rules_with()
    held = sorted({name for kind in rules.registry.layouts for name in collections_in(kind)} - {"passages"})
    kept = {
        "games": {name: keep_game(folder, name) for name in GAMES},
        "components": sorted(layout.label.name for layout in rules.registry.layouts.values()),
        "ids": {name: sorted(rules.content.checked[name]) for name in held},
    }
    keep_table(folder / "home")
    (folder / "kept.json").write_text(json.dumps(kept, indent=1) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only for a version that has not been released")
    target = KEPT / f"save-{saves.VERSION}-run-{records.VERSION}"
    if not parser.parse_args().replace and target.exists():
        sys.exit(f"{target} is there already, and is never changed once its version has been released.")
    shutil.rmtree(target, ignore_errors=True)
    keep_formats(target)
