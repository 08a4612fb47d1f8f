"""Abilities by which hazards gain as the battle goes on: healing, rage, more heads, and reinforcements."""

from dataclasses import replace

from engine import Entity, System, Text, World, on, text
from engine.turns.dice import Modifier
from game.rules.combat.abilities.components import Enraged, GrownHeads, TurnOver
from game.rules.combat.abilities.content import Calls, Feeds, GrowsHeads, Rages, Regenerates
from game.rules.combat.abilities.lookup import ability_of, show_ability, spend_only_use, times_used
from game.rules.combat.components import Band, Hazard, HazardTurn
from game.rules.combat.content import Card
from game.rules.combat.events import BattleEnded, Calling, Damaging, Struck, Surprise
from game.rules.combat.fighters import amend_battle, current_battle, is_standing, standing_heroes
from game.rules.combat.hazard_turns import HazardTurnSystem
from game.rules.combat.meetings.bands import make_members
from game.rules.core.naming import card_name, counted
from game.rules.core.units import HALVES, printed
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.wounds import rp_lost
from game.rules.story.journal import enter_in_bestiary


def _regain_rp(world: World, hazard: Entity, ability: Feeds | Regenerates, halves: int) -> None:
    if halves := min(halves, rp_lost(world, hazard)):
        points = world.get(hazard, RiskPoints)
        world.set(hazard, replace(points, now=points.now + halves))
        show_ability(world, hazard, ability, rp=printed(halves))


class GrowthSystem(System):
    # The agenda is a stack, so what is to come after the blows goes on before them.
    before = (HazardTurnSystem,)

    @on(HazardTurn)
    def schedule_turn_over(self, world: World, turn: HazardTurn) -> None:
        if any(ability_of(world, turn.hazard, kind) for kind in (Calls, GrowsHeads, Rages, Regenerates)):
            world.push(TurnOver(turn.hazard))

    @on(TurnOver)
    def rage(self, world: World, over: TurnOver) -> None:
        hazard = over.hazard
        if (rages := ability_of(world, hazard, Rages)) and rp_lost(world, hazard) and not world.has(hazard, Enraged):
            world.set(hazard, Enraged())
            show_ability(world, hazard, rages)

    @on(Damaging)
    def add_rage_damage(self, world: World, damaging: Damaging) -> None:
        if world.has(damaging.attacker, Enraged) and (rages := ability_of(world, damaging.attacker, Rages)):
            damaging.modifiers.append(Modifier(Text("edge.rages"), HALVES * rages.rages))

    @on(TurnOver)
    def grow_heads(self, world: World, over: TurnOver) -> None:
        if not (grows := ability_of(world, over.hazard, GrowsHeads)):
            return
        hazard, grown = world.get(over.hazard, Hazard), (world.find(over.hazard, GrownHeads) or GrownHeads(0)).count
        new = min(rp_lost(world, over.hazard) // grows.every, grows.grows_heads) - grown
        if new > 0 and hazard.attacks:
            attacks = hazard.attacks + hazard.attacks[:1] * new
            world.set(over.hazard, replace(hazard, attacks=attacks), GrownHeads(grown + new))
            show_ability(world, over.hazard, grows, n=new)

    @on(TurnOver)
    def regenerate(self, world: World, over: TurnOver) -> None:
        heals = ability_of(world, over.hazard, Regenerates)
        if heals and is_standing(world, over.hazard) and times_used(world, over.hazard, heals) < heals.times:
            _regain_rp(world, over.hazard, heals, heals.regenerates)

    @on(Struck)
    def feed(self, world: World, struck: Struck) -> None:
        if (feeds := ability_of(world, struck.attacker, Feeds)) and is_standing(world, struck.attacker):
            _regain_rp(world, struck.attacker, feeds, struck.halves)

    @on(BattleEnded)
    def reset_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            if grown := world.find(fighter, GrownHeads):
                hazard = world.get(fighter, Hazard)
                world.set(fighter, replace(hazard, attacks=hazard.attacks[: -grown.count]))
            world.remove(fighter, GrownHeads, Enraged)


def call_for_help(world: World, hazard: Entity) -> None:
    """Bring in those whom a hazard calls, if their time has come."""
    calls, battle = ability_of(world, hazard, Calls), current_battle(world)
    if not calls or battle.round < calls.in_round or not standing_heroes(world):
        return
    if spend_only_use(world, hazard, calls):
        names = [counted(card_name(world, card), count) for card, count in calls.calls.items()]
        show_ability(world, hazard, calls, band=text("name.list", names=names))
        amend_battle(world, hazards=(*battle.hazards, *_spawn_called(world, battle.band, calls)))
        world.emit(Surprise())


def _spawn_called(world: World, entity: Entity, calls: Calls) -> tuple[Entity, ...]:
    band = world.get(entity, Band)
    cards = [(name, world.content[Card][name]) for name, count in calls.calls.items() for _ in range(count)]
    make_members(world, entity, [(name, replace(card, xp=0)) for name, card in cards])
    enter_in_bestiary(world, calls.calls)
    called = world.get(entity, Band).members[len(band.members) :]
    for newcomer in called:
        spend_only_use(world, newcomer, calls)
    return called


class ReinforcementSystem(System):
    """Brings in the hazards that one calls. They strike from the next round, and then stay with the band."""

    @on(TurnOver)
    def call(self, world: World, over: TurnOver) -> None:
        if not world.emit(Calling(over.hazard)).is_put_off:
            call_for_help(world, over.hazard)
