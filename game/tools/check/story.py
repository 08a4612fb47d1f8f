"""Passages that nothing leads to, names that a castle does not have, flags that nothing raises, unused cards."""

from collections.abc import Collection, Iterator

from engine.packs.suggestions import advice
from engine.scenes import interpreter as scenes
from game.rules.castle import verbs as castle_verbs
from game.rules.castle.content import Adventure
from game.rules.core.units import QUALITIES
from game.rules.heroes.content import HeroClass
from game.rules.land.content import Campaign, Encounter
from game.rules.land.omens import DARK
from game.rules.story import conditions
from game.rules.story import verbs as story_verbs
from game.tools.check.book import Book, Finding, Key

ROOTS = ("campaigns", "places", "encounters", "adventures")


def unused_findings(book: Book, *, needs_every_card: bool) -> Iterator[Finding]:
    """A mod may hold cards for the arena, or for other mods."""
    told = book.passages_from(book.keys(*ROOTS))
    for key in sorted({*book.keys("passages")} - {*told}):
        yield key, (), "nothing leads to this passage; name it in a scene or a goto, or delete it"
    met = {name for key in told for name in book.nodes[key].refers_to if key[0] != "encounters"}
    for key in book.keys("hazards") if needs_every_card else ():
        if key not in met:
            yield key, (), "this card appears nowhere in the book"
    for name in book.content[Adventure]:
        told = book.passages_from([site := ("adventures", name)])
        has_seal = any(verb.seal == name for _, verb in book.parts(told, story_verbs.Seal))
        if not has_seal and not any(verb.end == "won" for _, verb in book.parts(told, story_verbs.End)):
            yield site, (), f'no scene gives its seal or wins the game; write seal = "{name}" in one'


def castle_findings(book: Book) -> Iterator[Finding]:
    for name, adventure in book.content[Adventure].items():
        yield from _castle(book, name, adventure)
    for key in book.passages_from(book.keys("campaigns", "places", "encounters")):
        if any(rooms or fixtures for rooms, fixtures, _ in map(_castle_names, book.nodes[key].parts)):
            yield key, (), "names a room or a fixture, but can be played outside a castle"


def story_findings(book: Book) -> Iterator[Finding]:
    """These need every passage, adventure and class to have been read."""
    told = book.keys(*ROOTS, "passages")
    yield from _flags(book, told)
    rules = ["leader", "lot", "player", *QUALITIES, *book.content[HeroClass]]
    for key, pick in book.parts(told, story_verbs.Pick):
        yield from _unknown(key, "pick", [pick.pick], rules, "way to pick a hero")
    quests = [quest.quest for _, quest in book.parts(told, story_verbs.Quest)]
    for key, settled in book.parts(told, story_verbs.Settled):
        yield from _unknown(key, "settled", [settled.settled], quests, "quest")
    seals = sum(not adventure.needs_seals for adventure in book.content[Adventure].values())
    for name, campaign in book.content[Campaign].items():
        if campaign.seals > seals:
            yield ("campaigns", name), ("seals",), f"only {seals} castles give a seal; ask for no more than that"


def _unknown(key: Key, verb: str, names: Collection[str], known: Collection[str], what: str) -> Iterator[Finding]:
    for name in names:
        if name not in known:
            yield key, (verb,), f"there is no {what} {name!r}{advice(name, known)}"


def _flags(book: Book, told: list[Key]) -> Iterator[Finding]:
    raised = {DARK, *(f"seal.{name}" for name in book.content[Adventure])}
    for name, adventure in book.content[Adventure].items():
        raised |= {f"{name}.{twist}.{value}" for twist, values in adventure.twists.items() for value in values}
    raised |= {verb.set for _, verb in book.parts(told, scenes.Set)}
    raised |= {verb.once for _, verb in book.parts(told, scenes.Once)}
    raised |= {name for _, verb in book.parts(told, scenes.Count) for name in verb.count}
    what = "scene that raises the flag"
    for key, flag in book.parts(told, scenes.Flag):
        yield from _unknown(key, "flag", [flag.flag], raised, what)
    for key, least in book.parts(told, scenes.AtLeast):
        yield from _unknown(key, "at_least", least.at_least, raised, what)
    for key, encounter in book.parts(told, Encounter):
        yield from _unknown(key, "after", [encounter.after] if encounter.after else [], raised, what)


def _castle_names(part: object) -> tuple[Collection[str], Collection[str], str]:
    """The rooms and the fixtures that a verb or a condition names, and its key."""
    rooms: Collection[str] = ()
    fixtures: Collection[str] = ()
    match part:
        case (
            castle_verbs.Open(names)
            | castle_verbs.Bar(names)
            | castle_verbs.Lighten(names)
            | castle_verbs.Darken(names)
        ):
            rooms = names
        case castle_verbs.Reground(ground):
            rooms = ground
        case castle_verbs.Move(name) if name != "back":
            rooms = [name]
        case castle_verbs.Temper(tempers):
            fixtures = tempers.keys() - {"them"}
        case castle_verbs.Remove(name) | conditions.Present(name) if name != "them":
            fixtures = [name]
    return rooms, fixtures, getattr(part, "__behaviour__", (None, ""))[1]


def _castle(book: Book, name: str, adventure: Adventure) -> Iterator[Finding]:
    site = ("adventures", name)
    told = book.passages_from([site])
    standing = [fixture for room in adventure.rooms.values() for fixture in room.fixtures()]
    doors = [{key, other} for key, room in adventure.rooms.items() for other in room.doors]
    for key, part in book.parts(told, object):
        rooms, fixtures, verb = _castle_names(part)
        yield from _unknown(key, verb, rooms, adventure.rooms, f"room in {name} named")
        yield from _unknown(key, verb, fixtures, standing, f"band, chest or thing in {name} named")
        if isinstance(part, castle_verbs.Open | castle_verbs.Bar) and {*rooms} not in doors:
            yield key, (verb,), "there is no door between these rooms"
