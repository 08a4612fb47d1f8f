"""`python -m scripts.build OUT`."""

import tempfile
from importlib.util import find_spec
from pathlib import Path

import click

from scripts.build import NAME
from scripts.build.replacing import put_in_place, refuse_unless_replaceable


@click.command()
@click.argument("out", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
def main(out: Path) -> None:
    """Build OUT/enchanted-land, which runs the game on this kind of system with no Python installed."""
    target = out / NAME
    refuse_unless_replaceable(target)
    if not find_spec("PyInstaller"):
        raise click.ClickException('building needs PyInstaller; install the extra: pip install -e ".[build]"')
    from scripts.build.freezing import freeze

    try:
        out.mkdir(parents=True, exist_ok=True)
        # On the same disk as the target, so that the finished folder is moved at a stroke.
        with tempfile.TemporaryDirectory(prefix=".building-", dir=out) as scratch:
            put_in_place(freeze(Path(scratch)), target)
    except OSError as error:
        raise click.ClickException(f"cannot build in {out}: {error}") from None
    click.echo(target)


if __name__ == "__main__":
    main()
