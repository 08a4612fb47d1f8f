"""Does what docs/modding.md says, in the present folder, with whichever copy of the game Python finds."""

import re
import shlex
from pathlib import Path

from game.cli import commands

GUIDE = Path(__file__).parents[1] / "docs" / "modding.md"
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow_guide() -> None:
    for language, name, code in BLOCK.findall(GUIDE.read_text("utf-8")):
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(code + "\n")
        elif language == "python":
            exec(code, {"__name__": "__main__"})
        else:
            for line in code.splitlines():
                if status := commands(shlex.split(line)[1:], standalone_mode=False):
                    raise SystemExit(f"{line}: exit status {status}")


if __name__ == "__main__":
    follow_guide()
