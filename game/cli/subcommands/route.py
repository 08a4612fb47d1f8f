"""`route`: a run's decisions as text to follow, or two runs side by side."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from engine.errors import LoadError
from engine.packs.loading import Rules
from engine.storage.runs.reader import RunFile
from engine.texts.catalogue import Text
from engine.texts.plain_text import as_plain
from game.cli.options import json_option, language_option, mod_option
from game.cli.output import print_json
from game.client.runs.comparing import Spent, legs_of, shared_start
from game.client.runs.routes import Decision, decisions_of
from game.client.runs.texts import film_with_words
from game.session.game_session import rules_with
from game.session.runs.codes import code_of
from game.session.runs.stats import END, clock_time, stats_of
from game.session.seen_seeds import note_watching

NAME_WIDTH = 34


class _Route:
    def __init__(self, file: Path, rules: Rules, language: str) -> None:
        try:
            run = RunFile(file)
            film_reader, self._catalogue = film_with_words(run, rules.catalogue)
            self.decisions = list(decisions_of(film_reader))
            film_reader.view_at(film_reader.last)  # For the name of the last split.
        except LoadError as error:
            raise LoadError(f"cannot open {file}: {error}") from None
        note_watching(run.outline)
        self.file, self.stats, self.setup, self._language = (
            file,
            stats_of(run.outline),
            run.outline.header.setup,
            language,
        )
        self._code = (
            "a hidden seed"
            if self.stats.hides_seed
            else code_of(rules.content, self.setup.seed, dict(self.setup.options))
        )

    def say(self, words: Text) -> str:
        return self._catalogue.render(words, self._language)

    def heading(self) -> str:
        stats = self.stats
        time, by = clock_time(stats.ms, tenths=True), f", by {stats.runner.name}" * bool(stats.runner.name)
        return f"{self.file}: {self._code}, {stats.outcome or 'unfinished'}, {stats.commands} commands, {time}{by}"

    def line(self, decision: Decision) -> dict[str, Any]:
        said = {"label": self.say(decision.label), "ms": decision.ms, "place": self.say(decision.place)}
        return {"n": decision.n, "command": decision.command, **said, "seat": decision.seat}


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("other", type=click.Path(path_type=Path), required=False)
@mod_option
@language_option
@json_option
def route(file: Path, other: Path | None, mods: tuple[str, ...], language: str, as_json: bool) -> None:
    """Write a run's decisions as text to follow. With two runs, show where they part and who gains where."""
    rules = rules_with(mods)
    ours, theirs = _Route(file, rules, language), _Route(other, rules, language) if other else None
    if as_json:
        for line in _compared_lines(ours, theirs) if theirs else map(ours.line, ours.decisions):
            print_json(line)
    else:
        for words in _compared(ours, theirs) if theirs else _to_follow(ours):
            click.echo(as_plain(words))


def _to_follow(run: _Route) -> Iterator[str]:
    yield run.heading()
    place, has_seats = None, len({decision.seat for decision in run.decisions}) > 1
    for decision in run.decisions:
        if decision.place != place:
            yield from ("", run.say(place := decision.place))
        seat = f"{decision.seat}: " * has_seats
        yield f"{decision.n:5}. {clock_time(decision.ms, tenths=True):>9}  {seat}{run.say(decision.label)}"
        for split in run.stats.splits:
            if split.command == decision.n:
                yield f"{'':18}* {'seal: ' * (split.id != END)}{run.say(split.name)}"


def _shared(ours: _Route, theirs: _Route) -> int:
    return shared_start(ours.decisions, theirs.decisions) if ours.setup == theirs.setup else 0


def _compared(ours: _Route, theirs: _Route) -> Iterator[str]:
    yield from (f"A  {ours.heading()}", f"B  {theirs.heading()}", "")
    shared = _shared(ours, theirs)
    if ours.setup != theirs.setup:
        yield "They have different seeds or options, so they part at the start."
    elif shared == len(ours.decisions) == len(theirs.decisions):
        yield "They never part: all their commands are the same."
    else:
        at = (ours.decisions[shared:] or theirs.decisions[shared:])[0]
        yield f"They part at command {at.n}, in {(ours if ours.decisions[shared:] else theirs).say(at.place)}:"
        for letter, run in (("A", ours), ("B", theirs)):
            yield f"  {letter}  {run.say(run.decisions[shared].label) if run.decisions[shared:] else '(its end)'}"
    by_room = all(dict(run.setup.options).get("adventure") for run in (ours, theirs))
    yield from ("", _heading("Spent in"))
    for leg in legs_of((ours.decisions, theirs.decisions), by_room=by_room):
        yield _row((ours if leg.spent[0].commands else theirs).say(leg.name), *leg.spent)
    yield _row("In all", *(Spent(run.stats.commands, run.stats.ms) for run in (ours, theirs)))
    if pairs := list(zip(ours.stats.splits, theirs.stats.splits, strict=False)):
        yield from ("", _heading("By each split"))
    for pair in pairs:
        name = " / ".join(dict.fromkeys((ours.say(pair[0].name), theirs.say(pair[1].name))))
        yield _row(name, *(Spent(split.command, split.ms) for split in pair))


def _heading(name: str) -> str:
    return f"{name:{NAME_WIDTH}}{'A time':>10}{'B time':>10}  {'gains':<12}{'A commands':>11}{'B commands':>11}  gains"


def _row(name: str, a: Spent, b: Spent) -> str:
    def gain(lead: int, written: str) -> str:
        return f"{'A' if lead > 0 else 'B'} {written}" if lead else "-"

    tenths, commands = b.ms // 100 - a.ms // 100, b.commands - a.commands
    times = "".join(f"{clock_time(one.ms, tenths=True):>10}" for one in (a, b))
    in_time = gain(tenths, clock_time(abs(tenths) * 100, tenths=True))
    counts = f"{a.commands:11}{b.commands:11}  {gain(commands, str(abs(commands)))}"
    return f"{name[: NAME_WIDTH - 1]:{NAME_WIDTH}}{times}  {in_time:<12}{counts}"


def _compared_lines(ours: _Route, theirs: _Route) -> Iterator[dict[str, Any]]:
    """Yield a line for each of our commands. A lead is ours at a split, against their split of the same number."""
    shared, pairs = _shared(ours, theirs), zip(ours.stats.splits, theirs.stats.splits, strict=False)
    leads = {one.command: {"ms": other.ms - one.ms, "commands": other.command - one.command} for one, other in pairs}
    for at, (one, other) in enumerate(zip_longest(ours.decisions, theirs.decisions[: len(ours.decisions)])):
        beside = {"parted": at >= shared, "other": theirs.line(other) if other else None, "lead": leads.get(one.n)}
        yield ours.line(one) | beside
