"""Who decides for whom, and who throws which dice."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.turns.agenda import Setup
from engine.turns.seats import Seating
from engine.turns.typed_dice import Handing
from engine.values.frozen import frozen
from game.rules.combat.components import Hazard
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.core.seat_names import PLAYER_SEATS, player_seats
from game.rules.heroes.components import Candidates, Mustering, Party, Seat
from game.rules.heroes.content import MOST_HEROES
from game.rules.heroes.party import PARTY_MENU, living


@command("entrust")
@frozen
class Entrust:
    """Hand a hero over to another player."""

    hero: Entity
    seat: str


@command("welcome")
@frozen
class Welcome:
    """Add a player's seat, with a hero of the player who has most. A host gives it when a friend comes late."""


def seats_in_play(world: World) -> tuple[str, ...]:
    return player_seats({"players": world.option("players")})


def seat_name(seat: str) -> Text:
    return text("name.seat", n=PLAYER_SEATS.index(seat) + 1)


def heroes_of(world: World, seat: str) -> list[Entity]:
    """Return a seat's living heroes."""
    return [hero for hero in living(world) if world.get(hero, Seat).name == seat]


def next_to_get_a_hero(world: World) -> str:
    return min(seats_in_play(world), key=lambda seat: len(heroes_of(world, seat)))


def _spare_hero(world: World) -> Entity | None:
    """Return the last hero, but for the leader, of the player who has most, if that is more than one."""
    most = max((heroes_of(world, seat) for seat in seats_in_play(world)), key=len)
    return [hero for hero in most if hero != world.the(Party).leader][-1] if len(most) > 1 else None


def _has_recruits(world: World) -> bool:
    return len(world.the(Party).heroes) < MOST_HEROES and bool(world.the(Candidates).left)


def other_seats(world: World, hero: Entity) -> list[str]:
    return [seat for seat in seats_in_play(world) if seat != world.get(hero, Seat).name]


class SeatSystem(System):
    """Gives a decision to the seat of the `hero` that it names, or else the leader's. New heroes are made in turn."""

    @on(Seating)
    def find_seat(self, world: World, seating: Seating) -> None:
        subject = seating.subject
        if seat := world.find(getattr(subject, "hero", None), Seat):
            seating.seat = seat.name
        elif isinstance(subject, Mustering):
            seating.seat = next_to_get_a_hero(world)
        elif not hasattr(subject, "__command__") and (seat := world.find(world.the(Party).leader, Seat)):
            seating.seat = seat.name

    @on(Handing)
    def find_thrower(self, world: World, handing: Handing) -> None:
        """Give a hero's dice to their player, and an ally's or a wager's to the leader's. The rest are the GM's."""
        is_ours = not world.has(handing.actor, Hazard) if handing.actor else handing.purpose == "gamble"
        if is_ours and (seat := world.find(handing.actor, Seat) or world.find(world.the(Party).leader, Seat)):
            handing.seat = seat.name

    @offers(Entrust, during=Leisure)
    def offer_entrust(self, world: World, _prompt: Leisure) -> Iterator[Offer]:
        for hero in world.the(Party).heroes if len(seats_in_play(world)) > 1 else ():
            for seat in other_seats(world, hero):
                label = text("do.entrust", seat=seat_name(seat))
                yield Offer(Entrust(hero, seat), label, (PARTY_MENU, name_of(world, hero)))

    @on(Entrust)
    def entrust(self, world: World, order: Entrust) -> None:
        world.set(order.hero, Seat(order.seat))
        world.tell(text("news.entrusted", hero=name_of(world, order.hero), seat=seat_name(order.seat)))

    @offers(Welcome, during=Leisure)
    def offer_welcome(self, world: World, _prompt: Leisure, wanted: Welcome | None = None) -> Iterator[Offer]:
        """It is in no list, as a game at one screen has all its players from the start."""
        if wanted and len(seats_in_play(world)) < len(PLAYER_SEATS) and (_spare_hero(world) or _has_recruits(world)):
            yield Offer(wanted, Text("do.welcome"))

    @on(Welcome)
    def welcome(self, world: World, _order: Welcome) -> None:
        setup, seat = world.the(Setup), PLAYER_SEATS[count := len(seats_in_play(world))]
        world.set(ROOT, replace(setup, options=tuple((dict(setup.options) | {"players": str(count + 1)}).items())))
        if hero := _spare_hero(world):
            world.emit(Entrust(hero, seat))
        else:
            world.push(Mustering())
