"""«Заколдованная страна» (The Enchanted Land), the 1990 tabletop role-playing game, as a roguelike.

`Game` plays it. The other names here, with those of `engine`, are what a mod is written with.
"""

from engine.errors import IllegalCommand, LoadError
from game.client.model import Panel, PanelRow
from game.rules.castle.events import Reached, Stepped
from game.rules.combat.abilities.content import Ability
from game.rules.combat.abilities.lookup import ability_of, show_ability
from game.rules.combat.components import Hazard, HeroTurn
from game.rules.combat.events import (
    BattleBegan,
    BattleEnded,
    Damaging,
    HitCheck,
    LuckCheck,
    RoundBegan,
    RoundEnded,
    Struck,
    Targeting,
)
from game.rules.combat.fighters import standing_hazards, standing_heroes
from game.rules.combat.rounds import end_turn
from game.rules.core.components import Leisure
from game.rules.core.dice import MAIN as MAIN_ROLL
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.core.view.panels import Showing
from game.rules.heroes.components import Hero, RiskPoints
from game.rules.heroes.events import Felled, Wounded
from game.rules.heroes.party import living
from game.rules.heroes.wounds import heal, wound
from game.rules.items.inventory import add_item, find_in_party, use_up
from game.rules.land.events import NewDay
from game.rules.magic.aims import Aim, Source
from game.rules.magic.effects import Effect
from game.session.api import Game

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
    "RoundBegan",
    "RoundEnded",
    "Showing",
    "Source",
    "Stepped",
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
