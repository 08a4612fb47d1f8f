"""Who may give which command. A person may sit in several seats, and a spectator sits in none."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.ecs.store import ROOT
from engine.ecs.systems import Handler, takes_wanted
from engine.ecs.world import World
from engine.texts.catalogue import Text
from engine.turns.agenda import PersonAsGm, Ruling, Step
from engine.turns.commands import GmCommand, Offer, Proceed
from engine.turns.news import GM
from engine.turns.typed_dice import Face, Rolling

PLAYER = "player"


@dataclass(slots=True)
class Seating:
    """A proposal: the seat that answers a prompt, or that may give a command."""

    subject: object
    seat: str


@dataclass(slots=True)
class Consulting:
    """A proposal: whether a ruling waits for the person who is game master, or runs by the book."""

    ruling: Ruling
    waits: bool = True


def waiting_prompt(world: World) -> Step | None:
    top = world.top()
    return top[1] if top else None


def waits_for_gm(world: World, step: Step | None) -> bool:
    return isinstance(step, Ruling) and world.has(ROOT, PersonAsGm) and world.emit(Consulting(step)).waits


def acting_seat(world: World) -> str | None:
    prompt = waiting_prompt(world)
    if prompt is None:
        return None
    if isinstance(prompt, Rolling):
        return prompt.seat
    return GM if isinstance(prompt, Ruling) else world.emit(Seating(prompt, PLAYER)).seat


def seat_giving(world: World, command: object, acting: str) -> str:
    return GM if isinstance(command, GmCommand) else world.emit(Seating(command, acting)).seat


class OfferSource(NamedTuple):
    """One of the methods that make offers, with all that it takes to ask it. With no `method`, it is the dice."""

    method: Handler | None
    prompt: Step
    acting: str
    seats: Collection[str]

    def offers(self, world: World, wanted: object = None) -> Iterator[Offer]:
        """Yield its offers to these seats.

        A seat may act out of turn where a command is its own, such as shopping for its hero.
        """
        if self.method:
            asked = {"wanted": wanted} if wanted and takes_wanted(self.method) else {}
            for offer in map(world.emit, self.method(world, self.prompt, **asked)):
                if seat_giving(world, offer.command, self.acting) in self.seats:
                    yield offer
        elif isinstance(self.prompt, Rolling) and self.acting in self.seats:
            yield from self.prompt.offers()


def sources_for(
    world: World, seats: Collection[str], only: type | None = None, without: Collection[str] = ()
) -> Iterator[OfferSource]:
    prompt, acting = waiting_prompt(world), acting_seat(world)
    if prompt is None or acting is None:
        return
    if isinstance(prompt, Rolling):
        # What is being rolled for has been found legal, and nothing may change before it is done.
        if only in (None, Face):
            yield OfferSource(None, prompt, acting, seats)
        return
    is_gm = GM in seats and world.has(ROOT, PersonAsGm)
    if is_gm and acting == GM and only in (None, Proceed):
        yield OfferSource(_by_the_book, prompt, acting, seats)
    for name, method in world.registry.offerers_during(type(prompt), only):
        if name not in without and (is_gm or name not in world.registry.gm_commands):
            yield OfferSource(method, prompt, acting, seats)


def offers_to(
    world: World, seats: Collection[str], only: type | None = None, without: Collection[str] = ()
) -> Iterator[Offer]:
    for source in sources_for(world, seats, only, without):
        yield from source.offers(world)


def offers_covering(world: World, seat: str, wanted: object) -> Iterator[Offer]:
    """Yield the offers that are this command, but for their free fields."""
    for source in sources_for(world, (seat,), type(wanted)):
        yield from (offer for offer in source.offers(world, wanted) if offer.covers(wanted))


def _by_the_book(_world: World, _ruling: Step) -> Iterator[Offer]:
    yield Offer(Proceed(), Text("gm.proceed"))
