"""Heroes with traits, on a table or a drawn field."""

from drawn_field import DrawnField
from tabletop import hero, rules

from engine import ROOT
from game.rules.builds.boons import give_boon
from game.rules.builds.components import Properties, Quirky
from game.rules.builds.content import Boon, Property, Quirk
from game.rules.items.components import Gear
from game.rules.land.components import Seals

BOONS, QUIRKS, PROPERTIES = (rules().content[kind] for kind in (Boon, Quirk, Property))


class Built(DrawnField):
    """A game with boons. The first hero has a short sword unless told otherwise."""

    def __init__(self, *heroes, **options):
        super().__init__(*heroes or [hero("elf", "short_sword")], **{"boons": "on"} | options)

    def with_boons(self, *boons, who=None):
        for boon in boons:
            self.arrange(lambda world, boon=boon: give_boon(world, who or self.hero, boon))
        return self

    def with_quirk(self, quirk, who=None):
        return self.arrange(lambda world: world.set(who or self.hero, Quirky(quirk)))

    def with_find(self, *properties, who=None, number=0):
        """Give properties to what a hero has in use."""
        self.find = self.world.get(who or self.hero, Gear).worn[number]
        return self.arrange(lambda world: world.set(self.find, Properties(properties)))

    def with_seals(self, *sites):
        return self.arrange(lambda world: world.set(ROOT, Seals(sites)))

    def say(self, words, language="en"):
        return self.session.rules.catalogue.render(words, language)

    def reasons(self, do, **fields):
        return {self.say(one.reason): one.amount for one in self.offer(do, **fields).odds.modifiers}

    def perks_told(self):
        return [self.say(told.args["perk"]) for told in self.told("news.perk")]
