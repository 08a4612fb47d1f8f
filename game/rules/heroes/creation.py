"""Making heroes: by the rules from the seed's candidates, or as a pack has written them."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Bounds, Dice, Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.core.components import Done, Opening
from game.rules.core.dice import D6, rp_dice
from game.rules.core.naming import name_of
from game.rules.core.seats import heroes_of, next_to_get_a_hero, seat_name
from game.rules.core.units import HALVES, QUALITIES, Quality, printed
from game.rules.heroes.candidates import deal_candidates, without_lowest
from game.rules.heroes.components import (
    Candidates,
    Experience,
    Hero,
    Learning,
    Mustering,
    Party,
    RiskPoints,
    Scores,
    Seat,
)
from game.rules.heroes.content import MOST_HEROES, HeroClass, WrittenHero, WrittenParty
from game.rules.heroes.events import Enlisted
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import HIGHEST_SCORE, modifier, quality_name
from game.rules.items.components import Backpack, Gear, Purse
from game.rules.items.inventory import add_item
from game.rules.land.content import campaign_of
from game.rules.magic.components import Spellbook
from game.rules.magic.spell_uses import learn

LONGEST_NAME = 16
ORDINARY_SCORE = 10
STARTING_COINS = Dice((6, 6, 6, 6), lambda faces: 10 * without_lowest(faces))


@command("enlist")
@frozen
class Enlist:
    """Make a hero of a candidate. With no `name`, the candidate keeps their own."""

    candidate: int
    hero_class: str
    name: str = ""


@command("take_ready_party")
@frozen
class TakeReadyParty:
    party: str


def make_hero(world: World, hero: Hero, scores: dict[Quality, int], stream: str) -> Entity:
    """Add a hero to the party, and roll what follows the choice of a class: quality bonuses, RP and coins."""
    kind = world.content[HeroClass][hero.hero_class]
    entity = _join(world, hero, scores)
    name = name_of(world, entity)
    if kind.quality_bonus:
        die = Dice((len(kind.quality_bonus),), lambda faces: kind.quality_bonus[faces[0] - 1])
        raised = {}
        for quality in QUALITIES:
            about = text("roll.quality_bonus", hero=name, quality=quality_name(quality))
            bonus = world.throw(die, "bonus", about, actor=entity, stream=stream)
            raised[str(quality)] = min(scores[quality] + bonus, HIGHEST_SCORE)
        world.set(entity, Scores(**raised))
    points = _roll_rp(world, entity, stream)
    coins = world.throw(STARTING_COINS, "coins", text("roll.coins", hero=name), actor=entity, stream=stream)
    world.set(entity, RiskPoints(points, points), Purse(coins))
    world.tell(text("news.enlisted", hero=name, kind=Text(kind.name), rp=printed(points), coins=coins), "gain")
    if kind.first_spell:
        world.push(Learning(entity, kind.first_spell))
    return entity


def enlist(world: World, order: Enlist) -> Entity:
    candidate = deal_candidates(world.content, world.seed)[order.candidate]
    world.set(ROOT, Candidates(tuple(left for left in world.the(Candidates).left if left != order.candidate)))
    hero = Hero(order.hero_class, order.name or candidate.name, is_typed=bool(order.name))
    entity = make_hero(world, hero, candidate.scores, f"candidate {order.candidate}")
    world.emit(Enlisted(entity, order.candidate))
    return entity


def add_written_hero(world: World, written: WrittenHero) -> Entity:
    kind = world.content[HeroClass][written.class_]
    scores = dict.fromkeys(QUALITIES, ORDINARY_SCORE) | written.qualities
    hero = _join(world, Hero(written.class_, written.name or kind.name), scores)
    points = written.rp
    if not points:
        about = text("roll.level", hero=name_of(world, hero))
        points = _roll_rp(world, hero, "rp")
        points += HALVES * sum(world.throw(D6, "level", about, actor=hero) for _ in range(written.level))
    xp = max((level.xp for level in kind.levels[: written.level]), default=0)
    world.set(hero, RiskPoints(points, points), Experience(xp, written.level), Purse(written.coins))
    for item, count in [*((item, 1) for item in written.items), *written.supplies.items()]:
        add_item(world, hero, item, count)
    for spell in written.spells:
        learn(world, hero, spell)
    world.emit(Enlisted(hero, None))
    return hero


def add_written_party(world: World, party: str) -> None:
    for written in world.content[WrittenParty][party].heroes:
        add_written_hero(world, written)


def can_recruit(world: World) -> bool:
    return len(world.the(Party).heroes) < MOST_HEROES and bool(world.the(Candidates).left)


def _join(world: World, hero: Hero, scores: dict[Quality, int]) -> Entity:
    qualities = Scores(*(scores[quality] for quality in QUALITIES))
    entity = world.spawn(
        hero, qualities, Seat(next_to_get_a_hero(world)), Experience(), Spellbook(), Backpack(), Gear()
    )
    party = world.the(Party)
    world.set(ROOT, replace(party, heroes=(*party.heroes, entity), leader=party.leader or entity))
    world.mark("party", str(len(party.heroes) + 1))
    return entity


def _roll_rp(world: World, hero: Entity, stream: str) -> int:
    """Roll starting RP: the class's range plus the constitution modifier, and at least 1."""
    about = text("roll.rp", hero=name_of(world, hero))
    rolled = world.throw(rp_dice(class_of(world, hero).rp), "rp", about, actor=hero, stream=stream, scale=HALVES)
    return max(rolled + HALVES * modifier(world, hero, "constitution"), HALVES)


class MusterSystem(System):
    """Makes heroes of the seed's eight candidates, with no rerolling. Those not taken wait at the inns."""

    @offers(Enlist, during=Mustering)
    def offer_enlist(self, world: World, _prompt: Mustering) -> Iterator[Offer]:
        if not can_recruit(world):
            return
        dealt = deal_candidates(world.content, world.seed)
        for number in world.the(Candidates).left:
            menu = (Text(dealt[number].name),)
            for name, kind in world.content[HeroClass].items():
                needs = text("barred.main_qualities", qualities=[quality_name(quality) for quality in kind.main])
                barred = None if name in dealt[number].classes else needs
                free = {"name": Bounds(0, LONGEST_NAME)}
                yield Offer(Enlist(number, name), Text(kind.name), menu, Text(kind.about), barred=barred, free=free)

    @on(Enlist)
    def enlist(self, world: World, order: Enlist) -> None:
        enlist(world, order)

    @offers(TakeReadyParty, during=Mustering)
    def offer_ready_party(self, world: World, _prompt: Mustering) -> Iterator[Offer]:
        if not world.the(Party).heroes:
            yield Offer(TakeReadyParty(campaign_of(world.content).party), Text("do.take_ready_party"))

    @on(TakeReadyParty)
    def take_ready_party(self, world: World, order: TakeReadyParty) -> None:
        add_written_party(world, order.party)
        world.finish(Mustering)

    @offers(Done, during=Mustering)
    def offer_done(self, world: World, _prompt: Mustering) -> Iterator[Offer]:
        if world.the(Party).heroes:
            seat = next_to_get_a_hero(world)
            is_left_out = world.nearest(Opening) and can_recruit(world) and not heroes_of(world, seat)
            barred = text("barred.no_hero_yet", seat=seat_name(seat)) if is_left_out else None
            yield Offer(Done(), Text("do.enough_heroes"), barred=barred)
