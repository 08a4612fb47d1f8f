"""Finds mistakes in the story: endless loops, unused passages and cards, and names of things that do not exist."""

from collections.abc import Callable, Collection, Iterator

from engine.packs.content import behaviour_key
from engine.packs.content_types import values_in
from engine.packs.suggestions import advice
from engine.scenes.content_index import ContentIndex, Key
from engine.scenes.verbs import Verb
from engine.texts.messages import tr
from game.rules.castle import verbs as castle_verbs
from game.rules.castle.content import Adventure, WrittenRoom, easiest_first
from game.rules.combat.content import Card
from game.rules.core.units import HERE, QUALITIES
from game.rules.heroes.content import HeroClass
from game.rules.items.content import Goods
from game.rules.land.content import Campaign, Encounter
from game.rules.land.omens import DARK
from game.rules.magic.riddles import Riddle
from game.rules.map_rules import beams, chessmen, echoes
from game.rules.story import conditions
from game.rules.story import verbs as story_verbs
from game.rules.wild.holds.content import Theme

ROOTS = (
    "campaigns",
    "places",
    "encounters",
    "adventures",
    "hold_themes",
    "hold_rooms",
    "set_pieces",
    "masters",
    "rebuildings",
    "signs",
)
MOST_NAMED = 5
Finding = tuple[Key, tuple[str | int, ...], str]
"""An entry, the keys within it, and what is wrong there."""


def loop_findings(index: ContentIndex) -> Iterator[Finding]:
    """Yield the scenes that can never end, whatever is chosen or rolled."""
    for loop in index.graph.loops():
        way = " → ".join([*loop[:MOST_NAMED], *["…"] * (len(loop) > MOST_NAMED), loop[0]])
        remedy = tr("give it a choice or a branch that leads out, or guard the goto with if or once")
        yield ("passages", loop[0]), (), tr("this scene loops without end: {}; {}", way, remedy)


def unused_findings(index: ContentIndex, is_in_code: Callable[[str], bool]) -> Iterator[Finding]:
    """Yield the passages and cards that neither the book nor a mod's code leads to, and castles with no seal."""
    started = [key for key in index.keys("passages") if is_in_code(key[1])]
    told = index.with_passages([*index.keys(*ROOTS), *started])
    for key in sorted({*index.keys("passages")} - {*told}):
        yield key, (), tr("nothing leads to this passage; name it in a scene or a goto, or delete it")
    advice = tr("this card can never be met; put it in a band or a fight, or fill in the column met of its sheet")
    yield from ((key, (), advice) for key in _cards_never_met(index, told, is_in_code))
    for name in index.content[Adventure]:
        told = index.with_passages([site := ("adventures", name), *started])
        has_seal = any(verb.seal in (name, HERE) for _, verb in index.parts(told, story_verbs.Seal))
        if not has_seal and not any(verb.end == "won" for _, verb in index.parts(told, story_verbs.End)):
            yield site, (), tr('no scene gives its seal or wins the game; write seal = "{}" in one', name)


def _cards_never_met(index: ContentIndex, told: list[Key], is_in_code: Callable[[str], bool]) -> list[Key]:
    """Return the cards that nothing of `told` names, and that no card which is met can call."""
    left = {key for key in index.keys("hazards") if not is_in_code(key[1])}
    left -= {name for key in told if key[0] != "encounters" for name in index.entries[key].refers_to}
    callers = [key for key in index.keys("hazards") if key not in left]
    for key in callers:
        called = sorted(
            left.intersection(index.entries[key].refers_to) - {("hazards", index.content[Card][key[1]].like)}
        )
        left.difference_update(called)
        callers += called
    return sorted(left)


def castle_findings(index: ContentIndex) -> Iterator[Finding]:
    """Yield the rooms, doors and fixtures that scenes name where there are none."""
    for name, adventure in index.content[Adventure].items():
        yield from names_in_vain(index, ("adventures", name), name, adventure.rooms.items())
    for name, riddle in index.content[Riddle].items():
        yield from _riddle(index, ("riddles", name), riddle)
    for key in index.with_passages(index.keys("campaigns", "places", "encounters", "signs")):
        if any(rooms or fixtures for rooms, fixtures in map(castle_names, index.entries[key].parts)):
            yield key, (), tr("names a room or a fixture, but can be played outside a castle")


