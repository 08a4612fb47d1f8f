"""Bands of hazards: their aggression, their RP, and the start of a meeting or a battle with them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from engine import ROOT, Dice, Entity, Text, World, text
from engine.scenes.interpreter import Branch, Scene
from game.rules.castle.components import At, Inside
from game.rules.castle.plan_queries import room_at, walkable
from game.rules.combat.closed_cards import are_cards_open
from game.rules.combat.components import Band, Battle, Branches, FallingBack, Hazard, Meeting, Unfinished
from game.rules.combat.content import Card
from game.rules.combat.events import BattleBegan
from game.rules.core.components import TypedName
from game.rules.core.dice import D6
from game.rules.core.figures import figure
from game.rules.core.location import is_outdoors
from game.rules.core.naming import band_listing, card_in_band, give_guise, name_of
from game.rules.core.units import ASLEEP, HALVES, HOSTILE
from game.rules.heroes.components import Companions, RiskPoints
from game.rules.heroes.party import living
from game.rules.items.inventory import owned
from game.rules.land.components import Repeat, Whereabouts
from game.rules.story.components import Named
from game.rules.story.journal import enter_in_bestiary

ABREAST = 3


def manner_name(aggression: int) -> Text:
    return Text(f"manner.{aggression}")


def aggression_of(world: World, entity: Entity) -> int:
    """Return a band's aggression: a d6, rolled once, unless the scene has fixed it."""
    band = world.get(entity, Band)
    if band.aggression:
        return band.aggression
    about = text("roll.aggression", band=name_of(world, entity))
    thrown = world.throw(D6, "aggression", about, stream=f"aggression {band.key}")
    aggression = min(max(figure(world, "aggression", thrown), ASLEEP), HOSTILE)
    world.set(entity, replace(band, aggression=aggression))
    return aggression


def make_members(world: World, entity: Entity, cards: Sequence[tuple[str, Card]]) -> None:
    """Spawn a band's hazards, rolling each one's hit dice. They are numbered on from those that it has."""
    band = world.get(entity, Band)
    members, counts, numbers = list(band.members), Counter(name for name, _ in cards), Counter[str]()
    for earlier in (world.get(member, Hazard) for member in members):
        numbers[earlier.card] = max(numbers[earlier.card], earlier.number, 1)
    for name, card in cards:
        numbers[name] += 1
        number = numbers[name] if max(counts[name], numbers[name]) > 1 else 0
        hazard = world.spawn(
            Hazard(name, number, card.ac, card.xp, card.attacks, card.specials, card.morale, card.flight, card.kinds)
        )
        if card.name != world.content[Card][name].name:
            world.set(hazard, Named(card.name))
        give_guise(world, hazard, name, card)
        about, is_secret = text("roll.hd", hazard=name_of(world, hazard)), not are_cards_open(world)
        dice, stream = Dice((6,) * card.hd), f"hd {band.key}"
        points = world.throw(dice, "hd", about, actor=hazard, stream=stream, secret=is_secret) if card.hd else 0
        halves = HALVES * max(figure(world, "hazard_rp", points), min(points, 1))
        world.set(hazard, RiskPoints(halves, halves))
        members.append(hazard)
    world.set(entity, replace(band, members=tuple(members)))


def disband(world: World, entity: Entity) -> None:
    for member in world.get(entity, Band).members:
        world.despawn(member)
    world.despawn(entity)


def meet(world: World, band: Entity, branches: Branches, *, has_volley: bool = True) -> None:
    enter_in_bestiary(world, (card for card, _ in world.get(band, Band).cards))
    if aggression_of(world, band) == HOSTILE:
        start_battle(world, band, branches, has_volley=has_volley)
    else:
        world.push(Meeting(band, branches))


def start_battle(world: World, entity: Entity, branches: Branches, *, has_volley: bool = True) -> None:
    """Start a battle with a band. A scene must be on the agenda, for the battle's branches to go on from."""
    band = world.get(entity, Band)
    listing = name_of(world, entity) if world.has(entity, TypedName) else band_listing(world, band)
    world.tell(text("news.battle", band=listing), "heading")
    enter_in_bestiary(world, (card for card, _ in band.cards))
    if not band.members:
        cards = [(name, card_in_band(world, band, name)) for name, count in band.cards for _ in range(count)]
        make_members(world, entity, cards)
    heroes = tuple(living(world))
    animals = [item for hero in heroes for item, goods in owned(world, hero) if goods.sort == "animal" and goods.damage]
    hazards = world.get(entity, Band).members
    allies = (*world.the(Companions).entities, *(animals if is_outdoors(world) else ()))
    world.push(Battle(entity, branches, hazards, allies, heroes, has_volley, _is_narrow(world, entity)))
    world.emit(BattleBegan())


def party_spot(world: World) -> tuple[int, ...]:
    """Return numbers that change whenever the party moves, in a castle or on the road."""
    if inside := world.find(ROOT, Inside):
        return inside.plan, inside.x, inside.y
    here = world.find(ROOT, Whereabouts)
    return (here.stop,) if here else ()


def get_away_from(world: World, band: Entity, branches: Branches, *, alert: bool) -> None:
    """Break off the scene, which is there on return, and send the party back the way it came."""
    scene = world.current(Scene)[1]
    world.set(band, Unfinished(scene.passage, scene.cursor, branches, alert))
    if alert:
        world.set(band, replace(world.get(band, Band), aggression=HOSTILE, is_noticed=True))
    # The scene is closed before the party moves, as moving may open another.
    world.push(Branch(branches.fled or "" if alert else ""))
    world.push_after(world.current(Scene)[0], FallingBack(band, party_spot(world)))


def return_to(world: World, band: Entity) -> None:
    unfinished = world.get(band, Unfinished)
    world.remove(band, Unfinished)
    scene = world.push(Scene(unfinished.passage, unfinished.cursor, subject=band))
    if world.has(band, Repeat):
        world.set(scene, Repeat())
    world.tell(Text("news.still_here"))
    if unfinished.alert:
        start_battle(world, band, unfinished.branches, has_volley=False)
    else:
        meet(world, band, unfinished.branches)


def _is_narrow(world: World, band: Entity) -> bool:
    if not (inside := world.find(ROOT, Inside)):
        return False
    places = (At(inside.plan, inside.x, inside.y), world.find(band, At))
    return any(at and at.plan == inside.plan and _is_in_a_narrow_way(world, at) for at in places)


def _is_in_a_narrow_way(world: World, at: At) -> bool:
    """Return whether a tile is between rooms, and in no square of open ground that three can stand abreast in."""
    if room_at(world, at.plan, (at.x, at.y)):
        return False
    ground, reach = walkable(world, at.plan), ABREAST - 1
    corners = product(range(max(at.x - reach, 0), at.x + 1), range(max(at.y - reach, 0), at.y + 1))
    return all(ground[y : y + ABREAST, x : x + ABREAST].sum() < ABREAST**2 for x, y in corners)
