"""«Заколдованная страна» (The Enchanted Land), the 1990 tabletop role-playing game, as a roguelike.

`Game` plays it. The other names here, with those of `engine`, are what a mod is written with.
"""

from engine.errors import IllegalCommand, LoadError
from game.client.model import Panel, PanelRow
from game.rules.castle.components import At, Token
from game.rules.castle.content import DoorKind
from game.rules.castle.events import ChestOpened, Discovered, Reached, Roaming, Stepped
from game.rules.castle.generation.blueprints import Blueprint, generate_castle
from game.rules.combat.abilities.content import Ability
from game.rules.combat.abilities.lookup import ability_of, show_ability
from game.rules.combat.components import Hazard, HeroTurn, NerveTest
from game.rules.combat.content import Attack, Special
from game.rules.combat.events import (
    Armouring,
    BattleBegan,
    BattleEnded,
    BattleWon,
    Damaging,
    HitCheck,
    LuckCheck,
    Reach,
    RoundBegan,
    RoundEnded,
    Routed,
    Struck,
    Targeting,
    Turning,
    Wavering,
)
from game.rules.combat.fighters import standing_hazards, standing_heroes
from game.rules.combat.morale import morale_of, rout
from game.rules.combat.rounds import end_turn
from game.rules.core.components import Leisure
from game.rules.core.dice import MAIN as MAIN_ROLL
from game.rules.core.location import is_outdoors, terrain_of
from game.rules.core.naming import name_of
from game.rules.core.positions import free_tiles, position_of, room_of
from game.rules.core.units import HALVES, CardId, ClassId, Fate, Harm, Headcount, ItemId, Need, Rp, RpRange
from game.rules.core.view.panels import Marking, Showing
from game.rules.field.events import Intending, Shoved
from game.rules.heroes.components import Hero, RiskPoints
from game.rules.heroes.events import Enlisted, Felled, LevelGained, Wounded
from game.rules.heroes.party import living
from game.rules.heroes.wounds import heal, wound
from game.rules.items.components import Item
from game.rules.items.events import Describing, ItemGained, Naming
from game.rules.items.inventory import add_item, find_in_party, items_of, use_up
from game.rules.land.events import Crossing, NewDay, Rested
from game.rules.magic.aims import Aim, Source
from game.rules.magic.effects import Effect
from game.rules.magic.events import SpellSpent
from game.rules.story.events import Sealed
from game.session.api import Game

__all__ = [
    "HALVES",
    "MAIN_ROLL",
    "Ability",
    "Aim",
    "Armouring",
    "At",
    "Attack",
    "BattleBegan",
    "BattleEnded",
    "BattleWon",
    "Blueprint",
    "CardId",
    "ChestOpened",
    "ClassId",
    "Crossing",
    "Damaging",
    "Describing",
    "Discovered",
    "DoorKind",
    "Effect",
    "Enlisted",
    "Fate",
    "Felled",
    "Game",
    "Harm",
    "Hazard",
    "Headcount",
    "Hero",
    "HeroTurn",
    "HitCheck",
    "IllegalCommand",
    "Intending",
    "Item",
    "ItemGained",
    "ItemId",
    "Leisure",
    "LevelGained",
    "LoadError",
    "LuckCheck",
    "Marking",
    "Naming",
    "Need",
    "NerveTest",
    "NewDay",
    "Panel",
    "PanelRow",
    "Reach",
    "Reached",
    "Rested",
    "RiskPoints",
    "Roaming",
    "RoundBegan",
    "RoundEnded",
    "Routed",
    "Rp",
    "RpRange",
    "Sealed",
    "Shoved",
    "Showing",
    "Source",
    "Special",
    "SpellSpent",
    "Stepped",
    "Struck",
    "Targeting",
    "Token",
    "Turning",
    "Wavering",
    "Wounded",
    "ability_of",
    "add_item",
    "end_turn",
    "find_in_party",
    "free_tiles",
    "generate_castle",
    "heal",
    "is_outdoors",
    "items_of",
    "living",
    "morale_of",
    "name_of",
    "position_of",
    "room_of",
    "rout",
    "show_ability",
    "standing_hazards",
    "standing_heroes",
    "terrain_of",
    "use_up",
    "wound",
]
