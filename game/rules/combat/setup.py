"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.combat import auto, battle, components, content, flight, hazards, verbs
from game.rules.combat.abilities import aim, growth, hides, lookup, timing, touches, wariness
from game.rules.combat.abilities import components as abilities_components
from game.rules.combat.abilities import content as abilities_content
from game.rules.combat.arena import bouts
from game.rules.combat.blows import armour, hits, luck, weapons
from game.rules.combat.card_sheets.cards import read_sheet
from game.rules.combat.meetings import scene_fights, talking
from game.rules.combat.view import bestiary


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs, abilities_content, abilities_components)
    registry.add(
        talking,
        weapons,
        flight,
        battle,
        auto,
        armour,
        hits,
        luck,
        hazards,
        scene_fights,
        bestiary,
        lookup,
        aim,
        hides,
        touches,
        growth,
        timing,
        wariness,
        bouts,
    )
    registry.readers[".csv"] = read_sheet
