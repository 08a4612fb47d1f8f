"""A hazard's turn in a battle: its blows, their targets, and its special attacks."""

from engine import Check, Entity, System, Text, World, on, text
from game.rules.combat.blows.hit_and_damage import attack
from game.rules.combat.closed_cards import NONE, learn_fact
from game.rules.combat.components import Hazard, HazardBlow, HazardTurn, NerveTested, PendingLuck, SpecialsUsed, XpShare
from game.rules.combat.content import Special
from game.rules.combat.events import Aiming, BattleEnded, Readying, Surprise
from game.rules.combat.fighters import has_room_to_strike, is_standing, standing_friends, step_up_to_strike, targets_of
from game.rules.core.dice import MAIN


def specials_left(world: World, hazard: Entity) -> list[tuple[int, Special]]:
    used = (world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used
    specials = enumerate(world.get(hazard, Hazard).specials)
    return [
        (index, special) for index, special in specials if special.times is None or used.count(index) < special.times
    ]


def special_check(special: Special, hazard: Entity | None, target: Entity | None) -> Check:
    about = text("roll.special", harm=Text(f"harm.{special.harm}"))
    return Check("special", about, MAIN, special.trigger, actor=hazard, target=target)


def goes_off(world: World, hazard: Entity, index: int, target: Entity | None) -> bool:
    """Roll for a special attack, and spend a use of it if it goes off."""
    special = world.get(hazard, Hazard).specials[index]
    learn_fact(world, hazard, "specials")
    if not world.roll(special_check(special, hazard, target)):
        return False
    world.set(hazard, SpecialsUsed((*(world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used, index)))
    world.emit(Surprise())
    return True


def begin_turn(world: World, hazard: Entity, target: Entity | None = None) -> None:
    if is_standing(world, hazard) and has_room_to_strike(world, hazard) and world.emit(Readying(hazard)).strikes:
        step_up_to_strike(world, hazard)
        world.push(*(HazardBlow(hazard, index, target) for index in range(len(world.get(hazard, Hazard).attacks))))
        learn_fact(world, hazard, "attacks")


class HazardTurnSystem(System):
    """A target is drawn by lot before each blow. After a hit the GM rolls for each special attack."""

    @on(HazardTurn)
    def take_turn(self, world: World, turn: HazardTurn) -> None:
        begin_turn(world, turn.hazard)

    @on(HazardBlow)
    def strike(self, world: World, blow: HazardBlow) -> None:
        if not is_standing(world, blow.hazard):
            return
        hazard, foes = world.get(blow.hazard, Hazard), targets_of(world, blow.hazard, "melee")
        damage, specials = hazard.attacks[blow.attack].damage, specials_left(world, blow.hazard)
        aiming = world.emit(Aiming(blow.hazard, blow.attack, "melee", damage, foes, specials))
        if not (targets := aiming.targets):
            return
        target = blow.target if blow.target and blow.target in targets else targets[world.random("lot", len(targets))]
        if attack(world, blow.hazard, target, aiming.reach, None, aiming.damage):
            if not hazard.specials and is_standing(world, target):
                learn_fact(world, blow.hazard, "specials", NONE)
            lucks = (luck for pair in aiming.specials for luck in self._try_special(world, blow.hazard, target, *pair))
            world.push(*lucks)

    def _try_special(
        self, world: World, hazard: Entity, target: Entity, index: int, special: Special
    ) -> list[PendingLuck]:
        victims = standing_friends(world) if special.whole_party else [target] if is_standing(world, target) else []
        if not victims:
            return []
        if not goes_off(world, hazard, index, target):
            return []
        return [PendingLuck(victim, special.harm, special.luck, hazard) for victim in victims]

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, SpecialsUsed, NerveTested, XpShare)
