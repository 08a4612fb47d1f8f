"""The `enchanted-land` command. docs/commands.md describes it."""

import io
import sys
from typing import Any

import click

from engine.errors import EngineError, MissingModError, RuleError
from game.cli.arena import arena
from game.cli.bench import bench
from game.cli.check import check
from game.cli.dump import dump
from game.cli.garbage import collecting_seldom
from game.cli.jobs import OtherRulesError
from game.cli.new_mod import new_mod
from game.cli.output import BAD_INPUT, CHECK_FAILED, OTHER_RULES, complain
from game.cli.pipe import pipe
from game.cli.play import play
from game.cli.replay import replay, splits
from game.cli.rules import rules
from game.cli.schema import schema
from game.cli.scout import scout
from game.cli.sim import sim
from game.cli.solve import solve
from game.cli.verify import verify


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command named, the options are those of `play`."""
        is_named = bool(args) and (not args[0].startswith("-") or args[0] in ("-h", "--help", "--version"))
        return super().parse_args(ctx, args if is_named else ["play", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EngineError as error:
            complain(str(error))
            if isinstance(error, OtherRulesError | MissingModError):
                ctx.exit(OTHER_RULES)
            ctx.exit(CHECK_FAILED if isinstance(error, RuleError) else BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=[play, replay, splits, sim, verify, arena, check, new_mod, dump, schema, rules, scout, solve, pipe, bench],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="enchanted-land")
def commands() -> None:
    """The Enchanted Land, a tabletop role-playing game of 1990. With no command, play."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console may have no Cyrillic.
    with collecting_seldom():
        commands(prog_name="enchanted-land")
