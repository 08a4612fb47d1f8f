"""Road encounters, and the tables that draw them by dice."""

from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from engine import Text
from engine.scenes.verbs import Flag
from engine.values.frozen import frozen
from game.rules.core.dice import HIGHEST_NEED
from game.rules.land.content import Encounter, Tile
from game.rules.land.encounters import PERCENT_A_MOVE, fits
from game.rules.land.omens import DARK
from game.tools.gm_book.chapters.land import Circle
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.dice_tables import DiceTable, dice_table
from game.tools.gm_book.scenes.conditions import ConditionWriter
from game.tools.gm_book.scenes.passages import PrintedPassage, print_queued_passages

UNLIMITED = Encounter("", "any", "", "")


@frozen
class Pool:
    lot: DiceTable | None
    encounters: list[int]


@frozen
class Region:
    """The circles on which the same encounters can be met."""

    circles: list[int]
    day: Pool
    night: Pool


@frozen
class PrintedEncounter:
    number: int
    encounter: Encounter
    when: Markup
    instructions: Markup
    passages: list[PrintedPassage]


def encounter_chance(book: BookContext) -> Markup:
    """Word the chance of an encounter, as the main roll that comes nearest to the game's percentage."""
    percent = PERCENT_A_MOVE[book.world.option("encounters")]
    faces = round(percent * HIGHEST_NEED / 100)
    shown = round(100 * faces / HIGHEST_NEED)
    return book.texts.say("roads.chance", need=HIGHEST_NEED + 1 - faces, shown=shown, percent=percent)


def regions_of(book: BookContext, circles: list[Circle]) -> list[Region]:
    """Group the circles by the encounters that can be met there.

    What changes from day to day, as the dark does, is left for the encounter itself to ask about.
    """
    written = book.content[Encounter]
    by_chance = {
        n: replace(written[name], dark=(0, 0)) for name, n in book.encounters.items() if not written[name].after
    }
    alike: dict[tuple[tuple[int, ...], ...], list[int]] = {}
    for circle in (circle for circle in circles if circle.shape != "place"):
        pools = (
            tuple(n for n, one in by_chance.items() if fits(one, circle.stop, night, 0)) for night in (False, True)
        )
        alike.setdefault(tuple(pools), []).append(circle.number)
    return [Region(numbers, _pool(day), _pool(night)) for (day, night), numbers in alike.items()]


def printed_encounters(book: BookContext) -> Iterator[PrintedEncounter]:
    for name, number in book.encounters.items():
        encounter, texts = book.content[Encounter][name], book.texts
        instructions = [texts.say("verb.goto", goto=book.passage(encounter.scene))]
        if encounter.hazards:
            instructions.append(texts.say("encounter.foreseen", band=texts.joined(map(book.card, encounter.hazards))))
        when = Markup("; ").join(_when(book, encounter))
        yield PrintedEncounter(number, encounter, when, Markup(" ").join(instructions), print_queued_passages(book))


def _pool(numbers: tuple[int, ...]) -> Pool:
    return Pool(dice_table(len(numbers)) if numbers else None, list(numbers))


def _when(book: BookContext, encounter: Encounter) -> Iterator[Markup]:
    """Yield the conditions of an encounter. For one that comes by chance, the dice tables settle the place."""
    say = book.texts.say
    yield say(f"time.{encounter.time}")
    if encounter.after:
        clause = ConditionWriter(book, [None]).all_of([Flag(encounter.after)])
        yield say("encounter.after", clause=clause) if isinstance(clause, Markup) else say("encounter.never")
        if encounter.terrain:
            yield say("encounter.terrain", terrains=[Text(book.content[Tile][one].name) for one in encounter.terrain])
        if encounter.distance != UNLIMITED.distance:
            yield say("encounter.distance", span=_span(book, encounter.distance, UNLIMITED.distance[1]))
    if isinstance(clause := ConditionWriter(book, [None]).all_of(encounter.if_, encounter.unless), Markup):
        yield say("encounter.while", clause=clause)
    if encounter.dark != UNLIMITED.dark:
        yield say("encounter.dark", box=book.flags.box(DARK), span=_span(book, encounter.dark, UNLIMITED.dark[1]))


def _span(book: BookContext, span: tuple[int, int], endless: int) -> Markup:
    return book.texts.say("span.from" if span[1] >= endless else "span", low=span[0], high=span[1])
