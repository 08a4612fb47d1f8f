"""Other morale: hazards break together. After a round in which they had losses, the steadiest rolls for all.

It takes the place of the printed rule, and takes away the kron's turning, the other way in which hazards flee.
"""

from dataclasses import dataclass

from engine import ROOT, Check, Registry, System, World, component, on, text
from game import (
    MAIN_ROLL,
    BattleEnded,
    Felled,
    Hazard,
    NerveTest,
    RoundEnded,
    morale_of,
    name_of,
    rout,
    standing_hazards,
)

FOR_EACH_LOSS = 2


@component("panic.Losses")
@dataclass(frozen=True, slots=True)
class Losses:
    """On the root: the hazards that have fallen in this battle, and whether they are `shaken` in this round."""

    fallen: int = 0
    shaken: bool = False


class PanicSystem(System):
    @on(Felled)
    def count_loss(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Hazard):
            world.set(ROOT, Losses((world.find(ROOT, Losses) or Losses()).fallen + 1, shaken=True))

    @on(NerveTest)
    def shake(self, world: World, _test: NerveTest) -> None:
        """A boon or a leader's fall calls for a roll."""
        world.set(ROOT, Losses((world.find(ROOT, Losses) or Losses()).fallen, shaken=True))

    @on(RoundEnded)
    def roll_for_all(self, world: World, _ended: RoundEnded) -> None:
        if not (losses := world.find(ROOT, Losses)) or not losses.shaken:
            return
        world.set(ROOT, Losses(losses.fallen))
        if morales := {one: morale for one in standing_hazards(world) if (morale := morale_of(world, one))}:
            steadiest = max(morales, key=morales.__getitem__)
            check = Check("morale", text("panic.roll", hazard=name_of(world, steadiest)), MAIN_ROLL, morales[steadiest])
            check.add(text("panic.losses"), FOR_EACH_LOSS * losses.fallen)
            if world.roll(check):
                world.tell(text("panic.breaks"), "gain")
                for hazard in morales:
                    rout(world, hazard)

    @on(BattleEnded)
    def forget(self, world: World, _ended: BattleEnded) -> None:
        world.remove(ROOT, Losses)


def setup(registry: Registry) -> None:
    registry.add(Losses)
    registry.replace("base.Morale", PanicSystem)
    registry.remove("base.Turning")
