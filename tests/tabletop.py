"""A table laid out for one rule: written heroes, loaded dice, and hazards with just the numbers that matter."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from engine import ROOT
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Setup
from engine.turns.session import Session
from game.rules.castle.components import At, Room
from game.rules.castle.entering import enter_castle
from game.rules.castle.movement.party_placement import put_party
from game.rules.combat.abilities.components import Plain
from game.rules.combat.components import Band, Battle, Branches
from game.rules.combat.content import Attack, Card, Special
from game.rules.combat.fighters import amend_battle
from game.rules.combat.meetings.bands import make_members, start_battle
from game.rules.core.components import Opening
from game.rules.heroes.components import Experience, Mustering, RiskPoints
from game.rules.heroes.content import WrittenHero
from game.rules.heroes.creation import add_written_hero
from game.rules.heroes.levels import award_xp
from game.rules.heroes.wounds import fell
from game.rules.items.components import Backpack, Item
from game.session.game_session import rules_with

TRIAL_PACK = Path(__file__).parent / "packs" / "trial"
SCORES = ("strength", "dexterity", "wisdom", "constitution", "bravery")


@cache
def rules():
    return rules_with([TRIAL_PACK])


def main(*totals):
    """The faces, d3 and then d6, that give these main rolls."""
    return [face for total in totals for face in ((total - 1) // 6 + 1, (total - 1) % 6 + 1)]


HIT, MISS = main(18), main(1)


def halves(rp):
    return int(2 * rp)


def hero(kind="elf", *items, rp=20, spells=(), supplies=None, coins=0, level=0, **qualities):
    """An elf with all qualities 10 has no bonus to anything."""
    return WrittenHero(kind, None, level, halves(rp), qualities, items, supplies or {}, tuple(spells), coins)


def hazard(card="bandit", *, rp=100, blows=(), specials=(), **numbers):
    """Unless told otherwise it has AC 8, never strikes, never runs, has no abilities, and is worth 60 XP."""
    attacks = tuple(Attack((halves(low), halves(high))) for low, high in blows)
    numbers = {"ac": 8, "xp": 60, "morale": None, "flight": (1, 2), "hd": 1, "abilities": ()} | numbers
    changes = {"attacks": attacks, "specials": tuple(Special(*special) for special in specials), **numbers}
    return card, replace(rules().content[Card][card], **changes), rp


class Tabletop:
    """The party stands at the Outpost, ready to travel. With no heroes, it is still being made."""

    def __init__(self, *heroes, seed="tabletop", **options):
        self.session = self._begin(Setup(seed, tuple(({"cards": "open"} | options).items())))
        self.world, self.news, self.hazards = self.session.world, [], ()
        if heroes:
            with self.session.change() as world:
                self.heroes = [add_written_hero(world, written) for written in heroes]
                world.finish(Mustering)
                world.finish(Opening)
            self.hero = self.heroes[0]

    def arrange(self, change, dice=()):
        self.world.loaded_faces.extend(dice)
        with self.session.change() as world:
            change(world)
        return self._told(self.world.news)

    def do(self, do, dice=(), **fields):
        """Gives the first legal command with these fields; free fields are filled in as given."""
        free = {field.name for choice in self.offers(do) for field in choice.fields}
        offer = self.offer(do, **{name: value for name, value in fields.items() if name not in free})
        self.world.loaded_faces.extend(dice)
        return self._told(self.session.apply(offer.command | fields, self.session.filmed_seat))

    def scene(self, name, dice=()):
        return self.arrange(lambda world: world.push(Scene(f"trial.{name}")), dice)

    def fight(self, *hazards, first="party", dice=()):
        """With `first=None` the volley and initiative are played; otherwise round 1 begins."""

        def begin(world):
            band = world.spawn(Band("test", tuple((name, 1) for name, _, _ in hazards), Branches(), aggression=6))
            make_members(world, band, [(name, card) for name, card, _ in hazards])
            self.hazards = world.get(band, Band).members
            for entity, (_, card, rp) in zip(self.hazards, hazards, strict=True):
                world.set(entity, RiskPoints(halves(rp), halves(rp)), *([] if card.abilities else [Plain()]))
            world.push(Scene(""))
            start_battle(world, band, Branches())
            if first:
                amend_battle(world, party_first=first == "party", queue=())
            world.loaded_faces.extend(dice)

        return self.arrange(begin)

    def enter(self):
        return self.arrange(lambda world: enter_castle(world, "trial"))

    def go_to(self, room, dice=()):
        place = self.world.get(self.world.keyed(f"room:trial/{room}"), Room)
        return self.arrange(lambda world: put_party(world, place.plan, (place.x, place.y)), dice)

    def walk_up_to(self, fixture):
        at = self.world.get(self.world.keyed(f"fixture:trial/{fixture}"), At)
        return self.do("walk", x=at.x, y=at.y)

    def wound(self, who, left):
        points = self.world.get(who, RiskPoints)
        return self.arrange(lambda world: world.set(who, replace(points, now=halves(left))))

    def fell(self, who, fate="dead"):
        return self.arrange(lambda world: fell(world, who, fate))

    def award(self, xp, dice=()):
        return self.arrange(lambda world: award_xp(world, [self.hero], xp), dice)

    def view(self):
        return self.session.view(self.session.filmed_seat)

    @property
    def prompt(self):
        return self.view().prompt.kind

    @property
    def battle(self):
        found = self.world.nearest(Battle)
        return found and found[1]

    def the(self, kind):
        return self.world.get(ROOT, kind)

    def sheet(self, number=0):
        return self.view().party[number]

    def offers(self, do, **fields):
        wanted = {"do": do, **fields}.items()
        return [choice for choice in self.view().prompt.choices if wanted <= choice.command.items()]

    def offer(self, do, **fields):
        return min(self.offers(do, **fields), key=lambda choice: choice.barred is not None)

    def can(self, do, **fields):
        return any(not choice.barred for choice in self.offers(do, **fields))

    def rolls(self, purpose):
        return [line.roll for line in self.news if line.roll and line.roll.purpose == purpose]

    def told(self, text_id):
        return [line.text for line in self.news if line.text.id == text_id]

    def rp(self, who=None):
        return self.world.get(who or self.hero, RiskPoints).now / 2

    def xp(self, who=None):
        return self.world.get(who or self.hero, Experience).xp

    def coins(self):
        return sum(sheet.coins for sheet in self.view().party)

    def item(self, kind, who=None):
        items = self.world.get(who or self.hero, Backpack).items
        return next((item for item in items if self.world.get(item, Item).kind == kind), None)

    def count(self, kind, who=None):
        stacks = [self.world.get(item, Item) for item in self.world.get(who or self.hero, Backpack).items]
        return sum(stack.count for stack in stacks if stack.kind == kind)

    def uses(self, spell, number=0):
        return next(known.uses for known in self.sheet(number).spells if known.id == spell)

    def standing(self):
        return [fighter.standing for fighter in self.view().battle.hazards]

    def _begin(self, setup):
        return Session.begin(rules(), setup)

    def _told(self, news):
        assert not self.world.loaded_faces, "fewer dice were rolled than the rule says"
        self.news = list(news)
        return self
