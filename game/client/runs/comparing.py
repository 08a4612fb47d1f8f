"""Where two runs part, and what each spends in each place."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.texts.catalogue import Text
from game.client.runs.routes import Decision


@dataclass(slots=True)
class Spent:
    commands: int = 0
    ms: int = 0


@dataclass(slots=True)
class Leg:
    """A castle, the roads, or one room of a game that has a single castle, with what the two runs spent there."""

    name: Text
    spent: tuple[Spent, Spent]


def shared_start(one: Sequence[Decision], other: Sequence[Decision]) -> int:
    """Return how many commands the two have in common before they part."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if (a.n, a.command) != (b.n, b.command)), min(len(one), len(other)))


def legs_of(routes: tuple[Sequence[Decision], Sequence[Decision]], *, by_room: bool) -> list[Leg]:
    """Return the places of both runs, in the order in which they were first come to."""
    legs: dict[str, Leg] = {}
    for side, route in enumerate(routes):
        ms_before = 0
        for decision in route:
            name = _name_of(decision, by_room=by_room)
            spent = legs.setdefault(repr(name), Leg(name, (Spent(), Spent()))).spent[side]
            spent.commands, spent.ms, ms_before = spent.commands + 1, spent.ms + decision.ms - ms_before, decision.ms
    return list(legs.values())


def _name_of(decision: Decision, *, by_room: bool) -> Text:
    part = decision.place.args.get("room" if by_room else "site")
    return part if isinstance(part, Text) else decision.place if by_room else Text("route.roads")
