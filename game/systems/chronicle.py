"""Keeps the tally of luck and the list of deeds, and marks them on the run."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on
from engine.world import Checked
from game.components.castle import Inside
from game.components.chronicle import MILLION, Chronicle, Deed, Luck, Tally
from game.components.combat import Hazard
from game.components.heroes import Fallen, Hero
from game.components.land import Calendar, Seals
from game.components.story import Named
from game.content.castles import Adventure
from game.content.terms import ATTACKS
from game.content.verbs import Seal
from game.systems.events import BattleBegan, Felled
from game.systems.naming import name_of


def _counted(tally: Tally, checked: Checked) -> Tally:
    chance = checked.check.chance
    expected = MILLION * chance.numerator // chance.denominator
    variance = expected * (MILLION - expected) // MILLION
    return Tally(tally.rolled + 1, tally.won + checked.success, tally.expected + expected, tally.variance + variance)


def _chronicle(world: World) -> Chronicle:
    return world.find(ROOT, Chronicle) or Chronicle()


def _note(world: World, deed: Deed) -> None:
    chronicle = _chronicle(world)
    world.set(ROOT, replace(chronicle, deeds=(*chronicle.deeds, deed)))


class ChronicleSystem(System):
    @on(Checked)
    def count_roll(self, world: World, checked: Checked) -> None:
        actor, luck = checked.check.actor, world.find(ROOT, Luck) or Luck()
        if actor is None or not world.has(actor, Hazard):
            world.set(ROOT, Luck(_counted(luck.party, checked), luck.hazards))
        elif checked.check.purpose in ATTACKS:
            world.set(ROOT, Luck(luck.party, _counted(luck.hazards, checked)))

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
            _note(world, Deed(world.the(Calendar).day, felled.fate, place, hero.name, hero.is_typed, *by))
            world.mark("death", name=name_of(world, felled.target))

    @on(Seal)
    def note_seal(self, world: World, verb: Seal) -> None:
        if not any(deed.kind == "seal" and deed.place == verb.seal for deed in _chronicle(world).deeds):
            _note(world, Deed(world.the(Calendar).day, "seal", verb.seal))
            sites = world.content[Adventure]
            world.mark("seal", verb.seal, Text(sites[verb.seal].name))
            if all(site.needs_seals or name in world.the(Seals).taken for name, site in sites.items()):
                world.mark("all_seals")
