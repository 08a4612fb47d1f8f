"""Lets standing powers amend the proposals of the rules, each under the name of its trait."""

from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from engine import ROOT, Check, Dice, System, World, on, text
from engine.turns.dice import Modifier
from game.rules.builds.components import Stakes
from game.rules.builds.perks import content as powers
from game.rules.builds.perks.circumstances import Case, holds
from game.rules.builds.perks.content import Kept, Standing
from game.rules.builds.perks.holding import Held, powers_for
from game.rules.combat.components import Hazard
from game.rules.combat.driving_off import TURNING_NEED
from game.rules.combat.events import Damaging, HitCheck, Initiative, LuckCheck, Turning, Warding, Wavering
from game.rules.core.figures import Figuring
from game.rules.field.events import Adapting
from game.rules.items.content import Goods

P = TypeVar("P", bound=Standing)
LEAST_PACE = 2
"""So that a hero in plate can still take a step."""
EVERYBODY = ROOT
"""Stands for the fighter in a case that is about the whole party, such as a hazard's morale."""


def in_force(world: World, kind: type[P], case: Case) -> list[tuple[Held, P]]:
    """Return the powers of this kind whose circumstances hold. For `EVERYBODY`, each is asked about its own holder."""
    if not world.has(ROOT, Stakes):
        return []
    is_for_all = case.fighter == EVERYBODY
    found = powers_for(world, None if is_for_all else case.fighter).get(kind, ())
    return [
        (held, cast(P, power))
        for held, power in found
        if holds(world, held, case._replace(fighter=held.holder) if is_for_all else case)
    ]


@cache
def thrown_twice(dice: Dice, kept: Kept) -> Dice:
    """Return these dice twice over, read as the higher or the lower.

    >>> thrown_twice(Dice((6,)), "best").read((2, 5))
    5
    """

    def read(faces: tuple[int, ...]) -> int | None:
        first, second = dice.read(faces[: len(dice.sides)]), dice.read(faces[len(dice.sides) :])
        return None if first is None or second is None else (max if kept == "best" else min)(first, second)

    return Dice(dice.sides * 2, read)


def _amend(check: Check, bonuses: list[tuple[Held, Any]], twices: list[tuple[Held, Any]]) -> None:
    """Add bonuses and second throws, each given by purpose. Throws for the better and for the worse cancel."""
    for held, amounts in bonuses:
        check.add(held.name, amounts.get(check.purpose, 0))
    kept = {by_purpose[check.purpose]: held for held, by_purpose in twices if check.purpose in by_purpose}
    if len(kept) == 1:
        ((which, held),) = kept.items()
        check.dice = thrown_twice(check.dice, which)
        check.modifiers.append(Modifier(text(f"edge.twice_{which}", reason=held.name), 0))


