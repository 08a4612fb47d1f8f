"""The game master sends a scene down any of its branches, or puts the party somewhere else."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from engine import ROOT, Entity, Offer, Scene, Step, System, Text, World, command, offers, on, text
from engine.packs.content_types import values_in
from engine.scenes.choices import Choose, Choosing
from engine.scenes.interpreter import Branch, enter_block, passes, running_verb, words_in
from engine.scenes.verbs import PASSAGES, Choice, Choices, Guard, Passage, Say
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.castle.components import Exploring, Inside, Room
from game.rules.castle.content import Adventure
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.plan_queries import named_in_castle
from game.rules.castle.room_numbers import room_numbers
from game.rules.castle.verbs import Move
from game.rules.gm.gm_control import waiting_step
from game.rules.land.components import Arrival, Land, Settlement, Site, Travelling, Whereabouts
from game.rules.land.travel import move_token, stop_name
from game.rules.story.components import Picking

BRANCHES_MENU = Text("gm.menu.branch")


@command("gm.choose")
@frozen
class ChooseFor(GmCommand):
    """Take one of a scene's choices for the players, even one that they are not offered."""

    option: int


@command("gm.turn_to")
@frozen
class TurnTo(GmCommand):
    """Go on at a passage that the present one can lead to, whatever the dice or the flags say."""

    passage: str


@command("gm.move_party")
@frozen
class MoveParty(GmCommand):
    """Put the party in a room of its castle, or at a place on the land. No time passes."""

    to: Entity


def written_choices(world: World) -> tuple[Choice, ...]:
    """Return all the choices that the scene waits at, hidden or not."""
    verb = running_verb(world, world.current(Scene)[1])
    return verb.choices if isinstance(verb, Choices) else ()


def _labels(world: World) -> list[tuple[Text, bool]]:
    """Return each written choice's label, and whether the players are offered it."""
    scene, offered = (
        world.current(Scene)[1],
        {one.command.option: one.label for one in world.offers(Choosing(), Choose)},
    )
    choices = enumerate(written_choices(world))
    return [(offered.get(at) or words_in(world, scene, choice.label), at in offered) for at, choice in choices]


def _opening_of(world: World, scene: Scene, passage: str) -> Text | None:
    says = (value for value, _ in values_in(world.content[Passage][passage]) if isinstance(value, Say))
    return next((words_in(world, scene, verb.say) for verb in says), None)


class SteeringSystem(System):
    @offers(ChooseFor, during=Choosing)
    def offer_choose_for(self, world: World, _prompt: Choosing) -> Iterator[Offer]:
        for number, (label, is_offered) in enumerate(_labels(world)):
            yield Offer(
                ChooseFor(number), label if is_offered else text("gm.hidden_choice", choice=label), (BRANCHES_MENU,)
            )

    @on(ChooseFor)
    def choose_for(self, world: World, order: ChooseFor) -> None:
        choice, scene = written_choices(world)[order.option], world.current(Scene)[1]
        guards = list(takewhile(lambda verb: isinstance(verb, Guard), choice.verbs))
        world.tell(_labels(world)[order.option][0], "choice")
        world.finish(Choosing)
        enter_block(world, order.option)
        if not all(passes(world, guard, scene) for guard in guards):
            entity, scene = world.current(Scene)
            world.set(entity, replace(scene, cursor=(*scene.cursor[:-1], len(guards))))

    @offers(TurnTo, during=(Choosing, Picking, Branch))
    def offer_turn_to(self, world: World, _step: Step) -> Iterator[Offer]:
        scene, passages = world.current(Scene)[1], world.content[Passage]
        values = values_in(passages[scene.passage]) if scene.passage in passages else ()
        for name in dict.fromkeys(value for value, described in values if described.ref == PASSAGES):
            if name in passages:
                label = text("gm.turn_to", passage=name.rpartition(".")[2].replace("_", " "))
                yield Offer(TurnTo(name), label, (BRANCHES_MENU,), _opening_of(world, scene, name))

    @on(TurnTo)
    def turn_to(self, world: World, order: TurnTo) -> None:
        world.drop(waiting_step(world)[0])
        world.emit(Branch(order.passage))

    @offers(MoveParty, during=(Exploring, Travelling))
    def offer_move_party(self, world: World, _prompt: Step) -> Iterator[Offer]:
        menu = (Text("gm.menu.move_party"),)
        if inside := world.find(ROOT, Inside):
            for key, number in room_numbers(world.content[Adventure][inside.adventure]).items():
                if room := named_in_castle(world, "room", key):
                    label = text("gm.room_numbered", n=number, room=Text(written_room(world, room).name))
                    yield Offer(MoveParty(room), label, menu)
            return
        for stop in world.the(Land).stops:
            if (world.has(stop, Settlement) or world.has(stop, Site)) and stop != world.the(Whereabouts).stop:
                yield Offer(MoveParty(stop), stop_name(world, stop), menu)

    @on(MoveParty)
    def move_party(self, world: World, order: MoveParty) -> None:
        world.tell(Text("gm.moves_party"))
        if room := world.find(order.to, Room):
            world.emit(Move(room.key))
        else:
            move_token(world, order.to)
            world.set(ROOT, Whereabouts(order.to))  # It came by no road, so it has none to fall back along.
            world.push(Arrival(order.to))
