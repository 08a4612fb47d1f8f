"""A battle on a field that is drawn as rows of characters. The top left tile is (0, 0).

The digits are the heroes and then their allies, and the letters from `a` are the hazards. `GROUND` has the rest.
"""

from copy import copy
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import msgspec
import numpy as np
from tabletop import TRIAL_PACK, Tabletop, hazard, hero, rules

from engine import Grid
from engine.turns.commands import command_from_plain
from engine.turns.session import Moment, Session
from game.rules.castle.components import At, Darkness, Door, Fixtures, Plan, Seen
from game.rules.castle.plan_queries import place, tile_at
from game.rules.combat.content import Card
from game.rules.field import deployment
from game.rules.field.board.squares import squares_of
from game.rules.field.components import Field, Intent, OnField, Stunned
from game.rules.field.content import Surface, Tactic
from game.rules.field.preview import Preview
from game.rules.field.surfaces import lay
from game.rules.heroes.components import Party
from game.session.game_session import rules_with

GROUND = {
    ".": "floor", ">": "floor", "#": "wall", "|": "boulder", "~": "water", "O": "ravine", "%": "mud",
    "=": "underground_ice", ",": "hay", "&": "barrel", "*": "torch", "+": "door", "'": "open_door", "@": "floor",
}  # fmt: skip
WAY_OUT, DOORS, NEIGHBOUR = ">", "+'", "@"
CARDS, SURFACES, TACTICS = (rules().content[kind] for kind in (Card, Surface, Tactic))


def foe(tactic="brute", *, blows=((2, 2),), **numbers):
    """The smallest card with this tactic, with AC 8 and no abilities. Its one blow deals 2 RP."""
    card = min((name for name, card in CARDS.items() if card.tactic == tactic), key=lambda name: CARDS[name].hd)
    return hazard(card, blows=blows, **numbers)


def dummy(tactic="brute", **numbers):
    """A hazard that never strikes."""
    return foe(tactic, blows=(), **numbers)


def able(card, *, blows=((2, 2),), **numbers):
    """A card with its printed abilities."""
    return hazard(card, blows=blows, abilities=CARDS[card].abilities, **numbers)


def least(surface):
    """The RP that a surface takes when its die shows 1."""
    return (SURFACES[surface].harm or SURFACES[surface].topples)[0] / 2


@cache
def _modded(mods):
    return rules_with([TRIAL_PACK, *mods]) if mods else rules()


@cache
def _new_game(mods, setup):
    return _modded(mods), Session.begin(_modded(mods), setup).moment()


