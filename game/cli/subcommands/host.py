"""`host` and `join`: the table over a network."""

from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import click

from engine.net.links import LOOPBACK, checked_base
from engine.net.server import run_server
from game.cli.options import game_options, json_option, language_option, seed_and_options, with_enabled_mods
from game.cli.output import complain, print_json
from game.net.hosted_game import HostedGame
from game.net.hosting import USUAL_PORT, Links, host_table
from game.net.messages import NAME, Wish


@click.command()
@click.option("--bind", default=LOOPBACK, metavar="ADDRESS", help="Listen here. The default is this machine alone.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=f"The default is {USUAL_PORT}; 0 is any free.")
@click.option("--public-url", metavar="URL", help="Begin the links with this, as wss://example.org behind a proxy.")
@click.option("--seed", metavar="S", help="Any text. The default is a random one.")
@click.option("--load", type=click.Path(path_type=Path), metavar="FILE", help="Go on with a save or a run.")
@click.option("--new", "is_new", is_flag=True, help="Open a new table even though the last one is unfinished.")
@game_options
@json_option
def host(
    bind: str,
    port: int | None,
    public_url: str | None,
    seed: str | None,
    load: Path | None,
    is_new: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Open a table for others to join, or resume the last one, and print its link."""
    if load and (seed is not None or options or is_new):
        raise click.UsageError("--load goes on with a game, so it takes no seed, no options and no --new")
    public = checked_base(public_url) if public_url else None
    given, mods = mods, with_enabled_mods(mods)
    mods = tuple(str(Path(mod).absolute()) if Path(mod).exists() else mod for mod in mods)
    seed, options = seed_and_options(seed, options, mods)
    resumed = (
        HostedGame.of_game(load, mods, given) if load else None if is_new else HostedGame.latest(seed, options, mods)
    )

    def listening(links: Links) -> None:
        commands = hosted_game.game_session.commands if hosted_game.game_session else 0
        notices = [hosted_game.rules.catalogue.render(notice, language) for notice in hosted_game.notices]
        for notice in notices:
            click.echo(notice, err=as_json)
        if as_json:
            print_json({**asdict(links), "resumed": resumed is not None, "commands": commands, "notices": notices})
            return
        if resumed:
            click.echo(f"The table is resumed after command {commands}. --new opens another.")
        click.echo(f"Players join with:  enchanted-land join {links.url}")
        click.echo(f"Keep this one, which also gives out the seats:  enchanted-land join {links.host_url}")
        click.echo("Ctrl-C stops the host. Nothing is lost.")

    with closing(resumed or HostedGame.new(seed, options, mods)) as hosted_game, suppress(KeyboardInterrupt):
        run_server(host_table(hosted_game, bind, port, listening, complain, public))


@click.command()
@click.argument("url")
@click.option("--name", metavar="NAME", help="What the table calls you. The same name gets the same seat back.")
@click.option("--seat", "wish", type=click.Choice(get_args(Wish)), default="player", help="Where to sit at first.")
@language_option
def join(url: str, name: str | None, wish: Wish, language: str) -> None:
    """Open the window at somebody's table."""
    if name is not None and not NAME.admit(name):
        raise click.BadParameter(f"it must be {NAME.low} to {NAME.high} plain characters", param_hint="--name")
    from game.ui.window import app

    app.join(url, name, wish, language)
