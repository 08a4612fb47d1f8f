"""Dice that people throw themselves. Work that lacks a face is undone, asks for it, and is done again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from engine.ecs.components import Entity, component
from engine.texts.catalogue import Text, text
from engine.turns.agenda import Prompt
from engine.turns.commands import Offer, command
from engine.values.frozen import frozen

if TYPE_CHECKING:
    from engine.ecs.world import World

BY_THE_GAME = 0
MOST_SIDES = 20


@component("engine.TypedDice")
@frozen
class TypedDice:
    """Marks the root while seats are asked for the faces of their own dice."""


@command("face")
@frozen
class Face:
    """The command that gives what a die shows. With 0, the game throws it and the rest of its handful."""

    face: int


@component("engine.Rolling")
@frozen
class Rolling(Prompt):
    """A prompt: `seat` is asked for die `place` of a handful.

    `about` and `command` are JSON; with no command, a step waits.
    `faces` are all that this work has been given so far, and `told` is how many lines of news it has already told.
    """

    seat: str
    about: str
    sides: tuple[int, ...]
    place: int
    faces: tuple[int, ...]
    told: int
    command: str

    def title(self) -> Text:
        about, sides = msgspec.json.decode(self.about, type=Text), self.sides[self.place]
        wording = "prompt.rolling" if len(self.sides) == 1 else "prompt.rolling_one_of"
        return text(wording, about=about, sides=sides, place=self.place + 1, of=len(self.sides))

    def offers(self) -> Iterator[Offer]:
        yield from (Offer(Face(face), text("do.face", n=face)) for face in range(1, self.sides[self.place] + 1))
        yield Offer(Face(BY_THE_GAME), Text("do.face_by_the_game"))

    def faces_with(self, given: Face) -> tuple[int, ...]:
        return self.faces + (given.face,) * (len(self.sides) - self.place if given.face == BY_THE_GAME else 1)


@dataclass(slots=True)
class Handing:
    """A proposal: the seat that throws these dice. With none, the game does."""

    purpose: str
    actor: Entity | None
    seat: str | None = None


class _FaceWanted(BaseException):
    """Interrupts work that lacks a face. It is no `Exception`, so that it passes through a rule that catches those."""

    def __init__(self, seat: str, about: Text, sides: tuple[int, ...], place: int) -> None:
        self.seat, self.about, self.sides, self.place = seat, about, sides, place


class TypedFaces:
    """The faces that have been typed for the work in hand."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._left = faces

    def take(self, seat: str, about: Text, sides: tuple[int, ...]) -> tuple[int, ...]:
        if max(sides, default=0) > MOST_SIDES:
            return (BY_THE_GAME,) * len(sides)
        faces, self._left = self._left[: len(sides)], self._left[len(sides) :]
        if len(faces) < len(sides):
            raise _FaceWanted(seat, about, sides, len(faces))
        return faces


def attempt(
    world: "World", work: Callable[[], object], command: str = "", faces: tuple[int, ...] = (), told: int = 0
) -> None:
    """Do the work with the faces given so far, or else leave a `Rolling` that asks for one more."""
    first_line, first_mark, world.typed_faces = len(world.news), len(world.marks), TypedFaces(faces)
    try:
        with world.transaction():
            work()
    except _FaceWanted as wanted:
        del world.marks[first_mark:]
        about, lines = msgspec.json.encode(wanted.about).decode(), len(world.news) - first_line
        world.push(Rolling(wanted.seat, about, wanted.sides, wanted.place, faces, lines, command))
    finally:
        world.typed_faces = None
        del world.news[first_line : first_line + told]
