"""Solves single castles, shortens each win, and reports the medians and the longest search."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import click

from game.rules.castle.content import Adventure
from game.session.game_session import rules_with


def _game(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([sys.executable, "-m", "game", *map(str, arguments), "--json"]))


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.option("--first-seed", default=1001, show_default=True, help="Each castle has the next seed.")
@click.option("--castles", default=20, show_default=True)
@click.argument("options", nargs=-1)
def main(first_seed: int, castles: int, options: tuple[str, ...]) -> None:
    rows = []
    sites = [name for name, site in rules_with().content[Adventure].items() if not site.needs_seals]
    with tempfile.TemporaryDirectory() as folder:
        for seed, site in enumerate(sites[:castles], first_seed):
            if _game("solve", "--seed", seed, "--adventure", site, "--record", folder, *options)["outcome"] != "won":
                click.echo(f"{site} {seed}: not solved")
                continue
            began, out = time.monotonic(), Path(folder, f"{site}.run")
            line = _game("shorten", Path(folder, f"{seed}.run"), "--out", out)
            rows.append((line["before"], line["after"], time.monotonic() - began))
            click.echo(
                "{} {}: {} to {} in {:.0f} s".format(site, seed, *rows[-1])
                + " NOT VALID" * (not _game("verify", out)["valid"])
            )
    before, after, seconds = zip(*rows, strict=True)
    click.echo(f"median {median(before)} to {median(after)}; {median(seconds):.0f} s, and {max(seconds):.0f} s at most")


if __name__ == "__main__":
    main()
