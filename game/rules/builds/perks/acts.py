"""What each act of a perk does. An answer yields the things to do, and none if the act would come to nothing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from engine import Entity, System, World, answers, text
from game.rules.builds.perks import content as powers
from game.rules.builds.perks.circumstances import spot_of
from game.rules.builds.perks.targets import Use
from game.rules.combat.blows.hit_and_damage import attack_with, hit_check, melee_weapon
from game.rules.combat.blows.melee_and_missiles import let_fly, why_not_shoot
from game.rules.combat.components import Battle, Hazard, HeroTurn, NerveTest, NerveTested, Weakened, XpShare
from game.rules.combat.fighters import current_battle, is_proof, is_standing, standing_hazards, targets_of
from game.rules.combat.morale import morale_of
from game.rules.combat.spoils import cut_xp
from game.rules.core.dice import throw_rp
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.field.board.lines import is_within_a_blow, thrown
from game.rules.field.board.pieces import board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.collisions import throw_fighter
from game.rules.field.components import Moved, Stunned
from game.rules.field.surfaces import harm, lay, stun
from game.rules.heroes.components import Fallen, Hero, RiskPoints
from game.rules.heroes.levels import award_xp
from game.rules.heroes.party import living
from game.rules.heroes.qualities import change_maximum_rp
from game.rules.heroes.wounds import heal, revive, rp_lost, wound
from game.rules.items.content import bottle_kinds
from game.rules.items.inventory import worn
from game.rules.items.loot import give_to_party
from game.rules.items.money import gain_coins
from game.rules.land.components import Repeat
from game.rules.magic.spell_uses import known_spell, update_known_spell

Deeds = Iterator[Callable[[], object]]


def _hazards(world: World, use: Use) -> list[Entity]:
    return [one for one in use.targets if world.has(one, Hazard)]


def _friends(world: World, use: Use) -> list[Entity]:
    return [one for one in use.targets if not world.has(one, Hazard) and not world.has(one, Fallen)]


class HostileActSystem(System):
    @answers(powers.Harms)
    def harm(self, world: World, power: powers.Harms, use: Use) -> Deeds:
        def hurt_a_friend(friend: Entity) -> None:
            about = text("roll.ground", victim=name_of(world, friend), cause=use.name)
            halves = throw_rp(world, power.harm, "ground", about, use.case.fighter, friend)
            wound(world, friend, min(halves, world.get(friend, RiskPoints).now - 1))

        for hazard in (one for one in _hazards(world, use) if not is_proof(world, one)):
            yield partial(harm, world, hazard, power.harm, use.name, use.case.fighter)
        yield from (partial(hurt_a_friend, friend) for friend in _friends(world, use))

    @answers(powers.Lays)
    def lay(self, world: World, power: powers.Lays, use: Use) -> Deeds:
        if spots := [spot for one in use.targets if (spot := spot_of(world, one))]:
            yield partial(lay, world, spots, power.lay)

    @answers(powers.Stuns)
    def stun(self, world: World, _power: powers.Stuns, use: Use) -> Deeds:
        awake = (one for one in _hazards(world, use) if is_on_the_field(world) and not world.has(one, Stunned))
        return (partial(stun, world, hazard) for hazard in awake)

    @answers(powers.Pushes)
    def push(self, world: World, power: powers.Pushes, use: Use) -> Deeds:
        def throw(hazard: Entity) -> None:
            board = board_of(world)
            if start and (piece := board.pieces.get(hazard)):
                throw_fighter(world, hazard, thrown(board, piece, start, power.push), use.case.fighter)

        start = spot_of(world, use.case.fighter)
        for piece in (board_of(world).pieces[one] for one in _hazards(world, use) if start):
            if not (piece.is_huge or piece.tactic.is_steady):
                yield partial(throw, piece.entity)

    @answers(powers.Scares)
    def scare(self, world: World, _power: powers.Scares, use: Use) -> Deeds:
        def test(hazard: Entity) -> None:
            world.remove(hazard, NerveTested)
            world.push(NerveTest(hazard))

        return (partial(test, hazard) for hazard in _hazards(world, use) if morale_of(world, hazard))

    @answers(powers.Weakens)
    def weaken(self, world: World, power: powers.Weakens, use: Use) -> Deeds:
        def weaken(hazard: Entity) -> None:
            world.set(hazard, Weakened((world.find(hazard, Weakened) or Weakened(0)).ac_worse + power.weaken))
            world.tell(text("news.weakened", hazard=name_of(world, hazard)), "gain")

        return (partial(weaken, hazard) for hazard in _hazards(world, use))

    @answers(powers.Again)
    def act_again(self, world: World, _power: powers.Again, use: Use) -> Deeds:
        if world.has(hero := use.case.fighter, Hero) and standing_hazards(world):
            yield partial(world.remove, hero, Moved)
            yield partial(world.push, HeroTurn(hero))

    @answers(powers.Blow)
    def attack(self, world: World, power: powers.Blow, use: Use) -> Deeds:
        def strike(target: Entity) -> None:
            weapon, span = melee_weapon(world, fighter)
            check = hit_check(world, fighter, target, "melee", weapon)
            check.is_placed = True
            if is_standing(world, target):
                attack_with(world, check, span)

        fighter, hazards = use.case.fighter, _hazards(world, use)
        targets = [one for one in targets_of(world, fighter, power.blow) if one in hazards] if hazards else []
        if power.blow == "melee":
            yield from (partial(strike, one) for one in targets if _is_at_hand(world, fighter, one))
        elif world.has(fighter, Hero) and (bow := worn(world, fighter, "missile")):
            yield from (
                partial(let_fly, world, fighter, one) for one in targets if not why_not_shoot(world, fighter, bow)
            )


def _is_at_hand(world: World, fighter: Entity, hazard: Entity) -> bool:
    if not is_on_the_field(world):
        return True
    board = board_of(world)
    piece = board.pieces.get(fighter)
    return piece is not None and is_within_a_blow(board, piece, piece.at, board.pieces[hazard].at)


class KindActSystem(System):
    @answers(powers.Heals)
    def heal(self, world: World, power: powers.Heals, use: Use) -> Deeds:
        def mend(friend: Entity) -> None:
            about = text("roll.healing", hero=name_of(world, friend))
            heal(world, friend, throw_rp(world, power.heal, "healing", about, friend))

        return (partial(mend, friend) for friend in _friends(world, use) if rp_lost(world, friend) > 0)

    @answers(powers.Raises)
    def raise_up(self, world: World, power: powers.Raises, use: Use) -> Deeds:
        def get_up(hero: Entity) -> None:
            revive(world, hero)
            points = world.get(hero, RiskPoints)
            world.set(hero, replace(points, now=min(power.raise_, points.most)))

        return (partial(get_up, one) for one in use.targets if world.has(one, Fallen) and not standing_hazards(world))

    @answers(powers.MaxRp)
    def change_maximum(self, world: World, power: powers.MaxRp, use: Use) -> Deeds:
        for friend in _friends(world, use):
            yield partial(change_maximum_rp, world, friend, HALVES * power.max_rp)
            yield partial(heal, world, friend, HALVES * max(power.max_rp, 0))

    @answers(powers.Spoils)
    def pay_spoils(self, world: World, power: powers.Spoils, use: Use) -> Deeds:
        if not (foe := use.case.foe) or not world.nearest(Battle) or world.has(current_battle(world).band, Repeat):
            return
        heroes, share = living(world), world.find(foe, XpShare) or XpShare(1, 1)
        if xp := world.get(foe, Hazard).xp * power.spoils * share.parts // (100 * share.of * len(heroes)):
            yield partial(cut_xp, world, foe, (0, 1))
            yield partial(award_xp, world, heroes, xp)

    @answers(powers.GivesCoins)
    def give_coins(self, world: World, power: powers.GivesCoins, _use: Use) -> Deeds:
        yield partial(gain_coins, world, power.coins)

    @answers(powers.GivesBottles)
    def give_bottles(self, world: World, power: powers.GivesBottles, use: Use) -> Deeds:
        def brew() -> None:
            give_to_party(world, kinds[world.random("brew", len(kinds))], use.case.fighter)

        kinds = bottle_kinds(world.content)
        yield from [brew] * (power.bottles if kinds else 0)

    @answers(powers.Refunds)
    def refund(self, world: World, _power: powers.Refunds, use: Use) -> Deeds:
        hero, spell = use.case.fighter, use.case.spell
        if spell and (known := known_spell(world, hero, spell)) and known.spent:
            yield partial(update_known_spell, world, hero, replace(known, spent=known.spent - 1))
