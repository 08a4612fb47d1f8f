"""`board`: verifies a folder of runs, and ranks them."""

import os
from collections.abc import Iterator
from pathlib import Path

import click

from engine.packs.loading import Rules
from engine.storage.writing import replace_file
from engine.texts.plain_text import as_plain
from game.cli.options import jobs_option, json_option, language_option, mod_option, with_enabled_mods
from game.cli.output import print_json
from game.cli.verdicts import Report, files_in, verdicts_on
from game.session.game_session import rules_with
from game.session.runs.stats import Category, clock_time
from game.tools.board.page import page_of, title_of
from game.tools.board.ranking import Entry, ranked


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--html", type=click.Path(path_type=Path), metavar="OUT", help="Also write the board as one web page.")
@jobs_option
@mod_option
@language_option
@json_option
def board(
    folder: Path, html: Path | None, jobs: int | None, mods: tuple[str, ...], language: str, as_json: bool
) -> None:
    """Verify every file in a folder, and rank the wins by category. A file that does not count gets its reason."""
    rules, page = rules_with(mods), os.path.realpath(html) if html else None
    files = [file for file in files_in(folder) if os.path.realpath(file) != page]
    verdicts = verdicts_on(list(map(str, files)), with_enabled_mods(mods), jobs, film=False)
    # The page is for others to read, so it names no folder above this one.
    entries = [
        Entry(verdict.report | {"file": file.relative_to(folder).as_posix()}, verdict.stats)
        for file, verdict in zip(files, verdicts, strict=True)
    ]
    tables = ranked(entries)
    left_out = [entry for entry in entries if entry.reasons]
    if as_json:
        for entry in [*(one for category, table in tables.items() if not category.feat for one in table), *left_out]:
            print_json(_line(entry, folder, rules, language))
    else:
        for line in _in_words(tables, left_out, rules, language):
            click.echo(as_plain(line))
    if html:
        replace_file(html, page_of(tables, left_out, rules, language))


def _line(entry: Entry, folder: Path, rules: Rules, language: str) -> Report:
    feats = entry.stats.categories[1:] if entry.stats and entry.ranks else []
    return (
        {"category": None, "ms": None}
        | entry.report
        | {
            "file": str(folder / entry.report["file"]),
            "rank": entry.rank(),
            "commands_rank": entry.rank(by_commands=True),
            "seed_rank": entry.rank(on_seed=True),
            "feat_ranks": {category.feat: entry.rank(category) for category in feats},
            "reason": _why(entry, rules, language) or None,
        }
    )


def _in_words(tables: dict[Category, list[Entry]], left_out: list[Entry], rules: Rules, language: str) -> Iterator[str]:
    for category, entries in tables.items():
        yield rules.catalogue.render(title_of(rules, category), language)
        for entry in entries:
            report, time = entry.report, clock_time(entry.report["ms"], tenths=True)
            about = f"{report['runner'] or '-'}  seed {report['seed']}  {report['file']}"
            yield f"{entry.rank(category):4}. {time:>10} {report['commands']:6} commands  {about}"
        yield ""
    counted = sum(len(entries) for category, entries in tables.items() if not category.feat)
    yield f"{counted} ranked, {len(left_out)} not counted" + ":" * bool(left_out)
    for entry in left_out:
        yield f"  {entry.report['file']}: {_why(entry, rules, language)}"


def _why(entry: Entry, rules: Rules, language: str) -> str:
    return "; ".join(rules.catalogue.phrase(reason, language) for reason in entry.reasons)
