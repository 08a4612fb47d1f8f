"""Runs `enchanted-land` commands, a JSON list of them, on a system that allows only what Windows allows too.

Put beside Python's own `-X warn_default_encoding`, it ends with status 70 at the first thing that would fail there.
"""

import io
import json
import os
import re
import signal
import sys
import traceback
import warnings
from pathlib import Path
from types import SimpleNamespace

import filelock

REFUSED_NAME = re.compile(r'[<>:"|?*\\\0-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
POSIX_ONLY = "fork forkpty getuid geteuid killpg setsid sched_getaffinity getloadavg pread pwrite fchmod mkfifo"
POSIX_ONLY += " O_NONBLOCK O_DIRECTORY O_NOFOLLOW"
DESCRIPTORS = Path("/proc/self/fd")


def fail(why):
    os.write(2, ascii(why).encode() + "".join(traceback.format_stack()[-9:]).encode("ascii", "replace"))
    os._exit(70)


def open_files():
    found = set()
    for descriptor in DESCRIPTORS.iterdir() if DESCRIPTORS.is_dir() else ():
        if descriptor.exists():
            found.add(descriptor.readlink())
    return found


def watch(event, arguments):
    is_made = event == "os.mkdir" or (event == "open" and arguments[2] & os.O_CREAT)
    if is_made and not isinstance(arguments[0], int) and REFUSED_NAME.search(Path(os.fsdecode(arguments[0])).name):
        fail(f"Windows refuses the name {arguments[0]}")
    for path in arguments[: {"os.rename": 2, "os.remove": 1}.get(event, 0)]:
        if any(file.is_relative_to(Path(os.fsdecode(path)).absolute()) for file in open_files()):
            fail(f"Windows cannot rename, replace or delete {path} while it is open")


def in_our_code(message, category, filename, lineno, *_):
    if category is EncodingWarning and {"game", "engine"} & {*Path(filename).parts[-4:]}:
        fail(f"{filename}:{lineno} relies on the default encoding")


def spare_filelock():
    """It has other code for Windows, so its code for this system keeps the whole of `os`."""
    for name, module in sys.modules.items():
        if name.startswith(filelock.__name__) and hasattr(module, "os"):
            module.os = SimpleNamespace(**vars(os))


def main():
    spare_filelock()
    for name in POSIX_ONLY.split():
        vars(os).pop(name, None)
    for name in ("SIGKILL", "SIGHUP", "SIGALRM", "SIGPIPE", "SIGUSR1", "alarm", "setitimer"):
        vars(signal).pop(name, None)
    sys.modules.update(dict.fromkeys(("resource", "termios", "pwd", "grp", "curses")))
    warnings.simplefilter("always", EncodingWarning)
    warnings.showwarning = in_our_code
    sys.addaudithook(watch)

    from game.cli import main

    for typed, *arguments in json.loads(Path(sys.argv[1]).read_bytes()):
        # As this system would hand them over.
        sys.argv[1:] = [os.fsdecode(argument.encode()) for argument in arguments]
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode(sys.stdin.encoding, "replace")), sys.stdin.encoding)
        try:
            main()
        except SystemExit as end:
            print(f"\n[{arguments[0]} ended with {end.code or 0}]", flush=True)


if __name__ == "__main__":
    main()
