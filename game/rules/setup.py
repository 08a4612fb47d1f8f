"""The code of the base pack: each feature, registered the way any mod is."""

from engine import Registry
from game.client.content import art, music, rulebook
from game.rules.builds import setup as builds
from game.rules.castle import setup as castle
from game.rules.combat import setup as combat
from game.rules.core import setup as core
from game.rules.field import setup as field
from game.rules.gm import setup as gm
from game.rules.heroes import setup as heroes
from game.rules.items import setup as items
from game.rules.land import setup as land
from game.rules.magic import setup as magic
from game.rules.map_rules import setup as map_rules
from game.rules.story import setup as story
from game.rules.wild import setup as wild

FIRST_OFFERS = """
    gm.run_round gm.strike gm.hold gm.rout gm.move
    choose pick muster enlist take_ready_party learn boon bestow
    talk pass_by attack pay_off withdraw strike shoot enter go visit explore
    linger walk walk_far step open_chest carry_chest shut outfit buy buy_for_all
    bet raise done sell buy_xp camp cast drink use
    guard shove swap topple throw_torch throw move take_back switch flee break_off turn wait
    ask lead march entrust equip unequip pass pass_coins bury auto share_out
"""
"""Choices are listed in this order, so that what is wanted most often comes first. Any others follow."""


def setup(registry: Registry) -> None:
    registry.add(art, music, rulebook)
    for feature in (core, heroes, items, combat, castle, land, magic, story, gm, field, wild, map_rules, builds):
        feature.setup(registry)
    registry.first_offers = tuple(FIRST_OFFERS.split())
