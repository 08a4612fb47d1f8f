"""A job that can be sent to another process or machine, which must then have the very same rules."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from engine.errors import SetupError
from engine.packs.loading import Rules
from engine.packs.manifest import MANIFEST
from engine.turns.seeds import Seed, Seeds
from engine.values.frozen import frozen
from game.cli.built import IS_BUILT, NeedsPythonError
from game.cli.output import with_progress
from game.cli.parallel.workers import WorkerError, for_each_seed
from game.session.game_session import rules_with
from game.session.mods import find_mods

T = TypeVar("T")


class OtherRulesError(WorkerError):
    """A worker that would not get the results that this process would."""


@frozen
class Job(Generic[T]):
    """Work to do for a seed. `mods` are ids and folders; a worker with no such folder takes its installed mod."""

    work: Callable[[Rules, Seed], T]
    mods: tuple[tuple[str, str], ...]
    fingerprint: str

    def __call__(self, seed: Seed) -> T:
        return self.work(self.rules(), seed)

    def rules(self) -> Rules:
        return _rules_like(self.mods, self.fingerprint)


def spread(
    work: Callable[[Rules, Seed], T],
    mods: tuple[str, ...],
    seeds: Seeds,
    jobs: int | None,
    scheduler: str | None,
    batch: int = 1,
) -> Iterator[T]:
    """Yield the result for each seed, in order, from processes or a cluster. `work` must be fit to pickle."""
    packs = tuple((pack.manifest.id, pack.folder.as_posix()) for pack in find_mods(mods))
    job = Job(work, packs, rules_with(mods).fingerprint)
    if scheduler is None:
        return with_progress(for_each_seed(job, seeds, jobs, batch), len(seeds))
    if IS_BUILT:
        raise NeedsPythonError("--scheduler")
    try:
        from game.cli.parallel.cluster import on_cluster
    except ModuleNotFoundError as error:
        raise WorkerError(f"--scheduler needs Dask ({error}); install the extra: pip install '.[cluster]'") from None
    return with_progress(on_cluster(job, seeds, scheduler, batch), len(seeds))


@lru_cache(maxsize=2)
def _rules_like(mods: tuple[tuple[str, str], ...], fingerprint: str) -> Rules:
    try:
        rules = rules_with([folder if Path(folder, MANIFEST).is_file() else mod for mod, folder in mods])
    except SetupError as error:
        raise OtherRulesError(f"a worker cannot load the mods: {error}") from None
    if rules.fingerprint != fingerprint:
        packs = ", ".join(f"{pack.id} {pack.version}" for pack in rules.packs)
        raise OtherRulesError(f"a worker has other rules: its packs ({packs}) are not the same as those here")
    return rules
