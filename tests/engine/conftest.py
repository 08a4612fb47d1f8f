"""A game of a few lines that knows nothing of the Enchanted Land: a gambler, a die and a heap of chips."""

from dataclasses import dataclass

import pytest

import engine
from engine import ROOT, Bounds, Dice, Entity, Offer, Prompt, Refusal, System, Text, command, component, offers, on
from engine.packs.loading import load_rules
from engine.packs.manifest import open_pack
from engine.turns.session import Look

ENGLISH = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n'


@component("toy.Chips")
@dataclass(frozen=True)
class Chips:
    count: int
    owner: Entity | None = None


@component("toy.Betting")
@dataclass(frozen=True)
class Betting(Prompt):
    pass


@command("bet")
@dataclass(frozen=True)
class Bet:
    stake: int


class Casino(System):
    """Stakes of 11, 12 and 13 go wrong after the chips have been moved: refused, by a fault, and without end."""

    @on(engine.Begin)
    def begin(self, world, _begin):
        world.set(ROOT, Chips(0))
        world.push(Betting())

    @offers(Bet, during=Betting)
    def bets(self, _world, _prompt):
        yield Offer(Bet(1), Text("bet"), free={"stake": Bounds(1, 13)})

    @on(Bet)
    def bet(self, world, bet):
        world.set(ROOT, Chips(world.the(Chips).count + bet.stake * world.throw(Dice((6,)), "die", Text("die"))))
        if bet.stake == 11:
            raise Refusal(Text("too rich"))
        if bet.stake == 12:
            raise ZeroDivisionError
        if bet.stake == 13:
            world.emit(bet)

    @engine.answers(Look)
    def view(self, world, _look):
        return {"chips": world.the(Chips).count}


@pytest.fixture
def make_rules(tmp_path):
    """Rules from a pack of these files, with the toy game's code or these classes."""

    def make(files=(), classes=(Chips, Betting, Bet, Casino), version="1"):
        files = {"pack.toml": f'id = "toy"\nversion = "{version}"', "en.po": ENGLISH, **dict(files)}
        for name, content in files.items():
            (file := tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        rules = load_rules([open_pack(tmp_path / "pack")], tmp_path / "cache")
        rules.registry.add(*classes)
        return rules

    return make


@pytest.fixture
def toy(make_rules):
    return make_rules()
