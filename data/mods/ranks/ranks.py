"""Each side fights in two rows. Blows pass only between the front rows; shots and spells reach anybody."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Entity, Offer, Prompt, Registry, System, World, command, component, offers, on, text
from game import (
    HeroTurn,
    Leisure,
    Panel,
    PanelRow,
    Showing,
    Targeting,
    end_turn,
    living,
    name_of,
    standing_hazards,
    standing_heroes,
)

HAZARDS_IN_FRONT = 3


@component("ranks.Behind")
@dataclass(frozen=True, slots=True)
class Behind:
    """This hero keeps to the back row."""


@command("change_row")
@dataclass(frozen=True, slots=True)
class ChangeRow:
    hero: Entity


def back_row(world: World) -> list[Entity]:
    """Of both sides. Hazards step up as those in front fall; heroes are behind only while another stands in front."""
    heroes = standing_heroes(world)
    behind = [hero for hero in heroes if world.has(hero, Behind)]
    return (behind if behind != heroes else []) + standing_hazards(world)[HAZARDS_IN_FRONT:]


class RankSystem(System):
    @on(Targeting)
    def screen(self, world: World, targeting: Targeting) -> None:
        """A hazard that hunts one class has only those as targets, and pushes through to them."""
        if targeting.reach == "melee":
            behind = back_row(world)
            in_front = [target for target in targeting.targets if target not in behind]
            targeting.targets = [] if targeting.attacker in behind else in_front or targeting.targets

    @offers(ChangeRow, during=(Leisure, HeroTurn))
    def changes(self, world: World, prompt: Prompt) -> Iterator[Offer]:
        for hero in [prompt.hero] if isinstance(prompt, HeroTurn) else living(world):
            step = "ranks.step_forward" if world.has(hero, Behind) else "ranks.step_back"
            label = text(step, hero=name_of(world, hero))
            yield Offer(ChangeRow(hero), label, menu=(text("ranks.menu"),), detail=text("ranks.detail"))

    @on(ChangeRow)
    def change(self, world: World, order: ChangeRow) -> None:
        """In a battle it takes the hero's turn."""
        if world.has(order.hero, Behind):
            world.remove(order.hero, Behind)
        else:
            world.set(order.hero, Behind())
        end_turn(world)

    @on(Showing)
    def show(self, world: World, showing: Showing) -> None:
        behind = back_row(world)
        rows = [
            PanelRow(name_of(world, hero), text("ranks.back" if hero in behind else "ranks.front"))
            for hero in living(world)
        ]
        if waiting := standing_hazards(world)[HAZARDS_IN_FRONT:]:
            rows.append(PanelRow(text("ranks.hazards_behind"), text("ranks.count", n=len(waiting))))
        if rows:
            showing.panels.append(Panel(text("ranks.panel"), rows))


def setup(registry: Registry) -> None:
    registry.add(Behind, ChangeRow, RankSystem)
