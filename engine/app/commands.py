"""The command line of a small game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.app.game_folder import GameFolder
from engine.app.playthrough import Playthrough, rules_of
from engine.app.standard_streams import OutputError
from engine.errors import EngineError, LoadError
from engine.turns.seeds import seed_text

Play = Callable[[GameFolder, str | None, Path | None, str | None], None]
BAD_INPUT = 2
STATUS_AND_WORDS = {True: (0, "valid"), False: (1, "NOT valid"), None: (3, "cannot be judged")}


class PlayByDefault(click.Group):
    """A group of commands that runs `play` when none is named, and prints an `EngineError` in place of a traceback."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own_options = [name for option in self.get_params(ctx) for name in option.opts]
        is_named = bool(args) and (not args[0].startswith("-") or args[0] in own_options)
        return super().parse_args(ctx, args if is_named else ["play", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OutputError:
            raise
        except EngineError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(self.status_after(error))

    def status_after(self, error: EngineError) -> int:
        return BAD_INPUT


def commands_of(pack: Path, open_window: Play) -> click.Group:
    @click.command()
    @click.option("--seed", help="Begin a new game from this seed.")
    @click.option("--load", type=click.Path(path_type=Path), help="Go on from a save or a run.")
    @click.option("--lang", metavar="CODE", help="The language, if not the system's.")
    @click.option("--folder", type=click.Path(file_okay=False, path_type=Path), help="Where the runs and the save go.")
    def play(seed: str | None, load: Path | None, lang: str | None, folder: Path | None) -> None:
        """Go on with the last game, or begin a new one."""
        import platformdirs

        rules = rules_of(pack)
        if seed is not None and load:
            raise click.UsageError("give --seed or --load, not both")
        if lang and lang not in rules.catalogue.languages:
            raise click.BadParameter(f"the game speaks {', '.join(rules.catalogue.languages)}", param_hint="--lang")
        folder = folder or platformdirs.user_data_path(rules.packs[0].id, appauthor=False)
        open_window(GameFolder(pack, folder), None if seed is None else seed_text(seed), load, lang)

    @click.command()
    @click.argument("files", nargs=-1, required=True, metavar="FILE...")
    @click.pass_context
    def verify(context: click.Context, files: tuple[str, ...]) -> None:
        """Play run files again from their seeds, and check them.

        Exits 0 if all are valid, 1 if one is not, 2 if one is unreadable, 3 if one needs other rules.
        """
        context.exit(max([_report(pack, file) for file in files]))

    return PlayByDefault(commands=[play, verify], help="With no command, play.")


def _report(pack: Path, file: str) -> int:
    try:
        verdict = Playthrough.verify(pack, file)
    except LoadError as error:
        click.echo(f"Error: {error}", err=True)
        return BAD_INPUT
    status, words = STATUS_AND_WORDS[verdict.valid]
    detail = verdict.reason or f"{verdict.outcome or 'unfinished'}, {verdict.commands} commands"
    click.echo(f"{file}: {words}: {detail}")
    return status
