"""What hazards do in a battle: their blows and special attacks, their morale, and what their deaths are worth."""

from dataclasses import replace

from engine import Check, Entity, System, Text, World, on, text
from game.rules.combat.blows.hits import attack
from game.rules.combat.components import (
    Hazard,
    HazardBlow,
    HazardTurn,
    NerveTest,
    NerveTested,
    Out,
    PendingLuck,
    Phantom,
    SpecialsUsed,
    XpShare,
)
from game.rules.combat.content import Card, Special
from game.rules.combat.events import BattleEnded, Readying, Surprise
from game.rules.combat.fighters import (
    current_battle,
    has_room_to_strike,
    is_standing,
    standing_friends,
    standing_hazards,
    step_up_to_strike,
    targets_of,
)
from game.rules.combat.knowledge import NONE, find_out
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.events import Felled, Wounded
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.items.components import Backpack, Item
from game.rules.items.inventory import give_to_party
from game.rules.land.components import Repeat


def specials_left(world: World, hazard: Entity) -> list[tuple[int, Special]]:
    used = (world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used
    specials = enumerate(world.get(hazard, Hazard).specials)
    return [
        (index, special) for index, special in specials if special.times is None or used.count(index) < special.times
    ]


def cut_xp(world: World, hazard: Entity, share: tuple[int, int]) -> None:
    before = world.find(hazard, XpShare) or XpShare(1, 1)
    world.set(hazard, XpShare(before.parts * share[0], before.of * share[1]))


def begin_turn(world: World, hazard: Entity, target: Entity | None = None) -> None:
    if is_standing(world, hazard) and has_room_to_strike(world, hazard) and world.emit(Readying(hazard)).strikes:
        step_up_to_strike(world, hazard)
        world.push(*(HazardBlow(hazard, index, target) for index in range(len(world.get(hazard, Hazard).attacks))))
        find_out(world, hazard, "attacks")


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
        if attack(
            world, blow.hazard, target, "melee", None, world.get(blow.hazard, Hazard).attacks[blow.attack].damage
        ):
            if not world.get(blow.hazard, Hazard).specials and is_standing(world, target):
                find_out(world, blow.hazard, "specials", NONE)
            specials = specials_left(world, blow.hazard)
            world.push(*(luck for pair in specials for luck in self._try_special(world, blow.hazard, target, *pair)))

    def _try_special(
        self, world: World, hazard: Entity, target: Entity, index: int, special: Special
    ) -> list[PendingLuck]:
        victims = standing_friends(world) if special.whole_party else [target] if is_standing(world, target) else []
        if not victims:
            return []
        find_out(world, hazard, "specials")
        about = text("roll.special", harm=Text(f"harm.{special.harm}"))
        if not world.roll(Check("special", about, MAIN, special.trigger, actor=hazard, target=target)):
            return []
        world.set(hazard, SpecialsUsed((*(world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used, index)))
        world.emit(Surprise())
        return [PendingLuck(victim, special.harm, special.luck, hazard) for victim in victims]

    @on(BattleEnded)
    def recover(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, SpecialsUsed, NerveTested, XpShare)


class SpoilsSystem(System):
    """A card's XP goes to the hero who struck the last blow: half of it for a phantom's, and all for a warhorse's."""

    @on(Felled)
    def slay(self, world: World, felled: Felled) -> None:
        hazard = world.find(felled.target, Hazard)
        if hazard is None:
            return
        world.set(felled.target, Out("slain"))
        world.tell(text("news.slain", hazard=name_of(world, felled.target)), "gain")
        if world.has(current_battle(world).band, Repeat):
            return
        find_out(world, felled.target, "xp")
        share = world.find(felled.target, XpShare) or XpShare(1, 1)
        if phantom := world.find(felled.by, Phantom):
            share = replace(share, of=2 * share.of)
        earner = phantom.caster if phantom else felled.by
        heroes = [hero for hero in living(world) if hero == earner or earner in world.get(hero, Backpack).items]
        award_xp(world, heroes, hazard.xp * share.parts // share.of)
        for kind in world.content[Card][hazard.card].drops:
            give_to_party(world, kind, next(iter(heroes), None))

    @on(Felled)
    def lose_ally(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Phantom) or world.has(felled.target, Item):
            world.set(felled.target, Out("slain"))
            world.tell(text("news.dead", hero=name_of(world, felled.target)), "harm")

    @on(BattleEnded)
    def leave_dead_allies(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            if world.has(fighter, Phantom) or (world.has(fighter, Item) and world.has(fighter, Out)):
                world.despawn(fighter)


class MoraleSystem(System):
    """A hazard rolls against its morale once: when it has lost half its RP, or half of its kind are dead."""

    after = (SpoilsSystem,)

    @on(Wounded)
    def when_half_dead(self, world: World, wounded: Wounded) -> None:
        points = world.get(wounded.target, RiskPoints)
        if world.has(wounded.target, Hazard) and 2 * points.now <= points.most:
            world.push(NerveTest(wounded.target))

    @on(Felled)
    def when_half_are_dead(self, world: World, felled: Felled) -> None:
        if dead := world.find(felled.target, Hazard):
            kin = [other for other in current_battle(world).hazards if world.get(other, Hazard).card == dead.card]
            if 2 * sum(world.find(other, Out) == Out("slain") for other in kin) >= len(kin):
                world.push(*(NerveTest(other) for other in standing_hazards(world) if other in kin))

    @on(NerveTest)
    def test_nerve(self, world: World, test: NerveTest) -> None:
        hazard = test.hazard
        if world.has(hazard, NerveTested) or not is_standing(world, hazard):
            return
        world.set(hazard, NerveTested())
        find_out(world, hazard, "morale")
        morale, name = world.get(hazard, Hazard).morale, name_of(world, hazard)
        if morale and world.roll(Check("morale", text("roll.morale", hazard=name), MAIN, morale, actor=hazard)):
            world.set(hazard, Out("routed"))
            world.tell(text("news.flees", hazard=name), "gain")
