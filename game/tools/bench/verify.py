"""The `verify` command on whole games of the careful bot, from its launch to its last line."""

import json
from collections.abc import Iterator

from game.tools.bench.command import timed_lines
from game.tools.bench.figure import Figure
from game.tools.bench.windows.program import fresh_home

SEEDS, QUICK_SEEDS = ("--seeds", "1..2"), ("--seeds", "1..1", "--max-commands", "10")
TARGET, TARGET_WITH_FILM = 5000, 1000
UNIT = "commands a second"


def measure(*, is_quick: bool) -> Iterator[Figure]:
    with fresh_home() as home:
        played = _pace("sim", *(QUICK_SEEDS if is_quick else SEEDS), "--jobs", "1", "--record", str(home))
        runs = list(map(str, sorted(home.glob("*.run"))))
        for flags, target in (((), TARGET), (("--film",), TARGET_WITH_FILM)):
            name, pace = " ".join(("verify", *flags)), _pace("verify", *flags, *runs)
            beside = "the bot playing and recording the same games"
            yield Figure(name, pace, UNIT, played, beside, f"{target} {UNIT}", pace >= target)


def _pace(*args: str) -> float:
    lines = list(timed_lines(*args))
    return round(int(sum(json.loads(line)["commands"] for _, line in lines)) / lines[-1][0], 1)