class RollPerkSystem(System):
    """Amends rolls and damage. Its wards come first, as they never run out."""

    before = ("base.Ward",)

    @on(Check)
    def amend_roll(self, world: World, check: Check) -> None:
        if not (check.actor and world.has(ROOT, Stakes)) or check.on is not None:
            return
        reach, weapon = (check.reach, check.weapon) if isinstance(check, HitCheck) else (None, None)
        if world.has(check.actor, Hazard):
            is_at_the_party = check.target is not None and not world.has(check.target, Hazard)
            if is_at_the_party or (check.target is None and check.purpose in ("morale", "special", "luck")):
                case = Case(check.target if check.target and is_at_the_party else EVERYBODY, check.actor, reach)
                bonuses = [(held, one.foes) for held, one in in_force(world, powers.Foes, case)]
                _amend(
                    check, bonuses, [(held, one.foes_twice) for held, one in in_force(world, powers.FoesTwice, case)]
                )
        else:
            # A forecast of luck does not say whom it is against, so neither does the roll.
            foe = check.target if world.has(check.target, Hazard) and not isinstance(check, LuckCheck) else None
            case = Case(check.actor, foe, reach, weapon, check.harm if isinstance(check, LuckCheck) else None)
            own = [(held, one.bonus) for held, one in in_force(world, powers.Bonus, case)]
            _amend(check, own, [(held, one.twice) for held, one in in_force(world, powers.Twice, case)])

    @on(Damaging)
    def amend_damage(self, world: World, damaging: Damaging) -> None:
        attacker, weapon = damaging.attacker, damaging.weapon
        if world.has(attacker, Hazard):
            found = in_force(world, powers.FoesDamage, Case(damaging.target, attacker)) if damaging.target else []
            added = [Modifier(held.name, one.foes_damage) for held, one in found]
        else:
            reach = "missile" if weapon and world.content[Goods][weapon].ammunition else "melee"
            case = Case(attacker, damaging.target or damaging.aimed_at, reach, weapon)
            added = [Modifier(held.name, one.damage) for held, one in in_force(world, powers.Damage, case)]
        damaging.modifiers += added
        damaging.reasons += [modifier.reason for modifier in added]

    @on(Warding)
    def ward(self, world: World, warding: Warding) -> None:
        if not (warding.saved_by or world.has(warding.victim, Hazard)):
            wards = in_force(world, powers.Wards, Case(warding.victim, harm=warding.harm))
            warding.saved_by = next((held.name for held, one in wards if warding.harm in one.ward), None)


class RulePerkSystem(System):
    @on(Figuring)
    def change_figure(self, world: World, figuring: Figuring) -> None:
        if world.has(figuring.whose, Hazard):
            return
        case, name = Case(figuring.whose or EVERYBODY), figuring.name
        for _, share in in_force(world, powers.Percent, case):
            figuring.value = figuring.value * share.percent.get(name, 100) // 100
        figuring.value += sum(one.plus.get(name, 0) for _, one in in_force(world, powers.Plus, case))

    @on(Initiative)
    def strike_first(self, world: World, initiative: Initiative) -> None:
        sides: dict[str, Held] = {one.first: held for held, one in in_force(world, powers.First, Case(EVERYBODY))}
        if sides and initiative.party_first is None:
            side = "party" if "party" in sides else "hazards"
            initiative.party_first = side == "party"
            world.tell(text(f"news.{side}_first_by", reason=sides[side].name))

    @on(Turning)
    def allow_turning(self, world: World, turning: Turning) -> None:
        able = [] if turning.is_able else in_force(world, powers.Turns, Case(turning.hero, turning.hazard))
        if able:
            held, power = min(able, key=lambda pair: pair[1].turns)
            turning.is_able = True
            turning.modifiers.append(Modifier(held.name, TURNING_NEED - power.turns))

    @on(Wavering)
    def daunt(self, world: World, wavering: Wavering) -> None:
        if wavering.morale is None:
            found = in_force(world, powers.Daunts, Case(EVERYBODY, wavering.hazard))
            wavering.morale = min((one.daunts for _, one in found), default=None)

    @on(Adapting)
    def adapt(self, world: World, adapting: Adapting) -> None:
        if not world.has(ROOT, Stakes) or world.has(adapting.fighter, Hazard):
            return
        # The board is made of tactics, so circumstances, which look at the board, are not asked.
        found, tactic = powers_for(world, adapting.fighter), adapting.tactic
        for _, power in (pair for kind in found if issubclass(kind, powers.OfTactics) for pair in found[kind]):
            match power:
                case powers.Pace(pace):
                    tactic = replace(tactic, pace=max(tactic.pace + pace, LEAST_PACE))
                case powers.Knacks(knacks):
                    tactic = replace(tactic, **cast(dict[str, Any], dict.fromkeys(knacks, True)))
                case powers.Ignores(surfaces):
                    tactic = replace(tactic, ignores=(*tactic.ignores, *surfaces))
                case powers.ShovesFrom(tiles):
                    tactic = replace(tactic, shoves_from=max(tactic.shoves_from, tiles))
        adapting.tactic = tactic
