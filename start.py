"""Sets the game up in `.venv` beside this file, and starts it. It needs nothing but Python.

python3 start.py            the game; any arguments are passed on, as to `enchanted-land`
python3 start.py --test     the tests; any further arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def make_path_relative() -> None:
    """Rewrite the .pth file by which the environment finds the game, so that it holds no name of a folder.

    pip writes it in UTF-8, and Python 3.11 reads it in the system's encoding. With a Cyrillic name in it, Python on
    Windows misses the game, or does not start at all.
    """
    for packages in (VENV / "Lib" / "site-packages", *VENV.glob("lib/*/site-packages")):
        line = os.path.relpath(ROOT, packages).encode("ascii")
        for file in packages.glob("*enchanted_land.pth"):
            if file.read_bytes() != line:
                file.write_bytes(line)


def set_up(extra: str) -> None:
    """Install the game, unless this folder was last set up from the same `pyproject.toml`."""
    make_path_relative()  # An earlier set-up may have left the environment unable to start.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"set-up-for-{extra or 'play'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    print(f"Setting up in {VENV}. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The game's libraries could not be installed. Check the network, and run this again.")
    make_path_relative()
    stamp.write_text(wanted, "ascii")


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The game needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sys.argv[1:2] == ["--test"]:
        set_up("dev")
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *sys.argv[2:]], cwd=ROOT
        )
    set_up("")
    # -P keeps a folder named `game` or `engine` in the current directory from being imported instead.
    command = [str(PYTHON), "-P", "-m", "game", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes. Left to Python, this one would kill the game before it had closed its files.
    signal.signal(signal.SIGINT, lambda _number, _frame: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
