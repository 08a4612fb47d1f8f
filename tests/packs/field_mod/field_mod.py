"""A mod that knows nothing of the field. Hazards hit better and harder, and it notes each step and round."""

from dataclasses import dataclass

from engine import ROOT, Modifier, System, Text, component, on
from game import Damaging, HitCheck, RoundBegan, RoundEnded, Stepped, standing_hazards


@component("field_mod.Heard")
@dataclass(frozen=True, slots=True)
class Heard:
    rounds: tuple[str, ...] = ()
    steps: tuple[tuple[int, int, int], ...] = ()


class FierceSystem(System):
    @on(HitCheck)
    def hit_better(self, world, check):
        if check.actor in standing_hazards(world):
            check.add(Text("edge.keen"), 3)

    @on(Damaging)
    def hit_harder(self, world, damaging):
        if damaging.attacker in standing_hazards(world):
            damaging.modifiers.append(Modifier(Text("edge.rages"), 2))


class ListeningSystem(System):
    @on(RoundBegan)
    @on(RoundEnded)
    def note_a_round(self, world, event):
        heard = world.find(ROOT, Heard) or Heard()
        world.set(ROOT, Heard((*heard.rounds, f"{type(event).__name__} {event.round}"), heard.steps))

    @on(Stepped)
    def note_a_step(self, world, step):
        heard = world.find(ROOT, Heard) or Heard()
        world.set(ROOT, Heard(heard.rounds, (*heard.steps, (int(step.who), step.x, step.y))))


def setup(registry):
    registry.add(Heard, FierceSystem, ListeningSystem)
