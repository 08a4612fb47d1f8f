"""A hazard's turn in a battle: its blows, their targets, and its special attacks."""

from engine import Check, Entity, System, Text, World, on, text
from game.rules.combat.blows.hit_and_damage import attack
from game.rules.combat.closed_cards import NONE, learn_fact
from game.rules.combat.components import Hazard, HazardBlow, HazardTurn, NerveTested, PendingLuck, SpecialsUsed, XpShare
from game.rules.combat.content import Special
from game.rules.combat.events import BattleEnded, Readying, Surprise
from game.rules.combat.fighters import has_room_to_strike, is_standing, standing_friends, step_up_to_strike, targets_of
from game.rules.core.dice import MAIN


def specials_left(world: World, hazard: Entity) -> list[tuple[int, Special]]:
    used = (world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used
    specials = enumerate(world.get(hazard, Hazard).specials)
    return [
        (index, special) for index, special in specials if special.times is None or used.count(index) < special.times
    ]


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
        targets = targets_of(world, blow.hazard, "melee")
        if not targets or not is_standing(world, blow.hazard):
            return
        target = blow.target if blow.target and blow.target in targets else targets[world.random("lot", len(targets))]
        hazard = world.get(blow.hazard, Hazard)
        if attack(world, blow.hazard, target, "melee", None, hazard.attacks[blow.attack].damage):
            if not hazard.specials and is_standing(world, target):
                learn_fact(world, blow.hazard, "specials", NONE)
            specials = specials_left(world, blow.hazard)
            world.push(*(luck for pair in specials for luck in self._try_special(world, blow.hazard, target, *pair)))

    def _try_special(
        self, world: World, hazard: Entity, target: Entity, index: int, special: Special
    ) -> list[PendingLuck]:
        victims = standing_friends(world) if special.whole_party else [target] if is_standing(world, target) else []
        if not victims:
            return []
        learn_fact(world, hazard, "specials")
        about = text("roll.special", harm=Text(f"harm.{special.harm}"))
        if not world.roll(Check("special", about, MAIN, special.trigger, actor=hazard, target=target)):
            return []
        world.set(hazard, SpecialsUsed((*(world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used, index)))
        world.emit(Surprise())
        return [PendingLuck(victim, special.harm, special.luck, hazard) for victim in victims]

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, SpecialsUsed, NerveTested, XpShare)
