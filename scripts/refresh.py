"""Makes again what follows from the code: the rulebook and the reference, the schemas, and the golden files."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from engine.packs.json_schema import content_schema, manifest_schema
from game.bots import make_bot
from game.bots.playing import play_on
from game.session.game_session import GameSession, rules_with
from scripts.reference import write_reference

PROJECT = Path(__file__).parents[1]
GOLDEN = PROJECT / "tests" / "golden"
GOLDEN_GAMES = {
    "road": ("random", {"preset": "adventure", "encounters": "often"}),
    "castle": ("random", {"adventure": "toll_fort"}),
    "dark": ("careful", {"adventure": "bone_abbey"}),
    "table": ("careful", {"adventure": "old_mill", "players": "2", "gm": "person", "dice": "typed"}),
}
GOLDEN_SEED, GOLDEN_COMMANDS = "golden", 150


def write_rulebooks() -> None:
    for language, page in (("en", "rules.md"), ("ru", "rules.ru.md")):
        command = [sys.executable, "-m", "game", "rules", "--lang", language]
        written = subprocess.check_output(command, env=os.environ | {"PYTHONUTF8": "1"}, encoding="utf-8")
        (PROJECT / "docs" / page).write_text(written, "utf-8", newline="\n")


def write_schemas() -> None:
    for name, schema in (("content", content_schema(rules_with().registry)), ("manifest", manifest_schema())):
        (PROJECT / "data" / "schema" / f"{name}.json").write_text(json.dumps(schema, indent=1) + "\n", newline="\n")


def write_golden_files() -> None:
    for name, (bot, options) in GOLDEN_GAMES.items():
        (file := GOLDEN / f"{name}.run").unlink(missing_ok=True)
        with closing(GameSession.begin(rules_with(), GOLDEN_SEED, options, file)) as game_session:
            list(play_on(game_session, make_bot(bot, GOLDEN_SEED, game_session.rules.content), GOLDEN_COMMANDS))


if __name__ == "__main__":
    write_rulebooks()
    write_schemas()
    write_golden_files()
    write_reference()
