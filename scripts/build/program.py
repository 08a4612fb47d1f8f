"""What the built program runs."""

import multiprocessing

from game.cli import main

if __name__ == "__main__":
    # A worker is this same program with other arguments. It does its work here, and never returns.
    multiprocessing.freeze_support()
    main()