class DrawnField(Tabletop):
    """Every table is laid in the same land, which is slow to make. `luck` gives one other dice."""

    def __init__(self, *heroes, luck="", mods=(), **options):
        self._mods = mods
        super().__init__(*heroes or [hero()], **{"battles": "field"} | options)
        self.world.dice_salt = str(luck)

    def _begin(self, setup):
        return Session.resume(*_new_game(self._mods, setup))

    def saved_and_loaded(self):
        loaded = copy(self)
        written = msgspec.msgpack.encode(self.session.moment())
        loaded.session = Session.resume(self.session.rules, msgspec.msgpack.decode(written, type=Moment))
        loaded.world = loaded.session.world
        loaded.world.dice_salt = self.world.dice_salt
        return loaded

    def rule(self, do, dice=(), **fields):
        """Give a command of the game master."""
        self.world.loaded_faces.extend(dice)
        return self._told(self.session.apply({"do": do, **fields}, "gm"))

    def on(self, drawing, *hazards, under=None, dark=False, neighbour=None, early=(), **fight):
        """Begin a battle. `under` gives the ground beneath a digit or a letter.

        A `neighbour` is the band that stands on the `@`. The `early` dice are those rolled as the sides line up.
        """
        rows, real, spots = drawing.split(), deployment.place_fighters, {}
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

        def field_for(world, battle):
            sides = ("123456789", (*world.the(Party).heroes, *battle.allies)), ("abcdefghijkl", battle.hazards)
            fighters = {mark: fighter for side in sides for mark, fighter in zip(*side, strict=False)}
            spots.update({fighters[mark]: point for point, mark in marks.items() if mark not in GROUND})
            ground = {point: mark if mark in GROUND else (under or {}).get(mark, ".") for point, mark in marks.items()}
            home, lair = spots[self.hero], spots[battle.hazards[0]]
            ways_out = tuple(point for point, mark in ground.items() if mark == WAY_OUT) or (home,)
            plan = _plan(world, ground, dark)
            for point in (point for point, mark in marks.items() if mark == NEIGHBOUR):
                place(world, world.spawn(neighbour), At(plan, *point))
            world.loaded_faces.extend(early)
            return Field(plan, battle.band, tuple(sorted(marks)), ways_out, home, lair, True)

        def place_fighters(world, fighters, near, away_from):
            undrawn = [fighter for fighter in fighters if fighter not in spots]
            for fighter in (fighter for fighter in fighters if fighter in spots):
                world.set(fighter, OnField(*spots.pop(fighter)))
            real(world, undrawn, near, away_from)

        with patch.multiple(deployment, field_for=field_for, place_fighters=place_fighters):
            self.fight(*hazards, **fight)
        self.foe = self.hazards[0]
        return self

    def lay(self, surface, *points):
        return self.arrange(lambda world: lay(world, points, surface))

    def aim_at(self, target, *hazards):
        """Let the lot of these hazards, or of the first, have fallen on a target."""

        def aim(world):
            for one in hazards or [self.foe]:
                world.set(one, replace(world.get(one, Intent), targets=(int(target),)))

        return self.arrange(aim)

    def move(self, x, y, dice=()):
        return self.do("move", dice, x=x, y=y)

    def end_round(self, dice=()):
        """Let every hero who has yet to act wait, and the hazards take their turn with these dice."""
        for _ in range(sum(one.is_waiting for one in self.field.fighters)):
            self.do("wait")
        return self.do("wait", dice)

    def preview(self, do, **fields):
        free = {field.name for choice in self.offers(do) for field in choice.fields}
        offer = self.offer(do, **{name: value for name, value in fields.items() if name not in free})
        return self.preview_of(offer.command | fields)

    def preview_of(self, given):
        command = command_from_plain(given, self.session.rules.registry.commands)
        return self.session.ask(Preview(command, self.session.filmed_seat))

    @property
    def field(self):
        return self.view().battle.field

    def at(self, who=None):
        place = self.world.find(who or self.hero, OnField)
        return place and (place.x, place.y)

    def moves(self):
        return {move.way[-1] for move in self.field.moves}

    def intent(self, hazard=None):
        return next(one.intent for one in self.view().battle.hazards if one.id == (hazard or self.foe))

    def risk(self, who=None):
        return next(one.risk for one in self.field.fighters if one.id == (who or self.hero))

    def ground(self, *point):
        return list(squares_of(self.world)[point].surfaces)

    def tile(self, *point):
        return tile_at(self.world, self.the(Field).plan, point)

    def is_stunned(self, hazard=None):
        return self.world.has(hazard or self.foe, Stunned)

    def lost(self, who=None):
        """The RP that a hero has lost of 20, or a hazard of 100."""
        return (100 if who in self.hazards else 20) - self.rp(who)

    def needs(self, purpose="hit"):
        return [roll.need for roll in self.rolls(purpose)]

    def struck(self):
        return [roll.target for roll in self.rolls("hit")]


def _plan(world, ground, is_dark):
    legend = ("void", *dict.fromkeys(GROUND[mark] for mark in ground.values()))
    cells = np.zeros([1 + max(axis) for axis in zip(*ground, strict=True)][::-1], np.uint8)
    for (x, y), mark in ground.items():
        cells[y, x] = legend.index(GROUND[mark])
    floor = Plan(legend, Grid(cells), Grid(np.zeros_like(cells)), ())
    plan = world.spawn(floor, Seen(Grid(cells > 0)), Darkness((0,) * is_dark), Fixtures())
    for point in (point for point, mark in ground.items() if mark in DOORS):
        place(world, world.spawn(Door("door", ("here", "there"))), At(plan, *point))
    return plan
