"""The scene interpreter. A passage is a table of verbs that run in the order written; games and mods add verbs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar

from engine.ecs.components import Entity, component
from engine.ecs.systems import System, answers, offers, on
from engine.ecs.world import World
from engine.packs.content import INLINE, Behaviour, Ref, Words, behaviour, collection
from engine.texts.catalogue import Argument, Text
from engine.turns.agenda import Prompt, Ruling, Task
from engine.turns.commands import Offer, command
from engine.turns.dice import Check

PassageId = Annotated[str, Ref("passages")]
FIRST, LAST = -1, 1


class Verb(Behaviour):
    """Something that a passage does. It is emitted as an event; `world.current(Scene)` is its scene."""


class Condition(Behaviour):
    """Something that may hold. A system `@answers` it, given the scene."""


Block = tuple[Verb, ...]


@collection("passages")
@dataclass(frozen=True, slots=True)
class Passage:
    verbs: Annotated[Block, INLINE]


@dataclass(frozen=True, slots=True)
class Choice:
    label: Annotated[Words, INLINE]
    verbs: Annotated[Block, INLINE]


@behaviour
@dataclass(frozen=True, slots=True)
class If(Verb):
    """The table that holds this is passed over, and a choice is hidden, unless every condition holds."""

    if_: tuple[Condition, ...]
    else_: PassageId | None = None
    order: ClassVar[int] = FIRST


@behaviour
@dataclass(frozen=True, slots=True)
class Unless(Verb):
    """Like `if`, but none of the conditions may hold."""

    unless: tuple[Condition, ...]
    order: ClassVar[int] = FIRST


@behaviour
@dataclass(frozen=True, slots=True)
class Once(Verb):
    """Like `unless` this flag, which it then sets."""

    once: str
    order: ClassVar[int] = FIRST


@behaviour
@dataclass(frozen=True, slots=True)
class Say(Verb):
    say: Words


@behaviour
@dataclass(frozen=True, slots=True)
class Note(Verb):
    """For the game master's eyes only."""

    note: Words


@behaviour
@dataclass(frozen=True, slots=True)
class Warn(Verb):
    """In a choice: the players are shown this and asked whether they are sure."""

    warn: Words


@behaviour
@dataclass(frozen=True, slots=True)
class Set(Verb):
    set: str


@behaviour
@dataclass(frozen=True, slots=True)
class Clear(Verb):
    clear: str


@behaviour
@dataclass(frozen=True, slots=True)
class Count(Verb):
    """Add to counters. A flag is a counter above zero."""

    count: dict[str, int]


@behaviour
@dataclass(frozen=True, slots=True)
class Do(Verb):
    """Run these tables one after another."""

    do: tuple[Block, ...]


@behaviour
@dataclass(frozen=True, slots=True)
class OneOf(Verb):
    """Run one of these tables, drawn by lot."""

    one_of: tuple[Block, ...]


@behaviour
@dataclass(frozen=True, slots=True)
class Choices(Verb):
    choices: tuple[Choice, ...]
    order: ClassVar[int] = LAST


@behaviour
@dataclass(frozen=True, slots=True)
class Goto(Verb):
    goto: PassageId
    order: ClassVar[int] = LAST + 1


@behaviour
@dataclass(frozen=True, slots=True)
class Flag(Condition):
    flag: str


@behaviour
@dataclass(frozen=True, slots=True)
class AtLeast(Condition):
    at_least: dict[str, int]


@component("engine.Counter")
@dataclass(frozen=True, slots=True)
class Counter:
    value: int


@component("engine.Scene")
@dataclass(frozen=True, slots=True)
class Scene(Task):
    """A passage being read. `cursor` leads to the next verb: a verb, one of its tables, a verb in that, and so on.

    `actor` is who the scene is about at present, and `subject` the thing in the world that started it.
    """

    passage: PassageId
    cursor: tuple[int, ...] = (0,)
    actor: Entity | None = None
    subject: Entity | None = None


