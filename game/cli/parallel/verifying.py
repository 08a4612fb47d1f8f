"""Verifying one run on several cores."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress

from engine.errors import EngineError
from engine.packs.loading import Rules
from engine.storage.runs.reader import Run
from engine.storage.runs.verifying import Difference, parts_of, verify_run
from engine.turns.session import Session
from game.cli.parallel.workers import end_with_the_parent

# A forked process has the rules loaded already. Only on Linux is that safe.
PROCESS = multiprocessing.get_context("fork").Process if sys.platform == "linux" else multiprocessing.Process


def verify_on_cores(
    run: Run, rules: Rules, load_rules: Callable[[], Rules], jobs: int | None, *, film: bool
) -> tuple[Session, Difference | None]:
    """Give what `verify_run` gives. The parts can only prove a run valid; if one fails, it is played from its start."""
    *earlier, last = parts_of(run, jobs or os.cpu_count() or 1)
    if earlier:
        with ExitStack() as stack, suppress(EngineError, OSError):
            workers = [PROCESS(target=_exit_with_verdict, args=(part, load_rules, film)) for part in earlier]
            for worker in workers:
                worker.start()
                stack.callback(worker.kill)
            session, difference = verify_run(last, rules, film=film)
            for worker in () if difference else workers:
                worker.join()
            if not difference and all(worker.exitcode == 0 for worker in workers):
                return session, None
            session.world.close()
    return verify_run(run, rules, film=film)


def _exit_with_verdict(part: Run, load_rules: Callable[[], Rules], film: bool) -> None:
    end_with_the_parent()
    with suppress(EngineError):
        os._exit(verify_run(part, load_rules(), film=film)[1] is not None)
    os._exit(1)
