"""Registers combat: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.combat import (
    auto_battle,
    auto_summary,
    components,
    content,
    driving_off,
    fall_risk,
    flight,
    hazard_turns,
    morale,
    rounds,
    spoils,
    verbs,
    view,
)
from game.rules.combat.abilities import armour_rust, growth, lookup, on_hit, resistances, timing, to_hit, wariness
from game.rules.combat.abilities import components as abilities_components
from game.rules.combat.abilities import content as abilities_content
from game.rules.combat.arena import bouts
from game.rules.combat.blows import armour_class, hit_and_damage, luck_rolls, melee_and_missiles
from game.rules.combat.card_sheets.cards import read_sheet
from game.rules.combat.meetings import scene_fights, talking


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs, abilities_content, abilities_components)
    registry.add(talking, melee_and_missiles, flight, driving_off, rounds, auto_battle)
    registry.add(armour_class, hit_and_damage, luck_rolls, hazard_turns, spoils, morale, scene_fights, fall_risk, view)
    registry.add(lookup, to_hit, resistances, on_hit, armour_rust, growth, timing, wariness, bouts, auto_summary)
    registry.readers[".csv"] = read_sheet
