"""«Заколдованная страна» (The Enchanted Land), the 1990 tabletop role-playing game, as a roguelike.

`Game` plays it. The other names here, with those of `engine`, are what a mod is written with.
"""

from typing import TYPE_CHECKING

from engine.exports import on_demand

if TYPE_CHECKING:
    from engine.errors import IllegalCommand, LoadError
    from game.api import Game
    from game.components.combat import Hazard
    from game.components.heroes import Hero, RiskPoints
    from game.components.steps import HeroTurn, Leisure
    from game.content.abilities import Ability
    from game.content.effects import Effect
    from game.content.terms import HALVES
    from game.systems.combat.abilities.lookup import ability_of
    from game.systems.combat.abilities.lookup import show as show_ability
    from game.systems.combat.battle import end_turn
    from game.systems.combat.fighters import standing_hazards, standing_heroes
    from game.systems.dice import MAIN as MAIN_ROLL
    from game.systems.events import (
        BattleBegan,
        BattleEnded,
        Damaging,
        Felled,
        HitCheck,
        LuckCheck,
        NewDay,
        Reached,
        Struck,
        Targeting,
        Wounded,
    )
    from game.systems.goods.inventory import add_item, find_in_party, use_up
    from game.systems.heroes.party import living
    from game.systems.heroes.wounds import heal, wound
    from game.systems.magic.aims import Aim, Source
    from game.systems.naming import name_of
    from game.view.model import Panel, PanelRow
    from game.view.panels import Showing
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "HALVES",
    "MAIN_ROLL",
    "Ability",
    "Aim",
    "BattleBegan",
    "BattleEnded",
    "Damaging",
    "Effect",
    "Felled",
    "Game",
    "Hazard",
    "Hero",
    "HeroTurn",
    "HitCheck",
    "IllegalCommand",
    "Leisure",
    "LoadError",
    "LuckCheck",
    "NewDay",
    "Panel",
    "PanelRow",
    "Reached",
    "RiskPoints",
    "Showing",
    "Source",
    "Struck",
    "Targeting",
    "Wounded",
    "ability_of",
    "add_item",
    "end_turn",
    "find_in_party",
    "heal",
    "living",
    "name_of",
    "show_ability",
    "standing_hazards",
    "standing_heroes",
    "use_up",
    "wound",
]
