"""A hero who has seen a week of mornings has +1 to hit."""

from dataclasses import dataclass

from engine import Entity, Registry, System, World, component, on, text
from game import HitCheck, NewDay, Panel, PanelRow, Showing, living, name_of

WEEK = 7


@component("my_mod.Mornings")
@dataclass(frozen=True)
class Mornings:
    """All state lives in components, which are saved and replayed with no further code."""

    seen: int


def mornings_of(world: World, hero: Entity | None) -> int:
    mornings = world.find(hero, Mornings)
    return mornings.seen if mornings else 0


class MorningSystem(System):
    @on(NewDay)
    def count(self, world: World, _morning: NewDay) -> None:
        for hero in living(world):
            world.set(hero, Mornings(mornings_of(world, hero) + 1))

    @on(HitCheck)
    def steady(self, world: World, check: HitCheck) -> None:
        if mornings_of(world, check.actor) >= WEEK:
            check.add(text("my_mod.reason"), 1)

    @on(Showing)
    def show(self, world: World, showing: Showing) -> None:
        counts = {hero: text("my_mod.mornings", n=mornings_of(world, hero)) for hero in living(world)}
        rows = [PanelRow(name_of(world, hero), count) for hero, count in counts.items()]
        showing.panels.append(Panel(text("my_mod.panel"), rows))


def setup(registry: Registry) -> None:
    registry.add(Mornings, MorningSystem)
