"""Does what the guides to modding say, in the present folder, with whichever copy of the game Python finds."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from game.cli import commands

DOCS = Path(__file__).parents[1] / "docs"
GUIDES = ("modding.md", "own-castle.md", "own-castle.ru.md")
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow_guide(guide: str) -> None:
    """Write the blocks that name a file, and run those of Python and of the shell."""
    for language, name, code in BLOCK.findall((DOCS / guide).read_text("utf-8")):
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(code + "\n")
        elif language == "python":
            exec(code, {"__name__": "__main__"})
        elif language == "sh":
            for line in code.splitlines():
                for folder in re.findall(r"(\S+)\.zip", line):
                    shutil.make_archive(folder, "zip", base_dir=folder)
                if status := commands(shlex.split(line)[1:], standalone_mode=False):
                    raise SystemExit(f"{line}: exit status {status}")


if __name__ == "__main__":
    for page in sys.argv[1:] or GUIDES:
        follow_guide(page)
