"""The game master calls for a roll, and the hero's player makes it. What comes of it is the game master's to say."""

from collections.abc import Iterator
from functools import partial

from engine import Bounds, Check, Entity, Offer, Step, System, Text, World, command, offers, on, text
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.combat.blows.luck_rolls import luck_check
from game.rules.core.dice import HIGHEST_NEED
from game.rules.core.naming import name_of
from game.rules.core.units import QUALITIES
from game.rules.gm.components import Attempt, Called
from game.rules.heroes.party import living
from game.rules.heroes.qualities import attempt_check, quality_name

ATTEMPTS: tuple[Attempt, ...] = ("plain", "luck", *QUALITIES)
EVEN_ODDS = 10
MOST_DICE, MOST_SIDES = 20, 1000


@command("gm.call_roll")
@frozen
class CallRoll(GmCommand):
    hero: Entity
    attempt: Attempt = "plain"
    need: int = EVEN_ODDS


@command("gm.throw")
@frozen
class Throw(GmCommand):
    """Throw any dice, and add them up."""

    dice: int = 1
    sides: int = 6
    secret: bool = False


@command("roll")
@frozen
class MakeRoll:
    hero: Entity


def attempt_name(attempt: Attempt) -> Text:
    return Text(f"gm.attempt.{attempt}") if attempt == "plain" or attempt == "luck" else quality_name(attempt)


def _check(world: World, called: Called) -> Check:
    hero, attempt = called.hero, called.attempt
    if attempt == "luck":
        return luck_check(world, hero, called.need)
    return attempt_check(world, hero, called.need, None if attempt == "plain" else attempt)


class CalledRollSystem(System):
    @offers(CallRoll, during=Step)
    def offer_call_roll(self, world: World, _step: Step) -> Iterator[Offer]:
        for hero in () if world.nearest(Called) else living(world):
            menu, free = (Text("gm.menu.roll"), name_of(world, hero)), {"need": Bounds(1, HIGHEST_NEED)}
            yield from (Offer(CallRoll(hero, attempt), attempt_name(attempt), menu, free=free) for attempt in ATTEMPTS)

    @on(CallRoll)
    def call_roll(self, world: World, order: CallRoll) -> None:
        hero, attempt = name_of(world, order.hero), attempt_name(order.attempt)
        world.tell(text("gm.calls_roll", hero=hero, attempt=attempt, need=order.need))
        world.push(Called(order.hero, order.attempt, order.need))

    @on(Called)
    def skip_if_fallen(self, world: World, called: Called) -> None:
        if called.hero not in living(world):
            world.finish(Called)

    @offers(MakeRoll, during=Called)
    def offer_roll(self, world: World, called: Called) -> Iterator[Offer]:
        label = text("do.roll", attempt=attempt_name(called.attempt))
        yield Offer(MakeRoll(called.hero), label, odds=partial(_check, world, called))

    @on(MakeRoll)
    def roll(self, world: World, _order: MakeRoll) -> None:
        world.roll(_check(world, world.finish(Called)), stream="called")

    @offers(Throw, during=Step)
    def offer_throw(self, _world: World, _step: Step) -> Iterator[Offer]:
        free = {"dice": Bounds(1, MOST_DICE), "sides": Bounds(2, MOST_SIDES)}
        for secret, label in ((False, "gm.throw.open"), (True, "gm.throw.secret")):
            yield Offer(Throw(secret=secret), Text(label), (Text("gm.menu.roll"),), free=free)

    @on(Throw)
    def throw(self, world: World, order: Throw) -> None:
        """The faces are given in words, as the log can draw only the game's own two dice."""
        faces = [1 + world.random("gm", order.sides) for _ in range(order.dice)]
        listed = " + ".join(map(str, faces)) + f" = {sum(faces)}" * (order.dice > 1)
        wording = "gm.throws.secret" if order.secret else "gm.throws"
        world.tell(text(wording, dice=order.dice, sides=str(order.sides), faces=listed), "note", secret=order.secret)