@component("engine.Branch")
@dataclass(frozen=True, slots=True)
class Branch(Ruling):
    """The innermost scene goes on at another passage."""

    passage: PassageId


@component("engine.Choosing")
@dataclass(frozen=True, slots=True)
class Choosing(Prompt):
    """The innermost scene waits at its `choices`."""


@command("choose")
@dataclass(frozen=True, slots=True)
class Choose:
    option: int


@dataclass(slots=True)
class Preview:
    """A proposal, passed along the verbs of a choice: what it would need or roll, found without doing it.

    A verb that leaves the rest to chance clears `is_foreseeable`, and no odds are promised for rolls after it.
    """

    verb: Verb
    scene: Scene
    barred: Text | None = None
    detail: Text | None = None
    tags: list[str] = field(default_factory=list)
    check: Check | None = None
    is_foreseeable: bool = True


@dataclass(slots=True)
class Casting:
    """A proposal: the arguments that a scene's words may use, such as the actor's name."""

    scene: Scene
    args: dict[str, Argument]


def counter(world: World, name: str) -> int:
    found = world.find(world.keyed("counter:" + name), Counter)
    return found.value if found else 0


def set_counter(world: World, name: str, value: int) -> None:
    world.set(world.ensure("counter:" + name), Counter(value))


def branch(world: World, passage: str | None) -> None:
    """Send the innermost scene to a passage, or let it read on if there is none."""
    if passage:
        world.push(Branch(passage))


def all_hold(world: World, conditions: tuple[Condition, ...], scene: Scene) -> bool:
    return all(world.ask(condition, scene) for condition in conditions)


def words_in(world: World, scene: Scene, words: str) -> Text:
    return Text(words, world.emit(Casting(scene, {})).args)


def _admits(world: World, verb: Verb, scene: Scene) -> bool:
    match verb:
        case If():
            return all_hold(world, verb.if_, scene)
        case Unless():
            return not any(world.ask(condition, scene) for condition in verb.unless)
        case Once():
            return not counter(world, verb.once)
    return True


def _tables_of(verb: Verb) -> tuple[Block, ...]:
    match verb:
        case Do():
            return verb.do
        case OneOf():
            return verb.one_of
        case Choices():
            return tuple(choice.verbs for choice in verb.choices)
    return ()


def _verb_at(world: World, passage: str, cursor: tuple[int, ...]) -> Verb | None:
    """None past the end of a table, or if a save points at something that the book no longer has."""
    found = world.content[Passage].get(passage)
    block = found.verbs if found else ()
    try:
        for depth in range(1, len(cursor), 2):
            block = _tables_of(block[cursor[depth - 1]])[cursor[depth]]
        return block[cursor[-1]]
    except IndexError:
        return None


def _verb_just_read(scene: Scene) -> tuple[int, ...]:
    return (*scene.cursor[:-1], scene.cursor[-1] - 1)


def _at(scene: Scene, cursor: tuple[int, ...]) -> Scene:
    return Scene(scene.passage, cursor, scene.actor, scene.subject)


def _enter_table(world: World, table: int) -> None:
    entity, scene = world.current(Scene)
    world.set(entity, _at(scene, (*_verb_just_read(scene), table, 0)))


def _offer_of(world: World, scene: Scene, number: int, choice: Choice) -> Offer:
    preview = Preview(Verb(), scene)
    for verb in choice.verbs:
        preview.verb = verb
        world.emit(preview)
    label = words_in(world, preview.scene, choice.label)
    detail, barred, tags = preview.detail, preview.barred, tuple(preview.tags)
    warning = next((words_in(world, scene, verb.warn) for verb in choice.verbs if isinstance(verb, Warn)), None)
    return Offer(Choose(number), label, (), detail, warning, barred, odds=lambda: preview.check, tags=tags)


