"""`shorten`: searches for a win of the same seed in fewer commands."""

import tempfile
from contextlib import closing
from pathlib import Path

import click

from engine.errors import LoadError, RuleError
from engine.packs.loading import Rules
from engine.storage.file_kinds import RUN
from engine.storage.runs.reader import Run, read_run
from engine.storage.runs.records import Origin
from engine.storage.runs.verifying import verify_run
from engine.storage.runs.writer import write_run
from engine.storage.writing import check_replaceable
from game.cli.options import jobs_option, json_option, language_option, mod_option, scheduler_option, with_enabled_mods
from game.cli.output import CHECK_FAILED, complain, print_json
from game.cli.parallel.jobs import spread
from game.cli.verdicts import rules_of
from game.client.model import Command
from game.session.game_session import GameSession
from game.session.mods import find_mods
from game.session.runs.stats import TOOL
from game.tools.shortener.search import Search, is_searchable, shortest_win

USUAL_FOR_A_CASTLE, USUAL_FOR_THE_LAND = 24_000, 240_000


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="The new run."
)
@click.option(
    "--max-commands",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Try about so many. The default is {USUAL_FOR_A_CASTLE} for one castle, and otherwise {USUAL_FOR_THE_LAND}.",
)
@jobs_option
@scheduler_option
@mod_option
@language_option
@json_option
@click.pass_context
def shorten(
    context: click.Context,
    file: Path,
    out: Path,
    max_commands: int | None,
    jobs: int | None,
    scheduler: str | None,
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Turn a win into a shorter one, marked as tool-assisted. The same count always gives the same run."""
    mods = with_enabled_mods(mods)
    try:
        run = read_run(file)
        _refuse_unfit(run)
        rules = rules_of(run.outline, mods)
    except LoadError as error:
        raise type(error)(f"cannot shorten {file}: {error}") from None
    session, difference = verify_run(run, rules)
    session.world.close()
    if difference:
        complain(f"cannot shorten {file}: it is not valid at command {difference.command}: {difference.what}")
        context.exit(CHECK_FAILED)
    seed, options, commands = run.header.setup.seed, dict(run.header.setup.options), [one.command for one in run.played]
    given = {pack.manifest.id: str(pack.folder) for pack in find_mods(mods)}
    used = tuple(given.get(pack.id, pack.id) for pack in rules.packs[1:])
    if max_commands is None:
        max_commands = USUAL_FOR_A_CASTLE if "adventure" in options else USUAL_FOR_THE_LAND
    check_replaceable(out, RUN)
    shorter = shortest_win(
        Search(seed, options, commands, max_commands),
        lambda search, numbers: spread(search, used, numbers, jobs, scheduler),
    )
    data, digest = _recorded(rules, seed, options, shorter)
    write_run(out, data)
    if as_json:
        print_json(
            {"file": str(file), "out": str(out), "before": len(commands), "after": len(shorter), "digest": digest}
        )
    else:
        click.echo(f"{out}: {len(commands)} commands before, {len(shorter)} after, digest {digest}")


def _refuse_unfit(run: Run) -> None:
    if run.outline.summary.outcome != "won" and not run.is_damaged:
        raise LoadError("it is not a win")
    if run.header.start is not None:
        raise LoadError("it begins at a save, and not at its seed")
    if not is_searchable(dict(run.header.setup.options)):
        raise LoadError("it has several seats or typed dice, and the search plays one seat with the seed's dice")


def _recorded(rules: Rules, seed: str, options: dict[str, str], commands: list[Command]) -> tuple[bytes, str]:
    """Play the commands from the start, and return their run and its digest."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.run")
        with closing(GameSession.begin(rules, seed, options, file, Origin(f"{TOOL}shorten"))) as game_session:
            for command in commands:
                game_session.apply(command)
            if game_session.outcome != "won":
                raise RuleError("the commands that were found do not win when they are played from the start")
            digest = game_session.digest()
        return file.read_bytes(), digest
