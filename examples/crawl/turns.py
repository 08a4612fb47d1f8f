"""What the hero may do, and what comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from engine import ROOT, Dice, Entity, Offer, System, World, command, offers, on, text

from .combat import MonstersAct, Wounded, blow, fighter_at, foes_in_sight, name_of, strike
from .components import Fighter, Floor, Hero, Kind, Place, Turn
from .dungeon import Descended


class Deed:
    """A command that takes a turn."""


@command("move")
@dataclass(frozen=True)
class Move(Deed):
    dx: int
    dy: int


@command("drink")
@dataclass(frozen=True)
class Drink(Deed):
    pass


@command("read")
@dataclass(frozen=True)
class Read(Deed):
    pass


@command("throw")
@dataclass(frozen=True)
class Throw(Deed):
    x: int
    y: int


class Walking(System):
    @offers(Move, during=Turn)
    def ways(self, world: World, _turn: Turn) -> Iterator[Offer]:
        x, y = world.get(world.the(Hero).body, Place).at
        for dx, dy in product((-1, 0, 1), repeat=2):
            if world.the(Floor).ground[x + dx, y + dy]:
                yield Offer(Move(dx, dy), text("do.move" if dx or dy else "do.wait"))

    @on(Move)
    def walk(self, world: World, move: Move) -> None:
        hero = world.the(Hero).body
        x, y = world.get(hero, Place).at
        there = Place((x + move.dx, y + move.dy))
        if (other := fighter_at(world, there.at)) is None:
            things = world.having(there)
            world.set(hero, there)
            for thing in things:
                self.take(world, thing)
        elif other != hero:
            strike(world, hero, other)

    def take(self, world: World, thing: Entity) -> None:
        hero, kind = world.the(Hero), world.get(thing, Kind).name
        body = world.get(hero.body, Fighter)
        world.tell(text(f"found.{kind}"), "gain")
        world.despawn(thing)
        match kind:
            case "potion":
                world.set(ROOT, replace(hero, potions=hero.potions + 1))
            case "scroll":
                world.set(ROOT, replace(hero, scrolls=hero.scrolls + 1))
            case "whetstone":
                world.set(hero.body, replace(body, damage=body.damage + 2))
            case "mail":
                world.set(hero.body, replace(body, armour=body.armour + 1))
            case "stairs":
                world.set(hero.body, replace(body, health=body.health + 6, most_health=body.most_health + 6))
                world.emit(Descended(world.the(Floor).depth + 1))
            case "ember":
                world.end("won")


class Supplies(System):
    @offers(Drink, during=Turn)
    def potion(self, world: World, _turn: Turn) -> Iterator[Offer]:
        left = world.the(Hero).potions
        yield Offer(Drink(), text("do.drink", n=left), barred=None if left else text("no.potion"))

    @on(Drink)
    def drink(self, world: World, _drink: Drink) -> None:
        hero = world.the(Hero)
        body = world.get(hero.body, Fighter)
        world.set(ROOT, replace(hero, potions=hero.potions - 1))
        world.set(hero.body, replace(body, health=body.most_health))
        world.tell(text("hero.drinks"), "gain")

    @offers(Read, during=Turn)
    def scroll(self, world: World, _turn: Turn) -> Iterator[Offer]:
        left = world.the(Hero).scrolls
        barred = text("no.scroll") if not left else None if foes_in_sight(world) else text("no.foe")
        yield Offer(Read(), text("do.read", n=left), barred=barred)

    @on(Read)
    def read(self, world: World, _read: Read) -> None:
        world.set(ROOT, replace(world.the(Hero), scrolls=world.the(Hero).scrolls - 1))
        for foe in foes_in_sight(world):
            amount = world.throw(Dice((6, 6, 6)), "fire", text("roll.damage"))
            world.tell(text("foe.burns", foe=name_of(world, foe)))
            world.emit(Wounded(foe, amount))


class Throwing(System):
    @offers(Throw, during=Turn)
    def targets(self, world: World, _turn: Turn) -> Iterator[Offer]:
        for foe in foes_in_sight(world):
            odds = partial(blow, world, world.the(Hero).body, foe)
            yield Offer(Throw(*world.get(foe, Place).at), text("do.throw"), odds=odds)

    @on(Throw)
    def throw(self, world: World, throw: Throw) -> None:
        if foe := fighter_at(world, (throw.x, throw.y)):
            is_hit = world.roll(blow(world, world.the(Hero).body, foe))
            world.tell(text("hero.hits" if is_hit else "hero.misses", foe=name_of(world, foe)))
            if is_hit:
                world.emit(Wounded(foe, 1))


class Time(System):
    @on(Deed)
    def pass_turn(self, world: World, _deed: Deed) -> None:
        world.push(MonstersAct())
