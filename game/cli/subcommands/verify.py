"""`verify`: plays run files again under the rules."""

from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, get_args

import click

from engine.errors import LoadError, MissingModError, NewerFileError, SetupError
from engine.packs.loading import Rules
from engine.storage.runs.reader import Run, read_run
from engine.storage.runs.records import PROGRAM
from engine.turns.seats import PLAYER
from game.cli.options import jobs_option, json_option, language_option, mod_option, with_enabled_mods
from game.cli.output import BAD_INPUT, CHECK_FAILED, FINE, OTHER_RULES, complain, print_json
from game.cli.parallel.verifying import verify_on_cores
from game.session.game_session import rules_for, rules_with
from game.session.runs.codes import changed_options
from game.session.runs.stats import Flag, clock_time, stats_of

Report = dict[str, Any]


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--film", is_flag=True, help="Also rebuild what the players saw, and compare it.")
@jobs_option
@mod_option
@language_option
@json_option
@click.pass_context
def verify(
    context: click.Context,
    files: tuple[str, ...],
    film: bool,
    jobs: int | None,
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Play run files again from their seeds, and check them.

    Exits 0 if all are valid, 1 if one is not, 2 if one is unreadable, 3 if one needs other rules or mods.
    """
    rules_with(mods)
    mods = with_enabled_mods(mods)
    worst = FINE
    for file in files:
        status, found = _examine(Path(file), mods, film, jobs)
        report = {"file": file, "valid": None, "commands": None, "outcome": None, "digest": None} | found
        worst = max(worst, status)
        if status in (BAD_INPUT, OTHER_RULES):
            complain(f"cannot verify {file}: {report['error']}")
        if as_json:
            print_json(report)
        elif status == FINE:
            click.echo(_describe_valid_run(report))
        elif status == CHECK_FAILED:
            click.echo("{file}: NOT valid at command {first_difference}: {error}".format_map(report))
    context.exit(worst)


def _examine(file: Path, mods: tuple[str, ...], film: bool, jobs: int | None) -> tuple[int, Report]:
    try:
        run = read_run(file)
    except LoadError as error:
        return BAD_INPUT, {"error": str(error)}
    load_rules = partial(rules_for, run.header.packs, mods)
    try:
        rules = load_rules()
    except (MissingModError, NewerFileError, SetupError) as error:
        return OTHER_RULES, {"commands": len(run.played), "error": str(error)}
    if other := _rules_mismatch(run, rules):
        return OTHER_RULES, {"commands": len(run.played), "error": other}
    try:
        session, difference = verify_on_cores(run, rules, load_rules, jobs, film=film)
    except (SetupError, LoadError) as error:
        return CHECK_FAILED, {"valid": False, "commands": 0, "first_difference": 0, "error": str(error)}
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
        "curse": stats.curse,
        "feats": list(stats.feats),
        "ms": stats.ms,
        "splits": [{"id": split.id, "command": split.command, "ms": split.ms} for split in stats.splits],
        "player": PROGRAM if "program" in run.outline.summary.flags else run.header.origin.player,
        **{flag: flag in stats.flags for flag in get_args(Flag)},
    }


def _describe_valid_run(report: Report) -> str:
    category = "{goal}, {preset}, party of {party}, rules {rules}, {seed} seed".format_map(report["category"])
    category += "".join(f", {name}={value}" for name, value in report["category"]["options"].items())
    category += "".join(f", feat {feat}" for feat in report["feats"])
    flags = ", ".join(flag.replace("_", " ") for flag in get_args(Flag) if report[flag])
    first = "{file}: valid, {outcome}, {commands} commands, digest {digest}".format_map(report)
    return f"{first}\n  {category}; day {report['days']}, {clock_time(report['ms'], tenths=True)}; {flags or 'ranked'}"


def _rules_mismatch(run: Run, rules: Rules) -> str | None:
    for part in run.outline.all_rules:
        if part.fingerprint != rules.fingerprint:
            if part.packs == rules.packs:
                return f"it was recorded with the rule data {part.fingerprint}, and this game has {rules.fingerprint}"
            then, now = (", ".join(f"{pack.id} {pack.version}" for pack in of) for of in (part.packs, rules.packs))
            return f"it was recorded under the rules {then}, and these are {now}"
    return None
