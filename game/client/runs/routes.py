"""A run's commands in the words that its player saw, read from the film. It needs no rules and no mods."""

import json
from collections.abc import Iterator

import msgspec

from engine.errors import LoadError
from engine.grid.points import Point
from engine.storage.runs.film_reader import FilmReader
from engine.texts.catalogue import Text, text
from engine.values.frozen import frozen
from game.client.choices import FIGHTING, full_label
from game.client.model import ChoiceView, Command, PromptView

DIRECTIONS = (("west", "east"), ("north", "south"))


class _Whereabouts(msgspec.Struct):
    kind: str
    party: Point
    setting: str = ""


class _Seen(msgspec.Struct):
    """The parts of a view that tell what a command meant."""

    place: Text
    prompt: PromptView | None
    map: _Whereabouts | None


@frozen
class Decision:
    """Command `n` of a run, given at `ms` in this `place`, which is in the castle `site` or else on the land."""

    n: int
    seat: str
    command: Command
    label: Text
    ms: int
    place: Text
    site: str | None
    tile: Point | None


def decisions_of(film_reader: FilmReader) -> Iterator[Decision]:
    for n in range(film_reader.first + 1, film_reader.last + 1):
        yield decision_at(film_reader, n)


def decision_at(film_reader: FilmReader, n: int) -> Decision:
    """Return what command `n` was. Raises `LoadError`."""
    played = film_reader.played(n)
    try:
        seen = msgspec.convert(film_reader.view_at(n - 1), _Seen)
        command: Command = msgspec.convert(played.command, dict[str, int | str | bool])
    except msgspec.ValidationError as error:
        raise LoadError(f"its film cannot be read at command {n}: {error}") from None
    x, y = command.get("x"), command.get("y")
    tile = (x, y) if isinstance(x, int) and isinstance(y, int) else None
    label = _label(seen.prompt.choices if seen.prompt and seen.prompt.seat == played.seat else [], command)
    if seen.prompt and seen.prompt.kind == FIGHTING:
        label = text("ui.within", menu=seen.prompt.title, label=label)
    if tile and seen.map:
        label = text("route.at", label=label, x=str(tile[0]), y=str(tile[1]), way=_way(seen.map.party, tile))
    site = seen.map.setting if seen.map and seen.map.kind != "land" else None
    return Decision(n, played.seat, command, label, played.ms, seen.place, site, tile)


def _label(choices: list[ChoiceView], command: Command) -> Text:
    """Name the row that gives a command, with what is typed into it. The GM's rows are not in a film."""
    rows = [choice for choice in choices if _covers(choice, command)]
    exact = next((row for row in rows if row.command == command and "tile" not in row.tags), None)
    if command.get("do") == "walk":
        return full_label(exact) if exact else Text("route.walk")
    if (row := exact or min(rows, key=lambda row: "tile" not in row.tags, default=None)) is None:
        return text("route.unseen", command=json.dumps(command, ensure_ascii=False))
    label = row.menu[-1] if "tile" in row.tags and row.menu else full_label(row)
    for field in row.fields:
        if field.name not in ("x", "y") and command.get(field.name, "") != "":
            label = text("route.with", label=label, field=field.label, value=str(command[field.name]))
    return label


def _covers(choice: ChoiceView, command: Command) -> bool:
    free = {field.name for field in choice.fields}
    return all(choice.command.get(name) == command.get(name) for name in {*choice.command, *command} - free)


def _way(start: Point, goal: Point) -> list[Text]:
    steps = (there - here for here, there in zip(start, goal, strict=True))
    named = zip(DIRECTIONS, steps, strict=True)
    return [text(f"route.{names[step > 0]}", n=abs(step)) for names, step in named if step] or [Text("route.here")]
