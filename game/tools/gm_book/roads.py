"""Road encounters, and the tables that draw them by dice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from markupsafe import Markup

from engine import Text
from engine.scenes.verbs import Flag
from game.rules.core.dice import HIGHEST_NEED
from game.rules.land.content import Encounter, Tile
from game.rules.land.encounters import PERCENT_A_MOVE, fits
from game.rules.land.omens import DARK
from game.tools.gm_book.clauses import Clauses
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.land import Circle
from game.tools.gm_book.lots import Lot, lot_of
from game.tools.gm_book.passages import Numbered, passages_referred_to

UNLIMITED = Encounter("", "any", "", "")


@dataclass(frozen=True, slots=True)
class Pool:
    lot: Lot | None
    encounters: list[int]


@dataclass(frozen=True, slots=True)
class Region:
    """The circles on which the same encounters can be met."""

    circles: list[int]
    day: Pool
    night: Pool


@dataclass(frozen=True, slots=True)
class PrintedEncounter:
    number: int
    encounter: Encounter
    when: Markup
    orders: Markup
    passages: list[Numbered]


def chance_of_meeting(edition: Edition) -> Markup:
    """The nearest that a main roll comes to the game's percentage."""
    percent = PERCENT_A_MOVE[edition.world.option("encounters")]
    faces = round(percent * HIGHEST_NEED / 100)
    shown = round(100 * faces / HIGHEST_NEED)
    return edition.pen.say("roads.chance", need=HIGHEST_NEED + 1 - faces, shown=shown, percent=percent)


def regions_of(edition: Edition, circles: list[Circle]) -> list[Region]:
    """The dark changes from day to day, so it is left for the encounter itself to ask about."""
    written = edition.content[Encounter]
    by_chance = {
        n: replace(written[name], dark=(0, 0)) for name, n in edition.encounters.items() if not written[name].after
    }
    alike: dict[tuple[tuple[int, ...], ...], list[int]] = {}
    for circle in (circle for circle in circles if circle.shape != "place"):
        pools = (
            tuple(n for n, one in by_chance.items() if fits(one, circle.stop, night, 0)) for night in (False, True)
        )
        alike.setdefault(tuple(pools), []).append(circle.number)
    return [Region(numbers, _pool(day), _pool(night)) for (day, night), numbers in alike.items()]


def meetings(edition: Edition) -> Iterator[PrintedEncounter]:
    for name, number in edition.encounters.items():
        encounter, pen = edition.content[Encounter][name], edition.pen
        orders = [pen.say("verb.goto", goto=edition.passage(encounter.scene))]
        if encounter.hazards:
            orders.append(pen.say("encounter.foreseen", band=pen.joined(map(edition.card, encounter.hazards))))
        when = Markup("; ").join(_when(edition, encounter))
        yield PrintedEncounter(number, encounter, when, Markup(" ").join(orders), passages_referred_to(edition))


def _pool(numbers: tuple[int, ...]) -> Pool:
    return Pool(lot_of(len(numbers)) if numbers else None, list(numbers))


def _when(edition: Edition, encounter: Encounter) -> Iterator[Markup]:
    """The tables have already seen to the place of one that comes by chance."""
    say = edition.pen.say
    yield say(f"time.{encounter.time}")
    if encounter.after:
        clause = Clauses(edition, [None]).all_of([Flag(encounter.after)])
        yield say("encounter.after", clause=clause) if isinstance(clause, Markup) else say("encounter.never")
        if encounter.terrain:
            yield say(
                "encounter.terrain", terrains=[Text(edition.content[Tile][one].name) for one in encounter.terrain]
            )
        if encounter.distance != UNLIMITED.distance:
            yield say("encounter.distance", span=_span(edition, encounter.distance, UNLIMITED.distance[1]))
    if encounter.dark != UNLIMITED.dark:
        yield say("encounter.dark", box=edition.marks.box(DARK), span=_span(edition, encounter.dark, UNLIMITED.dark[1]))


def _span(edition: Edition, span: tuple[int, int], endless: int) -> Markup:
    return edition.pen.say("span.from" if span[1] >= endless else "span", low=span[0], high=span[1])