class SceneSystem(System):
    """Reads one verb each time the scene is on top, so whatever a verb starts is over before the next."""

    @on(Scene)
    def read_on(self, world: World, scene: Scene) -> None:
        verb = _verb_at(world, scene.passage, scene.cursor)
        if verb is not None and _admits(world, verb, scene):
            world.set(world.current(Scene)[0], _at(scene, (*scene.cursor[:-1], scene.cursor[-1] + 1)))
            world.emit(verb)
        elif isinstance(verb, If) and verb.else_:
            branch(world, verb.else_)
        elif len(scene.cursor) == 1:
            world.finish(Scene)
        else:
            *outer, holder, table, _ = scene.cursor
            parent = _verb_at(world, scene.passage, (*outer, holder))
            has_more = isinstance(parent, Do) and table + 1 < len(parent.do)
            cursor = (*outer, holder, table + 1, 0) if has_more else (*outer, holder + 1)
            world.set(world.current(Scene)[0], _at(scene, cursor))

    @on(Branch)
    def turn_the_page(self, world: World, step: Branch) -> None:
        entity, scene = world.current(Scene)
        world.set(entity, replace(scene, passage=step.passage, cursor=(0,)))

    @on(Goto)
    def go(self, world: World, verb: Goto) -> None:
        branch(world, verb.goto)

    @on(Do)
    def do_each(self, world: World, _verb: Do) -> None:
        _enter_table(world, 0)

    @on(OneOf)
    def draw_one(self, world: World, verb: OneOf) -> None:
        if verb.one_of:
            _enter_table(world, world.random("table:" + world.current(Scene)[1].passage, len(verb.one_of)))

    @on(Say)
    def narrate(self, world: World, verb: Say) -> None:
        world.tell(words_in(world, world.current(Scene)[1], verb.say), "story")

    @on(Note)
    def confide(self, world: World, verb: Note) -> None:
        world.tell(words_in(world, world.current(Scene)[1], verb.note), "note", secret=True)


class FlagSystem(System):
    @on(Set)
    @on(Once)
    def raise_flag(self, world: World, verb: Set | Once) -> None:
        set_counter(world, verb.set if isinstance(verb, Set) else verb.once, 1)

    @on(Clear)
    def lower_flag(self, world: World, verb: Clear) -> None:
        set_counter(world, verb.clear, 0)

    @on(Count)
    def count(self, world: World, verb: Count) -> None:
        for name, amount in verb.count.items():
            set_counter(world, name, counter(world, name) + amount)

    @answers(Flag)
    def is_raised(self, world: World, condition: Flag, _scene: Scene) -> bool:
        return counter(world, condition.flag) > 0

    @answers(AtLeast)
    def has_reached(self, world: World, condition: AtLeast, _scene: Scene) -> bool:
        return all(counter(world, name) >= least for name, least in condition.at_least.items())


class ChoiceSystem(System):
    """Choices of which none can be taken are passed over, so a scene cannot leave the table stuck."""

    @on(Choices)
    def ask(self, world: World, _verb: Choices) -> None:
        world.push(Choosing())

    @on(Choosing)
    def skip_if_empty(self, world: World, prompt: Choosing) -> None:
        if all(offer.barred for offer in self.options(world, prompt)):
            world.finish(Choosing)

    @offers(Choose, during=Choosing)
    def options(self, world: World, _prompt: Choosing) -> Iterator[Offer]:
        scene = world.current(Scene)[1]
        verb = _verb_at(world, scene.passage, _verb_just_read(scene))
        for number, choice in enumerate(verb.choices if isinstance(verb, Choices) else ()):
            if all(_admits(world, guard, scene) for guard in choice.verbs):
                yield _offer_of(world, scene, number, choice)

    @on(Choose)
    def take(self, world: World, choose: Choose) -> None:
        chosen = next(offer for offer in self.options(world, Choosing()) if offer.command == choose)
        world.tell(chosen.label, "choice")
        world.finish(Choosing)
        _enter_table(world, choose.option)
