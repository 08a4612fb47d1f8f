"""The beasts that perks call and tame. They are companions that grow with the party's seals."""

from functools import partial

from engine import ROOT, System, Text, World, answers, on, text
from game.rules.builds.components import Beast
from game.rules.builds.perks.acts import Deeds
from game.rules.builds.perks.circumstances import beasts_of
from game.rules.builds.perks.content import CallsABeast, SetsOn, Tames
from game.rules.builds.perks.targets import Use
from game.rules.combat.components import AllyTurn, Hazard
from game.rules.combat.events import HitCheck
from game.rules.combat.fighters import current_battle, standing_hazards
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.heroes.components import Companion, Companions, RiskPoints
from game.rules.heroes.fighting_companions import companion_of
from game.rules.heroes.verbs import Join
from game.rules.land.components import Seals
from game.rules.story.components import Named


def _call(world: World, power: CallsABeast) -> None:
    halves_of_growth = 2 + len(world.the(Seals).taken)
    low, high = (end * halves_of_growth // 2 for end in power.bites)
    points = HALVES * power.rp * halves_of_growth // 2
    own = Companion(power.beast, power.ac, (low, high)), RiskPoints(points, points), Named(power.called), Beast()
    if beast := companion_of(world, power.beast):
        world.set(beast, *own)
        world.tell(text("news.beast_grows", hazard=name_of(world, beast)), "gain")
    else:
        world.set(ROOT, Companions((*world.the(Companions).entities, beast := world.spawn(*own))))
        world.tell(text("news.companion", hazard=name_of(world, beast)), "gain")


def _tame(world: World, card: str) -> None:
    world.emit(Join(card))
    if beast := companion_of(world, card):
        world.set(beast, Beast())


class BeastSystem(System):
    @answers(CallsABeast)
    def call(self, world: World, power: CallsABeast, _use: Use) -> Deeds:
        yield partial(_call, world, power)

    @answers(Tames)
    def tame(self, world: World, _power: Tames, use: Use) -> Deeds:
        if (hazard := world.find(use.case.foe, Hazard)) and not companion_of(world, hazard.card):
            yield partial(_tame, world, hazard.card)

    @answers(SetsOn)
    def set_on(self, world: World, _power: SetsOn, _use: Use) -> Deeds:
        if standing_hazards(world) and (battle := current_battle(world)).round:
            yield from (partial(world.push, AllyTurn(beast)) for beast in beasts_of(world) if beast in battle.allies)

    @on(HitCheck)
    def add_seals(self, world: World, check: HitCheck) -> None:
        if world.has(check.actor, Beast):
            check.add(Text("edge.seals"), len(world.the(Seals).taken))
