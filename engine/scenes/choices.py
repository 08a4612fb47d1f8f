"""The verb `choices`: offering a scene's choices to the players, and taking one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.ecs.components import component
from engine.ecs.systems import System, offers, on
from engine.ecs.world import World
from engine.scenes.interpreter import Scene, enter_block, passes, running_verb, words_in
from engine.scenes.verbs import Choice, Choices, Verb, Warn
from engine.texts.catalogue import Text
from engine.turns.agenda import Prompt
from engine.turns.commands import Offer, command
from engine.turns.dice import Check
from engine.values.frozen import frozen


@component("engine.Choosing")
@frozen
class Choosing(Prompt):
    """The innermost scene waits at its `choices`."""


@command("choose")
@frozen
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


def _offer_of(world: World, scene: Scene, number: int, choice: Choice) -> Offer:
    preview = Preview(Verb(), scene)
    for verb in choice.verbs:
        preview.verb = verb
        world.emit(preview)
    label = words_in(world, preview.scene, choice.label)
    detail, barred, tags = preview.detail, preview.barred, tuple(preview.tags)
    warning = next((words_in(world, scene, verb.warn) for verb in choice.verbs if isinstance(verb, Warn)), None)
    return Offer(Choose(number), label, (), detail, warning, barred, odds=lambda: preview.check, tags=tags)


class ChoiceSystem(System):
    """Offers a scene's choices. If none can be taken they are skipped, so that a scene cannot leave the game stuck."""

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
        verb = running_verb(world, scene)
        for number, choice in enumerate(verb.choices if isinstance(verb, Choices) else ()):
            if all(passes(world, guard, scene) for guard in choice.verbs):
                yield _offer_of(world, scene, number, choice)

    @on(Choose)
    def take(self, world: World, choose: Choose) -> None:
        chosen = next(offer for offer in self.options(world, Choosing()) if offer.command == choose)
        world.tell(chosen.label, "choice")
        world.finish(Choosing)
        enter_block(world, choose.option)
