"""Heroes must eat. Each morning costs a day's food; with none left a hero fights worse, and may waste away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from engine import Entity, Registry, System, World, answers, behaviour, component, on, text
from game import (
    Aim,
    Effect,
    Hero,
    HitCheck,
    NewDay,
    Panel,
    PanelRow,
    RiskPoints,
    Showing,
    Source,
    add_item,
    living,
    name_of,
    wound,
)

FULL = 4
FIRST_RATIONS = 2


@component("hunger.Fed")
@dataclass(frozen=True, slots=True)
class Fed:
    """The days until this hero is hungry. One who has just joined has no such component yet, and is full."""

    days: int


@behaviour
@dataclass(frozen=True, slots=True)
class Sates(Effect):
    """`effect = { sates = DAYS }`, on an item or a spell."""

    sates: int


def days_fed(world: World, hero: Entity) -> int:
    fed = world.find(hero, Fed)
    return fed.days if fed else FULL


class HungerSystem(System):
    @on(NewDay)
    def digest(self, world: World, _morning: NewDay) -> None:
        for hero in living(world):
            if not world.has(hero, Fed):
                add_item(world, hero, "ration", FIRST_RATIONS)
            days = days_fed(world, hero)
            world.set(hero, Fed(max(days - 1, 0)))
            if days <= 1:
                world.tell(text("hunger.hungry", hero=name_of(world, hero)), "harm")
            # Hunger takes half an RP a day, but never the last.
            if days == 0 and world.option("hunger") == "harsh" and world.get(hero, RiskPoints).now > 1:
                wound(world, hero, 1)

    @on(HitCheck)
    def weaken(self, world: World, check: HitCheck) -> None:
        if check.actor and world.has(check.actor, Hero) and days_fed(world, check.actor) == 0:
            check.add(text("hunger.reason"), -1)

    @answers(Sates)
    def meals(self, world: World, effect: Sates, source: Source) -> Iterator[Aim]:
        if (days := days_fed(world, source.hero)) < FULL:
            yield Aim(None, partial(world.set, source.hero, Fed(min(days + effect.sates, FULL))))

    @on(Showing)
    def show(self, world: World, showing: Showing) -> None:
        if rows := [PanelRow(name_of(world, hero), gauge=(days_fed(world, hero), FULL)) for hero in living(world)]:
            showing.panels.append(Panel(text("hunger.panel"), rows))


def setup(registry: Registry) -> None:
    registry.add(Fed, Sates, HungerSystem)
