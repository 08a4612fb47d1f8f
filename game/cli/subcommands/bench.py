"""`bench`: the figures of speed and memory, each beside its baseline."""

from dataclasses import asdict

import click

from game.cli.built import IS_BUILT, NeedsPythonError
from game.cli.options import json_option
from game.cli.output import print_json
from game.tools.bench import BENCHMARKS, measure


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option("--quick", is_flag=True, help="Take a few small samples. The figures then mean little.")
@json_option
def bench(names: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Measure speed and memory on this machine, each beside a baseline. With no name, measure everything."""
    if IS_BUILT:
        raise NeedsPythonError("bench")
    for name in names or BENCHMARKS:
        for figure in measure(name, is_quick=quick):
            if as_json:
                print_json(asdict(figure))
            else:
                verdict = "holds" if figure.holds else "MISSED"
                click.echo(f"{figure.name}: {figure.value:g} {figure.unit}; {figure.beside}: {figure.baseline:g}")
                click.echo(f"  {verdict}: {figure.target}")
