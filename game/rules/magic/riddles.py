"""What the adviser knows of a castle: the answers to its riddles, and the room where its seal lies."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import ROOT, Entity, Text, World, text
from engine.packs.content import Content, Words, collection, of_content
from engine.packs.content_types import values_in
from engine.scenes.choices import Choosing
from engine.scenes.counters import counter
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import PASSAGES, Passage
from engine.values.frozen import frozen
from game.rules.castle.components import Inside, Room
from game.rules.castle.content import Adventure
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.plan_queries import named_in_castle
from game.rules.core.units import HERE
from game.rules.land.components import Seals
from game.rules.land.travel import heading_of
from game.rules.story.verbs import Seal

SEAL = ""
"""Stands in place of a riddle's id for the question of where the seal lies."""


@collection("riddles")
@frozen
class Riddle:
    """A question for the adviser, with an answer for each value of an adventure's `twist`.

    It can be asked at the choices of its `passage`. With none, it can be asked at leisure once its `room` is visited.
    """

    adventure: str
    twist: str
    question: Words
    answers: dict[str, Words]
    passage: str | None = None
    room: str | None = None


class OpenQuestion(NamedTuple):
    """A question that takes more than yes or no, with its true answer and those that a lie picks from."""

    question: Text
    truth: Text
    lies: list[Text]


def riddles_at_hand(world: World, prompt: object) -> Iterator[str]:
    """Yield the ids of the riddles that can be asked at this prompt, and `SEAL` while the seal is still to be found."""
    if not (inside := world.find(ROOT, Inside)):
        return
    passage = world.current(Scene)[1].passage if isinstance(prompt, Choosing) else None
    if not passage and inside.adventure not in world.the(Seals).taken:
        yield SEAL
    for name, riddle in world.content[Riddle].items():
        if (riddle.adventure, riddle.passage) == (inside.adventure, passage):
            room = world.find(named_in_castle(world, "room", riddle.room or ""), Room)
            if room is None or room.is_visited:
                yield name


def open_question(world: World, name: str) -> OpenQuestion | None:
    """Return a riddle, or the question about the seal. It is None if the book has no answer."""
    if name == SEAL:
        return _about_the_seal(world)
    if not (riddle := world.content[Riddle].get(name)):
        return None
    answers = {value: Text(words) for value, words in riddle.answers.items()}
    picked = next((value for value in answers if counter(world, f"{riddle.adventure}.{riddle.twist}.{value}")), None)
    return OpenQuestion(Text(riddle.question), answers.pop(picked), [*answers.values()]) if picked else None


def _about_the_seal(world: World) -> OpenQuestion | None:
    site = world.the(Inside).adventure
    rooms = {key: named_in_castle(world, "room", key) for key in world.content[Adventure][site].rooms}
    places = {key: _whereabouts(world, room) for key, room in rooms.items() if room}
    truth = places.pop(room_of_seal(world.content, site) or "", None)
    return OpenQuestion(Text("ask.seal"), truth, [*places.values()]) if truth else None


def _whereabouts(world: World, entity: Entity) -> Text:
    """Name a room, and say which way it is from the party."""
    inside, room, written = world.the(Inside), world.get(entity, Room), written_room(world, entity)
    rise = written.floor - written_room(world, inside.room or entity).floor
    way = "here" if entity == inside.room else "above" if rise > 0 else "below" if rise < 0 else "away"
    return text(f"answer.{way}", room=Text(written.name), heading=heading_of(room.x - inside.x, room.y - inside.y))


@of_content
def room_of_seal(content: Content, site: str) -> str | None:
    """Return the room with a thing that looks like a seal, or else the one whose scenes lead soonest to the seal."""
    rooms = content[Adventure][site].rooms
    for key, room in rooms.items():
        if any(thing.look == "seal" for thing in room.things.values()):
            return key
    queue: list[tuple[str, object]] = [*rooms.items()]
    seen = set()
    for key, entry in queue:
        for value, described in values_in(entry):
            if isinstance(value, Seal) and value.seal in (site, HERE):
                return key
            if described.ref == PASSAGES and value not in seen:
                seen.add(value)
                queue.append((key, content[Passage][value]))
    return None
