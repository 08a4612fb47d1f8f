"""Does one job for many seeds on this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Protocol, TypeVar

from engine.errors import EngineError

T = TypeVar("T")
S = TypeVar("S")
T_co = TypeVar("T_co", covariant=True)
MOST_WORKERS_ON_WINDOWS = 61
BATCHES_AHEAD_A_WORKER = 16


class WorkerError(EngineError):
    """A failure of the processes or the cluster that were to do the work."""


class Started(Protocol[T_co]):
    def result(self) -> T_co: ...


def for_each_seed(job: Callable[[S], T], seeds: Sequence[S], workers: int | None = None, batch: int = 1) -> Iterator[T]:
    """Yield results in seed order, each as soon as it can be. A quick job is sent a `batch` of seeds at once."""
    workers = min(workers or os.cpu_count() or 1, -(-len(seeds) // batch))
    if sys.platform == "win32":
        workers = min(workers, MOST_WORKERS_ON_WINDOWS)
    if workers == 1:
        yield from map(job, seeds)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), end_with_the_parent)
    try:
        yield from in_order(partial(pool.submit, partial(do_batch, job)), batches(seeds, batch), lambda: workers)
    except BrokenProcessPool:
        raise WorkerError("a worker process was killed") from None
    finally:
        pool.shutdown(cancel_futures=True)


def batches(seeds: Sequence[S], size: int) -> Iterator[Sequence[S]]:
    return (seeds[start : start + size] for start in range(0, len(seeds), size))


def do_batch(job: Callable[[S], T], seeds: Sequence[S]) -> list[T]:
    return [job(seed) for seed in seeds]


def in_order(
    start: Callable[[Sequence[S]], Started[list[T]]], work: Iterable[Sequence[S]], workers: Callable[[], int]
) -> Iterator[T]:
    """Yield the batches' results in order. Few are started ahead, so an endless range takes little memory."""
    started: deque[Started[list[T]]] = deque()
    for seeds in work:
        started.append(start(seeds))
        if len(started) >= BATCHES_AHEAD_A_WORKER * workers():
            yield from started.popleft().result()
    while started:
        yield from started.popleft().result()


def end_with_the_parent() -> None:
    """Make a worker end quietly on Ctrl+C, and when its parent is killed, or it would wait for ever."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if parent := multiprocessing.parent_process():

        def follow() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=follow, daemon=True).start()
