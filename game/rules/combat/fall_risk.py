"""The chance that a hero falls in the hazards' next turn, from what the party knows of their cards.

It is the chance for the hazards as they stand, if the party's side does nothing to them first. Where its own blows
can make things worse, by waking a hazard, bursting it or clearing the front of a corridor, that has a figure too.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from engine import Entity, System, World, answers
from engine.ecs.derived import derived
from engine.packs.content import Content, of_content
from engine.values.frozen import frozen
from game.rules.combat import content as cards
from game.rules.combat.abilities.components import Asleep, Grazed, HazardShot
from game.rules.combat.abilities.content import Bursts, Grazes
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.abilities.timing import rests_in
from game.rules.combat.blows.hit_and_damage import damage_of, hit_check
from game.rules.combat.blows.luck_rolls import HARM_COSTS, WOUNDING_HARMS, luck_check, ward_of, ward_spells
from game.rules.combat.closed_cards import knows, knows_specials
from game.rules.combat.components import Battle, Hazard, HazardBlow, HazardTurn, PendingLuck, SpecialsUsed
from game.rules.combat.events import Reach, Targeting
from game.rules.combat.fighters import (
    MOST_STRIKERS_IN_A_NARROW_PLACE,
    current_battle,
    standing_friends,
    standing_hazards,
    standing_heroes,
)
from game.rules.combat.forecast.chance import chance_of_a_fall
from game.rules.combat.forecast.losses import DEATH, NO_LOSS, Losses, perhaps, spread
from game.rules.combat.forecast.model import Blow, Chance, Defender, Luck, Round, Special, Turn
from game.rules.combat.hazard_turns import special_check, specials_left
from game.rules.core.dice import MAIN, rp_dice
from game.rules.heroes.components import RiskPoints

Cause = Literal["woken", "burst", "front"]
Side = tuple[Entity, ...]


class Risk(NamedTuple):
    """The `chance` that a hero falls. `provoked` is the most that the party's own blows can raise it to, by `cause`.

    Both are lower bounds if a crowd is too large to count; `worst` is never below the truth on that account.
    """

    chance: Fraction
    provoked: Fraction | None
    cause: Cause | None
    worst: Fraction
    has_unseen_specials: bool
    is_at_least: bool


@frozen
class Forecast:
    """A question: the `Risk`, or None while it is not known. See `risk_of_a_fall`."""

    fears_the_unseen: bool = False


class RiskSystem(System):
    @answers(Forecast)
    def forecast(self, world: World, question: Forecast) -> Risk | None:
        return risk_of_a_fall(world, fears_the_unseen=question.fears_the_unseen)


class _Lineup(NamedTuple):
    """Who strikes, in order, and who bursts beforehand."""

    strikers: Side
    bursting: Side = ()


@derived
def risk_of_a_fall(world: World, *, fears_the_unseen: bool = False) -> Risk | None:
    """Return the risk, or None while the party has not seen how some hazard strikes or a blow is half played.

    With `fears_the_unseen`, a card that may hide a special attack is given the worst of those in the deck.
    """
    if not _knows_attacks(world, tuple(standing_hazards(world))):
        return None
    if is_in_mid_blow(world):
        return None
    causes, lineups = zip(*_lineups(world), strict=True)
    side = tuple(standing_friends(world)), len(standing_heroes(world))
    least, most = zip(*(_chance(world, lineup, *side, fears_the_unseen) for lineup in lineups), strict=True)
    is_unseen = any(_hides_specials(world, lineup.strikers) for lineup in lineups)
    cause = causes[least.index(max(least))]
    return Risk(least[0], max(least) if cause else None, cause, max(most), is_unseen, is_unseen or least != most)


def is_in_mid_blow(world: World) -> bool:
    return any(world.nearest(step) for step in (HazardBlow, HazardShot, PendingLuck))


@derived
def _knows_attacks(world: World, hazards: Side) -> bool:
    return all(knows(world, hazard, "attacks") for hazard in hazards)


@derived
def _hides_specials(world: World, hazards: Side) -> bool:
    return not all(knows_specials(world, hazard) for hazard in hazards)


def _lineups(world: World) -> Iterator[tuple[Cause | None, _Lineup]]:
    """Yield the hazards' turn as they stand, and then as the party's blows could change it."""
    battle = current_battle(world)
    due, number, room = next_turn_of_hazards(world, battle)
    rested, awake, bursting = _readiness(world, due, number % 2)
    yield None, _Lineup(awake[:room])
    if world.nearest(HazardTurn):
        return
    if rested != awake:
        yield "woken", _Lineup(rested[:room])
    if bursting:
        yield "burst", _Lineup(tuple(hazard for hazard in awake if hazard not in bursting)[:room], bursting)
    for slain in range(1, min(len(standing_friends(world)), len(awake) - room) + 1):
        yield "front", _Lineup(awake[slain : slain + room])


def next_turn_of_hazards(world: World, battle: Battle) -> tuple[Side, int, int]:
    """Return the hazards whose turn comes next, the number of that round, and how many have room to strike."""
    standing, ruling = standing_hazards(world), world.nearest(HazardTurn)
    room = MOST_STRIKERS_IN_A_NARROW_PLACE if battle.is_narrow else len(standing)
    waiting = {*battle.queue, *([ruling[1].hazard] if ruling else [])}
    if not battle.round or waiting.isdisjoint(battle.hazards):
        return tuple(standing), battle.round + 1, room
    due = tuple(hazard for hazard in standing if hazard in waiting)
    return due, battle.round, room - sum(striker in battle.hazards for striker in battle.strikers)


@derived
def _readiness(world: World, due: Side, round_number: int) -> tuple[Side, Side, Side]:
    """Return those who do not rest in this round, those of them who are awake, and all that are known to burst."""
    rested = tuple(hazard for hazard in due if not rests_in(world, hazard, round_number))
    bursting = (one for one in due if ability_of(world, one, Bursts) and knows(world, one, "abilities", "bursts"))
    return rested, tuple(hazard for hazard in rested if not world.has(hazard, Asleep)), tuple(bursting)


@derived
def _chance(world: World, lineup: _Lineup, friends: Side, heroes: int, fears_the_unseen: bool) -> Chance:
    if not heroes:
        return Chance(Fraction(0), Fraction(0))
    turns = [_shards(world, hazard, friends) for hazard in lineup.bursting]
    turns += [_turn(world, hazard, friends, fears_the_unseen) for hazard in lineup.strikers]
    defenders = tuple(defender_of(world, friend) for friend in friends)
    return chance_of_a_fall(Round(heroes, defenders, tuple(turn for turn in turns if turn.blows)))


@derived
def defender_of(world: World, friend: Entity) -> Defender:
    points, grazed = world.get(friend, RiskPoints), world.find(friend, Grazed) or Grazed(0)
    wards = tuple((spell, uses) for spell, (_, uses) in ward_spells(world, friend).items())
    return Defender(points.now, max(points.most, points.now), grazed.hits, wards)


@derived
def _turn(world: World, hazard: Entity, friends: Side, fears_the_unseen: bool) -> Turn:
    attacks, specials, uses = world.get(hazard, Hazard).attacks, [], list[int | None]()
    if knows_specials(world, hazard):
        used = (world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used
        for index, special in specials_left(world, hazard):
            specials.append(special_in_numbers(world, special, friends, hazard))
            left = special.times and special.times - used.count(index)
            uses.append(left if left and left < len(attacks) else None)
    elif fears_the_unseen:
        specials = [special_in_numbers(world, special, friends, None) for special in worst_specials(world.content)]
        uses = [None] * len(specials)
    spans = [attack.damage for attack in attacks]
    blows = {span: _blow(world, hazard, "melee", span, friends, tuple(specials)) for span in dict.fromkeys(spans)}
    return Turn(tuple(blows[span] for span in spans if blows[span].targets), tuple(uses))


@derived
def _shards(world: World, hazard: Entity, friends: Side) -> Turn:
    bursts = ability_of(world, hazard, Bursts)
    assert bursts
    shard = _blow(world, hazard, "missile", bursts.bursts, friends, ())
    return Turn((shard,) * bursts.shards if shard.targets else (), ())


def _blow(
    world: World, hazard: Entity, reach: Reach, span: tuple[int, int], friends: Side, specials: tuple[Special, ...]
) -> Blow:
    targets = world.emit(Targeting(hazard, reach, list(friends))).targets
    grazes = ability_of(world, hazard, Grazes)
    hits, damage = zip(*(_hit(world, hazard, reach, span, friend) for friend in friends), strict=True)
    aimed_at = tuple(at for at, friend in enumerate(friends) if friend in targets)
    return _interned(Blow(aimed_at, hits, damage, grazes.grazes if grazes else 1, specials))


@derived
def _hit(world: World, hazard: Entity, reach: Reach, span: tuple[int, int], friend: Entity) -> tuple[Fraction, Losses]:
    dice = rp_dice(span, damage_of(world, hazard, friend, None, span).bonus)
    return world.prepare(hit_check(world, hazard, friend, reach)).chance, spread(dice.totals)


@lru_cache(maxsize=64)
def _interned(blow: Blow) -> Blow:
    """Return one object for equal blows, which then compare at once."""
    return blow


@derived
def special_in_numbers(world: World, special: cards.Special, friends: Side, hazard: Entity | None) -> Special:
    """Return a special attack as numbers. With no `hazard` its harm is unknown, so no ward is counted."""
    harm = spread(rp_dice(HARM_COSTS).totals) if special.harm in WOUNDING_HARMS else DEATH
    lucks = []
    for friend in friends:
        trigger = special_check(special, hazard, friend)
        goes_off = (world.prepare(trigger) if hazard else trigger).chance
        cost = perhaps(1 - world.prepare(luck_check(world, friend, special.luck, special.harm)).chance, harm)
        saved_by = hazard and ward_of(world, friend, special.harm, hazard, is_real=False)
        spell = next((spell for spell, (name, _) in ward_spells(world, friend).items() if name == saved_by), None)
        lucks.append(Luck(goes_off, NO_LOSS if saved_by and not spell else cost, spell))
    return Special(special.whole_party and hazard is not None, tuple(lucks))


@of_content
def worst_specials(content: Content) -> list[cards.Special]:
    """Return the deck's likeliest special attack that wounds, and its likeliest that kills."""
    deck = [special for card in content[cards.Card].values() for special in card.specials]
    deck.sort(key=lambda special: sum(total >= special.trigger for total in MAIN.totals) * (special.luck - 1))
    return list({special.harm in WOUNDING_HARMS: special for special in deck}.values())
