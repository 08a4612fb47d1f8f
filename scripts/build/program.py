"""What the built program runs."""

import multiprocessing
import os

from game.cli import main

if __name__ == "__main__":
    # A worker is this same program with other arguments. It does its work here, and never returns.
    multiprocessing.freeze_support()
    # A built Python ignores this, so the game must not leave the choice of encoding to it.
    os.environ.pop("PYTHONIOENCODING", None)
    main()
