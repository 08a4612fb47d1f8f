"""Doing one job for many seeds, on several cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
SEEDS_AHEAD_A_WORKER = 16


def for_each_seed(job: Callable[[int], T], seeds: range, workers: int | None = None) -> Iterator[T]:
    """Results come in seed order, each as soon as it can."""
    workers = min(workers or os.cpu_count() or 1, len(seeds))
    if workers == 1:
        yield from map(job, seeds)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _die_quietly_on_interrupt)
    started: deque[Future[T]] = deque()
    try:
        for seed in seeds:
            started.append(pool.submit(job, seed))
            if len(started) == workers * SEEDS_AHEAD_A_WORKER:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _die_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
