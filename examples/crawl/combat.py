"""Blows, wounds, and what the monsters do."""

from dataclasses import dataclass, replace

from engine import Check, Dice, Entity, Step, System, Text, World, component, on, text

from .components import Asleep, Fighter, Floor, Hero, Kind, Place
from .dungeon import in_sight


@dataclass(frozen=True)
class Wounded:
    target: Entity
    amount: int


@component("last_ember.MonstersAct")
@dataclass(frozen=True)
class MonstersAct(Step):
    pass


def name_of(world: World, entity: Entity) -> Text:
    return text(world.get(entity, Kind).name)


def fighter_at(world: World, at: tuple[int, int]) -> Entity | None:
    return next((entity for entity in world.having(Place(at)) if world.has(entity, Fighter)), None)


def foes_in_sight(world: World) -> list[Entity]:
    lit, hero = in_sight(world), world.the(Hero).body
    return [entity for entity, _ in world.every(Fighter) if entity != hero and lit[world.get(entity, Place).at]]


def blow(world: World, actor: Entity, target: Entity) -> Check:
    return Check("hit", text("roll.hit"), Dice((20,)), world.get(target, Fighter).armour, actor=actor, target=target)


def strike(world: World, actor: Entity, target: Entity) -> None:
    is_hero = actor == world.the(Hero).body
    side, foe = ("hero", name_of(world, target)) if is_hero else ("foe", name_of(world, actor))
    if world.roll(blow(world, actor, target)):
        amount = world.throw(Dice((world.get(actor, Fighter).damage,)), "damage", text("roll.damage"))
        world.tell(text(f"{side}.hits", foe=foe), "event" if is_hero else "harm")
        world.emit(Wounded(target, amount))
    else:
        world.tell(text(f"{side}.misses", foe=foe))


class Wounds(System):
    @on(Wounded)
    def bleed(self, world: World, wound: Wounded) -> None:
        fighter = world.get(wound.target, Fighter)
        world.set(wound.target, replace(fighter, health=max(0, fighter.health - wound.amount)))
        if fighter.health > wound.amount:
            world.remove(wound.target, Asleep)
        elif wound.target == world.the(Hero).body:
            world.tell(text("hero.dies"), "harm")
            world.end("lost")
        else:
            world.tell(text("foe.dies", foe=name_of(world, wound.target)), "gain")
            world.despawn(wound.target)


class Ambush(System):
    @on(Check)
    def favour(self, world: World, check: Check) -> None:
        if check.purpose == "hit" and world.has(check.target, Asleep):
            check.add(text("ambush"), 6)


class Monsters(System):
    """A sleeper in sight wakes one turn in four. One that is awake hunts the hero while it can see them."""

    @on(MonstersAct)
    def act(self, world: World, _step: MonstersAct) -> None:
        hero = world.the(Hero).body
        for monster in foes_in_sight(world):
            way = world.the(Floor).ground.path(world.get(monster, Place).at, world.get(hero, Place).at)
            if world.has(monster, Asleep):
                if world.random("waking", 4) == 0:
                    world.remove(monster, Asleep)
                    world.tell(text("foe.wakes", foe=name_of(world, monster)))
            elif len(way) == 1 and world.get(hero, Fighter).health:
                strike(world, monster, hero)
            elif not fighter_at(world, way[0]):
                world.set(monster, Place(way[0]))
