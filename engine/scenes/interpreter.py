"""The scene interpreter, which runs the verbs of a passage one at a time."""

from dataclasses import dataclass, replace

from engine.ecs.components import Entity, component
from engine.ecs.systems import System, on
from engine.ecs.world import World
from engine.scenes.counters import counter
from engine.scenes.verbs import Conditions, Do, Goto, If, Note, Once, OneOf, Passage, PassageId, Say, Unless, Verb
from engine.texts.catalogue import Argument, Text
from engine.turns.agenda import Ruling, Task
from engine.values.frozen import frozen


@component("engine.Scene")
@dataclass(frozen=True, slots=True)
class Scene(Task):
    """A passage being read. `cursor` leads to the next verb: a verb, one of its blocks, a verb in that, and so on.

    `actor` is who the scene is about at present, and `subject` the thing in the world that started it.
    """

    passage: PassageId
    cursor: tuple[int, ...] = (0,)
    actor: Entity | None = None
    subject: Entity | None = None


@component("engine.Branch")
@frozen
class Branch(Ruling):
    """The innermost scene goes on at another passage."""

    passage: PassageId


@dataclass(slots=True)
class Casting:
    """A proposal: the arguments that a scene's words may use, such as the actor's name."""

    scene: Scene
    args: dict[str, Argument]


def branch(world: World, passage: str | None) -> None:
    """Send the innermost scene to a passage, or let it read on if there is none."""
    if passage:
        world.push(Branch(passage))


def all_hold(world: World, conditions: Conditions, scene: Scene) -> bool:
    return all(world.ask(condition, scene) for condition in conditions)


def words_in(world: World, scene: Scene, words: str) -> Text:
    """Return a text of a scene, with the arguments that it may use, such as the actor's name."""
    return Text(words, world.emit(Casting(scene, {})).args)


def passes(world: World, verb: Verb, scene: Scene) -> bool:
    """Return whether a guard lets the scene go on. Any other verb does."""
    match verb:
        case If():
            return all_hold(world, verb.if_, scene)
        case Unless():
            return not any(world.ask(condition, scene) for condition in verb.unless)
        case Once():
            return not counter(world, verb.once)
    return True


def _verb_at(world: World, passage: str, cursor: tuple[int, ...]) -> Verb | None:
    """Return the verb at a cursor: None past the end of a block, or if a save points at one that is gone."""
    found = world.content[Passage].get(passage)
    block = found.verbs if found else ()
    try:
        for depth in range(1, len(cursor), 2):
            block = block[cursor[depth - 1]].scene_flow().blocks[cursor[depth]]
        return block[cursor[-1]]
    except IndexError:
        return None


def _running_cursor(scene: Scene) -> tuple[int, ...]:
    return (*scene.cursor[:-1], scene.cursor[-1] - 1)


def _at(scene: Scene, cursor: tuple[int, ...]) -> Scene:
    return Scene(scene.passage, cursor, scene.actor, scene.subject)


def running_verb(world: World, scene: Scene) -> Verb | None:
    """Return the verb that a scene has started and is waiting on."""
    return _verb_at(world, scene.passage, _running_cursor(scene))


def enter_block(world: World, number: int) -> None:
    """Send the innermost scene into one of the `blocks` that its running verb declares, counted from 0."""
    entity, scene = world.current(Scene)
    world.set(entity, _at(scene, (*_running_cursor(scene), number, 0)))


class SceneSystem(System):
    """Reads one verb each time the scene is on top, so whatever a verb starts is over before the next."""

    @on(Scene)
    def run_next_verb(self, world: World, scene: Scene) -> None:
        verb = _verb_at(world, scene.passage, scene.cursor)
        if verb is not None and passes(world, verb, scene):
            world.set(world.current(Scene)[0], _at(scene, (*scene.cursor[:-1], scene.cursor[-1] + 1)))
            world.emit(verb)
        elif isinstance(verb, If) and verb.else_:
            branch(world, verb.else_)
        elif len(scene.cursor) == 1:
            world.finish(Scene)
        else:
            *outer, holder, block, _ = scene.cursor
            parent = _verb_at(world, scene.passage, (*outer, holder))
            has_more = parent and (flow := parent.scene_flow()).runs == "all" and block + 1 < len(flow.blocks)
            cursor = (*outer, holder, block + 1, 0) if has_more else (*outer, holder + 1)
            world.set(world.current(Scene)[0], _at(scene, cursor))

    @on(Branch)
    def jump(self, world: World, step: Branch) -> None:
        entity, scene = world.current(Scene)
        world.set(entity, replace(scene, passage=step.passage, cursor=(0,)))

    @on(Goto)
    def go(self, world: World, verb: Goto) -> None:
        branch(world, verb.goto)

    @on(Do)
    def do_each(self, world: World, _verb: Do) -> None:
        enter_block(world, 0)

    @on(OneOf)
    def draw_one(self, world: World, verb: OneOf) -> None:
        if verb.one_of:
            enter_block(world, world.random("table:" + world.current(Scene)[1].passage, len(verb.one_of)))

    @on(Say)
    def narrate(self, world: World, verb: Say) -> None:
        world.tell(words_in(world, world.current(Scene)[1], verb.say), "story")

    @on(Note)
    def tell_gm(self, world: World, verb: Note) -> None:
        world.tell(words_in(world, world.current(Scene)[1], verb.note), "note", secret=True)
