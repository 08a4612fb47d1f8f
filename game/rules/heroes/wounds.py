"""Wounds and healing, a hero's death and burial, and losing the game with the last hero."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.combat.components import Battle, Out
from game.rules.combat.events import Surprise
from game.rules.core.components import Defeat, Leisure
from game.rules.core.naming import name_of
from game.rules.core.units import Fate, printed
from game.rules.heroes.components import Fallen, Party, RiskPoints
from game.rules.heroes.events import Felled, Wounded
from game.rules.heroes.levels import take_earned_levels
from game.rules.heroes.party import PARTY_MENU, fallen, leader_first, living, pass_the_lead
from game.rules.items.components import Backpack, Purse
from game.rules.items.inventory import goods_of, hand_over, why_no_room
from game.rules.items.money import share_out
from game.rules.land.content import campaign_of


@command("bury")
@frozen
class Bury:
    fallen: Entity


def rp_lost(world: World, fighter: Entity) -> int:
    """Return how far a fighter is below maximum RP, in halves."""
    points = world.get(fighter, RiskPoints)
    return points.most - points.now


def wound(world: World, target: Entity, halves: int, by: Entity | None = None) -> None:
    """Take RP away, and fell the target with its last."""
    points = world.get(target, RiskPoints)
    if halves <= 0 or points.now == 0:
        return
    world.set(target, replace(points, now=max(points.now - halves, 0)))
    if target in world.the(Party).heroes:
        left = printed(max(points.now - halves, 0))
        world.tell(text("news.wounded", hero=name_of(world, target), rp=printed(halves), left=left), "harm")
    if halves >= points.now:
        fell(world, target, "dead", by)
    else:
        world.emit(Wounded(target, halves, by))


def fell(world: World, target: Entity, fate: Fate, by: Entity | None = None, *, is_outright: bool = False) -> None:
    world.set(target, replace(world.get(target, RiskPoints), now=0))
    world.emit(Felled(target, fate, by, is_outright))


def heal(world: World, hero: Entity, halves: int | None = None) -> None:
    """Restore so many halves of RP, or all if no amount is given. Healing stops at maximum RP."""
    points = world.get(hero, RiskPoints)
    now = points.most if halves is None else min(points.now + halves, points.most)
    if now > points.now:
        world.set(hero, replace(points, now=now))
        news = text("news.healed", hero=name_of(world, hero), rp=printed(now - points.now), now=printed(now))
        world.tell(news, "gain")


def revive(world: World, hero: Entity) -> None:
    """Bring a fallen hero back with full RP."""
    most = world.get(hero, RiskPoints).most
    world.remove(hero, Fallen)
    world.set(hero, RiskPoints(most, most))
    world.tell(text("news.revived", hero=name_of(world, hero)), "gain")
    if not world.nearest(Battle):
        take_earned_levels(world, [hero])


def lose_the_game(world: World) -> None:
    world.unwind(None)
    world.push(Scene(campaign_of(world.content).lost), Defeat())


class FallingSystem(System):
    """A fallen hero's coins and lead pass to the living. The body stays with the party until it is buried."""

    @on(Felled)
    def fall(self, world: World, felled: Felled) -> None:
        hero = felled.target
        if hero not in world.the(Party).heroes:
            return
        world.emit(Surprise())
        battle = world.nearest(Battle)
        if battle and battle[1].branches.captured and felled.by and not felled.is_outright:
            world.set(hero, Out("captured"))
            world.tell(text("news.captured", hero=name_of(world, hero)), "harm")
            return
        world.set(hero, Fallen(felled.fate))
        world.tell(text(f"news.{felled.fate}", hero=name_of(world, hero)), "harm")
        pass_the_lead(world)
        if living(world):
            share_out(world, world.get(hero, Purse))
            world.set(hero, Purse())
        elif not battle:
            lose_the_game(world)

    @on(Defeat)
    def lose(self, world: World, _defeat: Defeat) -> None:
        world.end("lost")

    @offers(Bury, during=Leisure)
    def offer_bury(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in fallen(world):
            name = name_of(world, hero)
            yield Offer(Bury(hero), Text("do.bury"), (PARTY_MENU, name), warning=text("warning.bury", hero=name))

    @on(Bury)
    def bury(self, world: World, burial: Bury) -> None:
        world.tell(text("news.buried", hero=name_of(world, burial.fallen)))
        for item in world.get(burial.fallen, Backpack).items:
            goods = goods_of(world, item)
            heirs = [hero for hero in leader_first(world) if not why_no_room(world, hero, goods)]
            if heirs and "bound" not in goods.tags:
                hand_over(world, item, burial.fallen, heirs[0])
            else:
                world.tell(text("news.left_at_grave", item=name_of(world, item)))
                world.despawn(item)
        world.despawn(burial.fallen)
        party = world.the(Party)
        world.set(ROOT, replace(party, buried=party.buried + 1))
