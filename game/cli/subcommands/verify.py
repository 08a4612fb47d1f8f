"""`verify`: plays run files again under the rules."""

import os
from pathlib import Path

import click

from engine.texts.plain_text import as_plain
from game.cli.options import jobs_option, json_option, language_option, mod_option, with_enabled_mods
from game.cli.output import BAD_INPUT, CHECK_FAILED, FINE, OTHER_RULES, complain, print_json
from game.cli.verdicts import Report, files_in, verdicts_on
from game.session.folders import RUN
from game.session.game_session import rules_with
from game.session.runs.stats import RunStats, clock_time


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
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
    worst, found = FINE, []
    for given in files:
        runs = [given]
        if os.path.isdir(given):  # noqa: PTH112 - that of pathlib raises for a name that is too long
            runs = [str(file) for file in files_in(Path(given)) if file.suffix.lower() == RUN]
        found += runs
        if not runs:
            worst = BAD_INPUT
            complain(f"cannot verify {given}: it holds no {RUN} file")
    for verdict in verdicts_on(found, with_enabled_mods(mods), jobs, film=film):
        report, worst = verdict.report, max(worst, verdict.status)
        if verdict.status in (BAD_INPUT, OTHER_RULES):
            complain(as_plain("cannot verify {file}: {error}".format_map(report)))
        if as_json:
            print_json(report)
        elif verdict.stats:
            click.echo("\n  ".join(map(as_plain, _describe(report, verdict.stats))))
        elif verdict.status == CHECK_FAILED:
            click.echo(as_plain("{file}: NOT valid at command {first_difference}: {error}".format_map(report)))
    context.exit(worst)


def _describe(report: Report, stats: RunStats) -> list[str]:
    category = "{goal}, {preset}, party of {party}, rules {rules}, {seed} seed".format_map(report["category"])
    category += "".join(f", {name}={value}" for name, value in report["category"]["options"].items())
    category += "".join(f", feat {feat}" for feat in report["feats"])
    flags = ", ".join(flag.replace("_", " ") for flag in stats.flags)
    whose = [
        "seed {seed}, code {code}".format_map(report) if report["code"] else "seed hidden until the ending",
        f"by {report['runner'] or report['player']}",
        *[f"begun {report['began']}"] * bool(report["began"]),
        f"resumed {stats.resumed} {'time' if stats.resumed == 1 else 'times'}",
    ]
    return [
        "{file}: valid, {outcome}, {commands} commands, digest {digest}".format_map(report),
        f"{category}; day {report['days']}, {clock_time(stats.ms, tenths=True)}; {flags or 'ranked'}",
        "; ".join(whose),
    ]
