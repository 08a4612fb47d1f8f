"""Doing a job on a Dask cluster. Dask is an extra, so this is imported only for `--scheduler`."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

import click
from distributed import Client, KilledWorker

import engine
import game
from engine.errors import EngineError
from engine.turns.seeds import Seeds
from game.cli.parallel.jobs import Job, OtherRulesError
from game.cli.parallel.workers import WorkerError, batches, do_batch, in_order

T = TypeVar("T")
SECONDS_TO_CONNECT = 10
# esper's current world belongs to the process, so the threads of one Dask worker must take turns.
_ONE_GAME_AT_A_TIME = threading.Lock()


def on_cluster(job: Job[T], seeds: Seeds, scheduler: str, batch: int) -> Iterator[T]:
    """Yield the job's results in seed order. Workers may come and go meanwhile."""
    with _connect(scheduler) as client:
        try:
            _check_workers(client, job)
            start = partial(client.submit, partial(_do_batch, job, _program()), pure=False)
            yield from in_order(start, batches(seeds, batch), lambda: len(client.nthreads()) or 1)
        except EngineError:
            raise
        except KilledWorker:
            raise WorkerError("every worker that took one of the seeds died") from None
        except (OSError, CancelledError, RuntimeError) as error:
            raise WorkerError(f"the cluster at {scheduler} failed: {error}") from None


def _connect(scheduler: str) -> Any:
    try:
        return Client(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise WorkerError(f"cannot reach a Dask scheduler at {scheduler!r}: {error}") from None


def _check_workers(client: Any, job: Job[T]) -> None:
    """Refuse, by name and before any result, a worker with other rules. Each batch checks later ones."""
    answers = client.run(partial(_do_batch, job, _program(), range(0)), on_error="return")
    for address, answer in sorted(answers.items()):
        if isinstance(answer, OtherRulesError):
            raise OtherRulesError(f"{address}: {answer}")
        if isinstance(answer, Exception):
            raise OtherRulesError(f"{address}: a worker lacks this version of the game: {answer!r}")
    if not answers:
        click.echo("The cluster has no workers yet. Waiting for one.", err=True)


def _do_batch(job: Job[T], program: str, seeds: Seeds) -> list[T]:
    with _ONE_GAME_AT_A_TIME:
        if program != _program():
            raise OtherRulesError("a worker has another version of the game; install this one and restart it")
        job.rules()
        return do_batch(job, seeds)


@cache
def _program() -> str:
    """Return a hash of the code. The rules' fingerprint would not tell of another bot or another search."""
    packages = [Path(package.__file__ or "").parent for package in (engine, game)]
    sources = (file for package in packages for file in package.rglob("*.py") if "_data" not in file.parts)
    hashes = sorted(blake2b(file.read_text("utf-8").encode()).digest() for file in sources)
    return blake2b(b"".join(hashes), digest_size=16).hexdigest()
