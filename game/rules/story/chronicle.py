"""Keeps the tally of luck and the list of deeds, and marks them on the run."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on
from engine.ecs.world import Checked
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure, easiest_first
from game.rules.combat.components import Hazard
from game.rules.combat.events import BattleBegan
from game.rules.core.naming import name_of
from game.rules.core.units import ATTACKS
from game.rules.heroes.components import Fallen, Hero
from game.rules.heroes.events import Felled
from game.rules.land.components import Calendar, Seals
from game.rules.story.components import MILLION, Chronicle, Deed, LuckRecord, Named, Tally
from game.rules.story.events import Sealed


def _tally_with(tally: Tally, checked: Checked) -> Tally:
    chance = checked.check.chance
    expected = MILLION * chance.numerator // chance.denominator
    variance = expected * (MILLION - expected) // MILLION
    return Tally(tally.rolled + 1, tally.won + checked.success, tally.expected + expected, tally.variance + variance)


def _chronicle(world: World) -> Chronicle:
    return world.find(ROOT, Chronicle) or Chronicle()


def _add_deed(world: World, deed: Deed) -> None:
    chronicle = _chronicle(world)
    world.set(ROOT, replace(chronicle, deeds=(*chronicle.deeds, deed)))


class ChronicleSystem(System):
    @on(Checked)
    def count_roll(self, world: World, checked: Checked) -> None:
        actor, luck = checked.check.actor, world.find(ROOT, LuckRecord) or LuckRecord()
        if actor is None or not world.has(actor, Hazard):
            world.set(ROOT, LuckRecord(_tally_with(luck.party, checked), luck.hazards))
        elif checked.check.purpose in ATTACKS:
            world.set(ROOT, LuckRecord(luck.party, _tally_with(luck.hazards, checked)))

    @on(BattleBegan)
    def count_battle(self, world: World, _began: BattleBegan) -> None:
        chronicle = _chronicle(world)
        world.set(ROOT, replace(chronicle, battles=chronicle.battles + 1))
        world.mark("battle")

    @on(Felled)
    def note_fall(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Hazard):
            chronicle = _chronicle(world)
            world.set(ROOT, replace(chronicle, hazards_felled=chronicle.hazards_felled + 1))
        elif (hero := world.find(felled.target, Hero)) and world.has(felled.target, Fallen):
            inside = world.find(ROOT, Inside)
            place, killer = inside.adventure if inside else "", world.find(felled.by, Hazard)
            named = world.find(felled.by, Named)
            by = killer.card if killer else "", named.name if named else ""
            _add_deed(world, Deed(world.the(Calendar).day, felled.fate, place, hero.name, hero.is_typed, *by))
            world.mark("death", name=name_of(world, felled.target))

    @on(Sealed)
    def note_seal(self, world: World, sealed: Sealed) -> None:
        _add_deed(world, Deed(world.the(Calendar).day, "seal", sealed.site))
        sites = world.content[Adventure]
        world.mark("seal", sealed.site, Text(sites[sealed.site].name))
        if all(sites[name].needs_seals or name in world.the(Seals).taken for name in easiest_first(world.content)):
            world.mark("all_seals")
