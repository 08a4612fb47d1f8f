"""Counts the party's steps on a plan where something keeps time by them, and lets the party stand still for one."""

from collections.abc import Iterator

from engine import ROOT, Entity, Offer, System, Text, World, command, component, offers, on
from engine.values.frozen import frozen
from game.rules.castle.components import At, Exploring, HazardsStir, Inside, Walking
from game.rules.castle.events import Imperilling, PartyMoved, Routing


@component("base.Paces")
@frozen
class Paces:
    """On a plan: how many steps the party has taken on it since they began to matter."""

    count: int = 0


@command("linger")
@frozen
class Linger:
    """Stand still for the time of one step."""


def count_paces(world: World, plan: Entity) -> None:
    if not world.has(plan, Paces):
        world.set(plan, Paces())


class PaceCountSystem(System):
    @on(Routing)
    def ask_for_every_step(self, world: World, routing: Routing) -> None:
        routing.is_stepwise |= world.has(routing.plan, Paces)

    @on(PartyMoved)
    def count(self, world: World, moved: PartyMoved) -> None:
        if paces := world.find(moved.end.plan, Paces):
            world.set(moved.end.plan, Paces(paces.count + 1))

    @offers(Linger, during=Exploring)
    def offer_linger(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        if world.has(world.the(Inside).plan, Paces):
            yield Offer(Linger(), Text("do.linger"), detail=Text("detail.linger"))

    @on(Linger)
    def linger(self, world: World, _linger: Linger) -> None:
        inside = world.the(Inside)
        here = At(inside.plan, inside.x, inside.y)
        world.push(HazardsStir())
        world.emit(PartyMoved(here, here, is_step=True))

    @on(HazardsStir)
    def stop_short(self, world: World, _stir: HazardsStir) -> None:
        """Stop a walk whose next step has become dangerous, as any line in the log does."""
        inside = world.find(ROOT, Inside)
        if inside and world.has(inside.plan, Paces) and (walk := world.nearest(Walking)) and walk[1].path:
            for warning, points in world.emit(Imperilling(inside.plan)).passing:
                if walk[1].path[0] in points:
                    world.tell(warning)
                    return
