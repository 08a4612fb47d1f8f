"""The `enchanted-land` command. docs/commands.md describes it."""

import gc
import importlib
import sys
from typing import Any

import click

from engine.app.commands import PlayByDefault
from engine.app.standard_streams import OutputError, checked_output
from engine.errors import EngineError, MissingModError, RuleError
from game.cli.console import configure_streams, expand_wildcards
from game.cli.output import BAD_INPUT, CHECK_FAILED, OTHER_RULES, complain, report_and_tell

# Views are many short-lived objects. At Python's default of 700, collecting takes a twentieth of a recorded game.
gc.set_threshold(100_000)

MODULE_OF_COMMAND = {
    "arena": "arena",
    "bench": "bench",
    "board": "board",
    "check": "modding",
    "dump": "dump",
    "host": "host",
    "join": "host",
    "new-mod": "modding",
    "pipe": "pipe",
    "play": "play",
    "print": "print_book",
    "replay": "replay",
    "reproduce": "reproduce",
    "route": "route",
    "rules": "rules",
    "schema": "modding",
    "scout": "scout",
    "shorten": "shorten",
    "sim": "sim",
    "solve": "solve",
    "splits": "replay",
    "verify": "verify",
}
"""Only the module of the command that is run is imported."""


class _Commands(PlayByDefault):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULE_OF_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import a command. For an unknown name all are imported, so that click can suggest the nearest."""
        for name in [cmd_name] if cmd_name in MODULE_OF_COMMAND else MODULE_OF_COMMAND:
            module = importlib.import_module(f"{__name__}.subcommands.{MODULE_OF_COMMAND[name]}")
            found = (value for value in vars(module).values() if isinstance(value, click.Command))
            self.add_command(next(command for command in found if command.name == name))
        return super().get_command(ctx, cmd_name)

    def status_after(self, error: EngineError) -> int:
        from game.cli.parallel.jobs import OtherRulesError

        if isinstance(error, RuleError) and error.attempt:
            report_and_tell(error)
        if isinstance(error, OtherRulesError | MissingModError):
            return OTHER_RULES
        return CHECK_FAILED if isinstance(error, RuleError) else BAD_INPUT

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (OutputError, click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError, EOFError):
            raise
        except Exception as error:
            complain(f"the program met a fault: {error!r}")
            report_and_tell(error)
            ctx.exit(CHECK_FAILED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="enchanted-land")
def commands() -> None:
    """The Enchanted Land, a tabletop role-playing game of 1990. With no command, play."""


def main() -> None:
    configure_streams()
    arguments = expand_wildcards(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    with checked_output(BAD_INPUT):
        commands(arguments, prog_name="enchanted-land")
