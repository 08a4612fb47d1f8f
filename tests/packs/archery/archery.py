"""A game on the engine alone with a wide map, two prompts, and commands that are aimed, listed and typed."""

import sys
from dataclasses import dataclass

from engine import ROOT, Begin, Bounds, Look, Offer, Prompt, System, answers, command, component, offers, on, text


@component("archery.Archer")
@dataclass(frozen=True)
class Archer:
    at: tuple[int, int] = (100, 50)
    done: tuple[str, ...] = ()


@component("archery.Walking")
@dataclass(frozen=True)
class Walking(Prompt):
    pass


@component("archery.Trading")
@dataclass(frozen=True)
class Trading(Prompt):
    pass


def order(name, **fields):
    return command(name.lower())(
        dataclass(frozen=True)(type(name, (), {"__annotations__": fields, "__module__": __name__}))
    )


Move, Shoot, Blink = order("Move", dx=int, dy=int), order("Shoot", x=int, y=int), order("Blink", x=int, y=int)
Trade, Buy, Leave, Bid = order("Trade"), order("Buy", ware=str), order("Leave"), order("Bid", coins=int)


class Range(System):
    @on(Begin)
    def begin(self, world, _begin):
        world.set(ROOT, Archer())
        world.push(Walking())

    @offers(Move, during=Walking)
    def moves(self, world, _prompt):
        return (Offer(Move(dx, dy), text("walk")) for dx in (-1, 0, 1) for dy in (-1, 0, 1))

    @offers(Shoot, during=Walking)
    def targets(self, world, _prompt):
        return (Offer(Shoot(x, 50), text("shoot")) for x in (190, 103))

    @offers(Blink, during=Walking)
    def blink(self, world, _prompt):
        yield Offer(Blink(100, 50), text("blink"), free={"x": Bounds(99, 101), "y": Bounds(49, 51)})

    @offers(Trade, during=Walking)
    def trade(self, world, _prompt):
        yield Offer(Trade(), text("trade"))

    @offers(Buy, during=Trading)
    def wares(self, world, _prompt):
        yield Offer(Buy("bow"), text("a bow"))
        yield Offer(Buy("horse"), text("a horse"), barred=text("too dear"))

    @offers(Bid, during=Trading)
    def bid(self, world, _prompt):
        yield Offer(Bid(1), text("bid"), free={"coins": Bounds(1, 20)})

    @offers(Leave, during=Trading)
    def leave(self, world, _prompt):
        yield Offer(Leave(), text("leave"))

    @on(object)
    def note(self, world, given):
        if hasattr(given, "__command__"):
            archer = world.the(Archer)
            at = (archer.at[0] + getattr(given, "dx", 0), archer.at[1] + getattr(given, "dy", 0))
            world.set(ROOT, Archer(at, (*archer.done, repr(given))))
        if isinstance(given, Trade):
            world.push(Trading())
        elif isinstance(given, Leave):
            world.finish(Trading)

    @answers(Look)
    def look(self, world, _look):
        return world.the(Archer)


def setup(registry):
    registry.add(sys.modules[__name__])