def story_findings(index: ContentIndex, is_raised_by_code: Callable[[str], bool]) -> Iterator[Finding]:
    """Yield unknown flags, quests and ways to pick a hero. Needs every passage, adventure and class to have loaded."""
    told = index.keys(*ROOTS, "passages")
    yield from _declared_names(index, told, is_raised_by_code)
    rules = ["leader", "lot", "player", *QUALITIES, *index.content[HeroClass]]
    for key, pick in index.parts(told, story_verbs.Pick):
        yield from unknown(key, "pick", [pick.pick], rules, tr("way to pick a hero"))
    quests = {quest.quest for _, quest in index.parts(told, story_verbs.Quest)}
    for key, settled in index.parts(told, story_verbs.Settled):
        yield from unknown(key, "settled", [settled.settled], quests, "quest")
    seals = sum(not index.content[Adventure][site].needs_seals for site in easiest_first(index.content))
    for name, campaign in index.content[Campaign].items():
        if campaign.seals > seals:
            yield ("campaigns", name), ("seals",), tr("only {} castles give a seal; ask for no more than that", seals)


def unknown(key: Key, verb: str, names: Collection[str], known: Collection[str], what: str) -> Iterator[Finding]:
    for name in names:
        if name not in known:
            yield key, (verb,), tr("there is no {} {!r}{}", tr(what), name, advice(name, known))


def _declared_names(
    index: ContentIndex, told: list[Key], is_raised_by_code: Callable[[str], bool]
) -> Iterator[Finding]:
    """Yield the flags that are read but never raised, and the unknown ids that a mod's verb makes up in code."""
    raised = {DARK, *(f"seal.{name}" for name in (*index.content[Adventure], *index.content[Theme]))}
    for name, adventure in index.content[Adventure].items():
        raised |= {f"{name}.{twist}.{value}" for twist, values in adventure.twists.items() for value in values}
    flows, goods, what = list(index.flows(told)), index.content[Goods], tr("scene that raises the flag")
    raised |= {flag for _, _, flow in flows for flag in (*flow.sets, *flow.counts)}
    raised |= {flag for _, _, flow in flows for flag in flow.reads if is_raised_by_code(flag)}
    for key, part, flow in flows:
        yield from unknown(key, behaviour_key(part), flow.reads, raised, what)
        # The loader has checked the ids in its fields.
        written = {value for value, described in values_in(part, Verb) if described.ref}
        for ids, known, kind in ((flow.passages, index.graph.starts, "passage"), (flow.gives, goods, "item")):
            yield from unknown(key, behaviour_key(part), [one for one in ids if one not in written], known, kind)
    for key, encounter in index.parts(told, Encounter):
        yield from unknown(key, "after", [encounter.after] if encounter.after else [], raised, what)


def castle_names(part: object) -> tuple[Collection[str], Collection[str]]:
    """Return the rooms and the fixtures that a verb or a condition names."""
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
        case castle_verbs.Retile(changes):
            rooms = changes
        case castle_verbs.Unbar(name):
            rooms = [name]
        case castle_verbs.Move(name) if name != "back":
            rooms = [name]
        case beams.Lamp(name, over):
            rooms, fixtures = over, [name]
        case echoes.Echo(gate=gate, listeners=listeners):
            rooms, fixtures = [gate] if gate else [], listeners
        case chessmen.Push(name) | chessmen.Guarded(name) if name != "them":
            fixtures = [name]
        case castle_verbs.Temper(tempers):
            fixtures = tempers.keys() - {"them"}
        case castle_verbs.Remove(name) | conditions.Present(name) if name != "them":
            fixtures = [name]
    return rooms, fixtures


def _riddle(index: ContentIndex, key: Key, riddle: Riddle) -> Iterator[Finding]:
    """Yield what a riddle names and its castle lacks. One whose castle a mod has removed is never asked."""
    if adventure := index.content[Adventure].get(riddle.adventure):
        yield from unknown(key, "twist", [riddle.twist], adventure.twists, "twist")
        yield from unknown(key, "answers", riddle.answers, adventure.twists.get(riddle.twist, riddle.answers), "value")
        yield from unknown(key, "room", [riddle.room] if riddle.room else [], adventure.rooms, "room")
        yield from unknown(key, "passage", [riddle.passage] if riddle.passage else [], index.graph.starts, "passage")


def names_in_vain(
    index: ContentIndex, root: Key, name: str, written: Collection[tuple[str, WrittenRoom]]
) -> Iterator[Finding]:
    """Yield what the scenes of `root` name, and the `written` rooms of the castle lack."""
    told, keys = index.with_passages([root]), dict(written)
    standing = {fixture for _, room in written for fixture in room.fixtures()}
    doors = {frozenset((key, other)) for key, room in written for other in room.doors}
    for key, part, _ in index.flows(told):
        (rooms, fixtures), verb = castle_names(part), behaviour_key(part)
        yield from unknown(key, verb, rooms, keys, tr("room in {} named", name))
        yield from unknown(key, verb, fixtures, standing, tr("band, chest or thing in {} named", name))
        if isinstance(part, castle_verbs.Open | castle_verbs.Bar) and frozenset(rooms) not in doors:
            yield key, (verb,), tr("there is no door between these rooms")
