"""A weapon that has felled three hazards earns a name, and strikes better for whoever holds it."""

from dataclasses import dataclass, replace

from engine import Entity, Registry, System, Text, World, component, on, text
from game import (
    HALVES,
    Damaging,
    Describing,
    Hazard,
    HitCheck,
    Item,
    ItemGained,
    Naming,
    Panel,
    PanelRow,
    RiskPoints,
    Showing,
    Struck,
    items_of,
    living,
    name_of,
)

KILLS_FOR_A_NAME = 3
NAMES = ("aunt", "last_word", "thursday", "tax", "please")
BORN_NAMED = {"heirloom": "grandfather"}


@component("named_weapons.Fame")
@dataclass(frozen=True, slots=True)
class Fame:
    """On a weapon."""

    kills: int = 0
    name: str | None = None


def title_of(world: World, item: Entity | None) -> Text | None:
    fame = world.find(item, Fame)
    return text(f"named_weapons.name.{fame.name}") if fame and fame.name else None


class FameSystem(System):
    @on(Struck)
    def count_kill(self, world: World, blow: Struck) -> None:
        is_kill = world.has(blow.target, Hazard) and world.get(blow.target, RiskPoints).now == 0
        if not (is_kill and blow.item and blow.reach == "melee"):
            return
        fame = world.find(blow.item, Fame) or Fame()
        world.set(blow.item, fame := replace(fame, kills=fame.kills + 1))
        if fame.kills >= KILLS_FOR_A_NAME and not fame.name:
            taken = [other.name for _, other in world.every(Fame)]
            names = [name for name in NAMES if name not in taken] or NAMES
            world.set(blow.item, replace(fame, name=names[world.random("named_weapons", len(names))]))
            world.tell(text("named_weapons.earned", weapon=name_of(world, blow.item)), "gain")

    @on(ItemGained)
    def introduce(self, world: World, gained: ItemGained) -> None:
        if (name := BORN_NAMED.get(world.get(gained.item, Item).kind)) and not world.has(gained.item, Fame):
            world.set(gained.item, Fame(name=name))
        if gained.giver and (title := title_of(world, gained.item)):
            world.tell(text("named_weapons.passes", title=title, hero=name_of(world, gained.hero)))

    @on(HitCheck)
    def guide(self, world: World, check: HitCheck) -> None:
        if title := title_of(world, check.item):
            check.add(title, 1)

    @on(Damaging)
    def bite(self, world: World, damaging: Damaging) -> None:
        if title := title_of(world, damaging.item):
            damaging.add(title, 1 * HALVES)

    @on(Naming)
    def name(self, world: World, naming: Naming) -> None:
        if title := title_of(world, naming.item):
            naming.name = text("named_weapons.named", name=naming.name, title=title)

    @on(Describing)
    def describe(self, world: World, describing: Describing) -> None:
        if describing.line and title_of(world, describing.item):
            describing.line = text("named_weapons.line", line=describing.line)

    @on(Showing)
    def show(self, world: World, showing: Showing) -> None:
        held = [item for hero in living(world) for item in items_of(world, hero, in_use=True)]
        rows = [
            PanelRow(title, text("named_weapons.kills", n=world.get(item, Fame).kills))
            for item in held
            if (title := title_of(world, item))
        ]
        if rows:
            showing.panels.append(Panel(text("named_weapons.panel"), rows))


def setup(registry: Registry) -> None:
    registry.add(Fame, FameSystem)
