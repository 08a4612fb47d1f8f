"""`reproduce`: meets the fault of a report again."""

import traceback
from pathlib import Path

import click

from game.cli.options import mod_option, with_enabled_mods
from game.cli.output import CHECK_FAILED
from game.session.fault_reports import fault_of, read_report
from game.ui.faults.reproducing import retrace


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="REPORT")
@mod_option
@click.pass_context
def reproduce(context: click.Context, folder: Path, mods: tuple[str, ...]) -> None:
    """Take the steps of a fault's report again. Exits 1 with the traceback if they still fail, and 0 if not."""
    report = read_report(folder)
    error = retrace(folder, report, with_enabled_mods(mods))
    if error is None:
        click.echo(f"The fault did not happen again: {report.fault}")
        return
    click.echo("".join(traceback.format_exception(error)), nl=False)
    is_same = fault_of(error) == report.fault
    click.echo(f"Reproduced: {report.fault}" if is_same else f"Another fault than {report.fault}: {fault_of(error)}")
    context.exit(CHECK_FAILED)
