"""The game in a terminal, as prose and numbered choices. It reads the same views as the window."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from engine.commands import Bounds
from engine.errors import IllegalCommand
from engine.news import News
from engine.texts import Argument, Text
from game.folders import home_folder
from game.table import Table, random_seed, rules_with
from game.ui.choices import Entry, Submenu, asked_fields, completed, menu_of
from game.ui.settings import read_settings
from game.ui.shelf import RUN, SAVE, Shelf
from game.view.model import ChoiceView, FieldView, View
from game.view.prose import line_of, percent


def play(*, seed: str | None, options: dict[str, str], mods: tuple[str, ...], language: str, load: Path | None) -> None:
    if load:
        table = Table.load(load, mods, salvage=True)
    else:
        run_file = Shelf(home_folder()).new_file(RUN)
        table = Table.begin(rules_with(mods), random_seed() if seed is None else seed, options, run_file)
    with contextlib.closing(table):
        Terminal(table, language).run()


class Terminal:
    def __init__(self, table: Table, language: str) -> None:
        self._table, self._language = table, language
        self._threshold = read_settings(home_folder(), lambda warning: click.echo(self._say(warning))).threshold

    def run(self) -> None:
        table = self._table
        if table.was_damaged:
            click.echo(self._word("was_damaged"))
        click.echo(self._word("text.keys"))
        self._tell(table.log())
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            while (view := table.view()).prompt:
                self._take_turn(view, [menu_of(view.prompt)])
        if table.outcome:
            click.echo(self._word(f"ending.{table.outcome}"))
        else:
            click.echo(self._word("text.kept", file=str(table.run_file or self._save())))

    def _save(self) -> Path:
        """For a game that came from a save without its run, and so is not being recorded."""
        file = Shelf(home_folder()).new_file(SAVE)
        self._table.save(file)
        return file

    def _take_turn(self, view: View, path: list[Submenu]) -> None:
        while True:
            entries = {str(number): entry for number, entry in enumerate(path[-1].entries, 1)}
            click.echo("\n" + self._say(path[-1].label))
            for number, listed in entries.items():
                click.echo(f"{number}. {self._row(listed)}")
            answer = _read("> ")
            entry = entries.get(answer)
            if isinstance(entry, Submenu):
                path.append(entry)
            elif entry and entry.barred:
                click.echo(self._say(entry.barred))
            elif entry:
                if self._give(entry):
                    return
            elif answer == "0" and len(path) > 1:
                path.pop()
            else:
                click.echo("\n".join(self._standing(view)) if not answer else self._word("text.keys"))

    def _give(self, choice: ChoiceView) -> bool:
        values = {field.name: self._ask(field, choice.command[field.name]) for field in asked_fields(choice)}
        if choice.warning and _read(f"{self._say(choice.warning)} {self._word('text.sure')} ") != "1":
            return False
        try:
            self._tell(self._table.apply(completed(choice, values, self._threshold)))
        except IllegalCommand as error:
            click.echo(self._say(error.reason) if error.reason else str(error))
            return False
        return True

    def _ask(self, field: FieldView, usual: int | str) -> int | str:
        bounds = self._word(f"form.{field.type}", low=field.low, high=field.high)
        while answer := _read(f"{self._say(field.label)}, {bounds} [{usual}]: "):
            with contextlib.suppress(ValueError):
                value = int(answer) if field.type == "number" else answer
                if Bounds(field.low, field.high).admit(value):
                    return value
        return usual

    def _row(self, entry: Entry) -> str:
        if isinstance(entry, Submenu):
            return self._say(entry.label) + "…"
        notes = [percent(entry.odds.chance)] if entry.odds else []
        notes += [self._say(note).rstrip(".") for note in (entry.barred, entry.detail) if note]
        return self._say(entry.label) + (f" ({'; '.join(notes)})" if notes else "")

    def _standing(self, view: View) -> Iterator[str]:
        time = self._word("day", day=view.day, moves=view.moves_left)
        yield f"{self._say(view.place)}. {time}. {self._say(view.goal)}."
        for hero in view.party:
            numbers = {"rp": hero.rp, "most": hero.max_rp, "ac": hero.ac, "xp": hero.xp, "coins": hero.coins}
            yield self._word("text.hero", hero=hero.name, kind=hero.class_name, level=hero.level, **numbers)
        for candidate in view.candidates:
            scores = ", ".join(f"{self._say(quality.name)} {quality.score}" for quality in candidate.qualities)
            yield f"{self._say(candidate.name)}: {scores}"
        for hazard in view.battle.hazards if view.battle else ():
            facts = [self._word("battle.wounds", n=hazard.wounds), *map(self._say, hazard.status + hazard.facts)]
            yield f"{self._say(hazard.name)}: {'; '.join(facts)}"
        if view.battle and view.battle.risk is not None:
            yield self._word("battle.risk", percent=percent(view.battle.risk))

    def _tell(self, news: Iterable[News]) -> None:
        for line in news:
            click.echo("\n" * (line.kind == "heading") + self._say(line_of(line)))

    def _say(self, message: Text) -> str:
        return self._table.rules.catalogue.render(message, self._language)

    def _word(self, name: str, /, **args: Argument) -> str:
        return self._table.rules.catalogue.phrase(Text(f"ui.{name}", args), self._language)


def _read(question: str) -> str:
    answer = input(question).strip()
    if answer in ("q", "й"):
        raise EOFError
    return answer
