"""Verifies run files, and says of each what it is and whether it holds."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, get_args

from engine.errors import EngineError, LoadError, MissingModError, NewerFileError, SetupError
from engine.packs.loading import Rules
from engine.storage.runs.reader import Run, read_run
from engine.storage.runs.records import PROGRAM, Outline
from engine.turns.seats import PLAYER
from engine.values.frozen import frozen
from game.cli.output import BAD_INPUT, CHECK_FAILED, FINE, OTHER_RULES, with_progress
from game.cli.parallel.verifying import verify_on_cores
from game.cli.parallel.workers import for_each_seed
from game.session.game_session import rules_for
from game.session.runs.codes import changed_options, code_of
from game.session.runs.livesplit import EPOCH
from game.session.runs.stats import Flag, RunStats, stats_of

Report = dict[str, Any]
UNKNOWN = dict.fromkeys(("valid", "commands", "outcome", "digest", "seed", "code", "runner", "began", "resumed"))


@frozen
class Verdict:
    """An exit status and a line of JSON. Only a valid run has `stats`."""

    status: int
    report: Report
    stats: RunStats | None = None


def files_in(folder: Path) -> list[Path]:
    """Return the files of a folder and of those in it, by name, but for hidden ones."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found.extend(Path(parent, name) for name in names if not name.startswith("."))
    return sorted(found)


def verdicts_on(files: Sequence[str], mods: tuple[str, ...], jobs: int | None, *, film: bool) -> Iterator[Verdict]:
    """Yield a verdict on each file, in order. Many files have a core each, and a few are cut into parts."""
    if len(files) < 2 * (jobs or os.cpu_count() or 1):
        return (verdict_on(file, mods, jobs, film=film) for file in files)
    return with_progress(for_each_seed(partial(verdict_on, mods=mods, jobs=1, film=film), files, jobs), len(files))


def verdict_on(file: str, mods: tuple[str, ...], jobs: int | None, *, film: bool) -> Verdict:
    report: Report = {"file": file, **UNKNOWN, "ranked": False}
    try:
        run = read_run(Path(file))
    except LoadError as error:
        return Verdict(BAD_INPUT, report | {"error": str(error)})
    report |= _whose(run.outline)
    try:
        rules = rules_of(run.outline, mods)
    except MissingModError as error:
        return Verdict(OTHER_RULES, report | {"commands": len(run.played), "error": str(error)})
    if report["seed"] is not None:
        report["code"] = code_of(rules.content, report["seed"], dict(run.header.setup.options))
    try:
        status, found = _played_again(run, rules, mods, jobs, film=film)
    except EngineError as error:
        status, found = CHECK_FAILED, {"valid": False, "commands": 0, "first_difference": 0, "error": str(error)}
    return Verdict(status, report | found, stats_of(run.outline) if status == FINE else None)


def rules_of(run: Outline, mods: tuple[str, ...]) -> Rules:
    """Load the very rules that a run was recorded under. Raises `MissingModError` if they are not at hand."""
    try:
        rules = rules_for(run.header.packs, mods)
    except (NewerFileError, SetupError) as error:
        raise MissingModError(str(error)) from None
    for part in run.all_rules:
        if part.fingerprint != rules.fingerprint and part.packs == rules.packs:
            raise MissingModError(
                f"it was recorded with the rule data {part.fingerprint}, and this game has {rules.fingerprint}"
            )
        if part.fingerprint != rules.fingerprint:
            then, now = (", ".join(f"{pack.id} {pack.version}" for pack in of) for of in (part.packs, rules.packs))
            raise MissingModError(f"it was recorded under the rules {then}, and these are {now}")
    return rules


def _whose(run: Outline) -> Report:
    """Return what the header says. A random seed stays hidden until its game is over."""
    stats = stats_of(run)
    return {
        "seed": None if stats.hides_seed else stats.seed,
        "runner": stats.runner.name or None,
        "began": f"{EPOCH + timedelta(milliseconds=stats.began):%Y-%m-%dT%H:%M:%SZ}" if stats.began else None,
        "resumed": stats.resumed,
    }


def _played_again(run: Run, rules: Rules, mods: tuple[str, ...], jobs: int | None, *, film: bool) -> tuple[int, Report]:
    session, difference = verify_on_cores(run, rules, partial(rules_for, run.header.packs, mods), jobs, film=film)
    with closing(session.world):
        report = {"commands": session.commands, "outcome": session.outcome or "unfinished", "digest": session.digest()}
        report["days"] = session.view(PLAYER).day
    if difference and difference.is_of_wording:
        cause = f"its play is valid, but from command {difference.command} its film has other wording than this game's"
        return OTHER_RULES, report | {"error": cause}
    if difference:
        return CHECK_FAILED, report | {"valid": False, "first_difference": difference.command, "error": difference.what}
    if run.header.start is not None:
        cause = f"it begins at a save after command {run.header.start}, so only its play from there is valid"
        return OTHER_RULES, report | {"error": cause} | _stats(run, rules)
    return FINE, report | {"valid": True} | _stats(run, rules)


def _stats(run: Run, rules: Rules) -> Report:
    stats = stats_of(run.outline)
    category = asdict(stats.category)
    del category["feat"]
    category["options"] = changed_options(rules.content, dict(stats.category.options) | {"preset": category["preset"]})
    return {
        "category": category,
        "ranked": stats.is_ranked,
        "curse": stats.curse,
        "feats": list(stats.feats),
        "ms": stats.ms,
        "splits": [{"id": split.id, "command": split.command, "ms": split.ms} for split in stats.splits],
        "player": PROGRAM if "program" in run.outline.summary.flags else run.header.origin.player,
        **{flag: flag in stats.flags for flag in get_args(Flag)},
    }
