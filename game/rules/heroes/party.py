"""Who is in the party, and who leads it."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.heroes.components import Fallen, Hero, Party, Seat
from game.rules.heroes.content import HeroClass

PARTY_MENU = Text("menu.party")


@command("lead")
@frozen
class Lead:
    leader: Entity


def living(world: World) -> list[Entity]:
    """Return the heroes who have not fallen, in the party's order."""
    return [hero for hero in world.the(Party).heroes if not world.has(hero, Fallen)]


def fallen(world: World) -> list[Entity]:
    return [hero for hero in world.the(Party).heroes if world.has(hero, Fallen)]


def leader_first(world: World, first: Entity | None = None) -> list[Entity]:
    """Return the living heroes, starting with `first` or else the leader."""
    first = first or world.the(Party).leader
    return sorted(living(world), key=lambda hero: hero != first)


def class_of(world: World, hero: Entity) -> HeroClass:
    return world.content[HeroClass][world.get(hero, Hero).hero_class]


def pass_the_lead(world: World) -> None:
    heroes = leader_first(world)
    world.set(ROOT, replace(world.the(Party), leader=heroes[0] if heroes else None))


class LeaderSystem(System):
    @offers(Lead, during=Leisure)
    def offer_lead(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in leader_first(world)[1:]:
            yield Offer(Lead(hero), Text("do.lead"), (PARTY_MENU, name_of(world, hero)))

    @on(Lead)
    def change_leader(self, world: World, lead: Lead) -> None:
        world.set(ROOT, replace(world.the(Party), leader=lead.leader))
        world.tell(text("news.leads", hero=name_of(world, lead.leader)))


def first_of_each_seat(world: World) -> list[Entity]:
    """Return one living hero of each player, to stand for that player in a command about all of theirs."""
    firsts: dict[str, Entity] = {}
    for hero in living(world):
        firsts.setdefault(world.get(hero, Seat).name, hero)
    return list(firsts.values())
