"""Sees to it that a battle on the field ends, and sums it up."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on, text
from engine.ecs.world import Checked
from game.rules.combat.events import BattleBegan, BattleEnded, HitCheck, RoundBegan
from game.rules.combat.fighters import standing_heroes
from game.rules.combat.flight import escape_together
from game.rules.core.units import printed
from game.rules.field.components import FieldRecord
from game.rules.heroes.components import Party, RiskPoints

MOST_QUIET_ROUNDS = 5
MOST_ROUNDS = 40


class StalemateSystem(System):
    """The two sides part after five rounds with no roll to hit, or after forty in all."""

    @on(Checked)
    def note_a_blow(self, world: World, checked: Checked) -> None:
        if isinstance(checked.check, HitCheck) and (record := world.find(ROOT, FieldRecord)):
            world.set(ROOT, replace(record, last_blow_in=record.round))

    @on(RoundBegan)
    def part(self, world: World, began: RoundBegan) -> None:
        if record := world.find(ROOT, FieldRecord):
            if began.round > min(record.last_blow_in + MOST_QUIET_ROUNDS, MOST_ROUNDS):
                world.tell(Text("news.stalemate"))
                escape_together(world)
            else:
                world.set(ROOT, replace(record, round=began.round))


def party_rp(world: World) -> int:
    return sum(world.get(hero, RiskPoints).now for hero in world.the(Party).heroes)


class SummarySystem(System):
    after = ("base.Deployment",)

    @on(BattleBegan)
    def note_the_start(self, world: World, _began: BattleBegan) -> None:
        if record := world.find(ROOT, FieldRecord):
            world.set(ROOT, replace(record, rp_at_start=party_rp(world)))

    @on(BattleEnded)
    def sum_up(self, world: World, _ended: BattleEnded) -> None:
        if record := world.find(ROOT, FieldRecord):
            world.remove(ROOT, FieldRecord)
            if standing_heroes(world):
                lost = printed(max(record.rp_at_start - party_rp(world), 0))
                world.tell(text("news.summary" if lost else "news.summary_unhurt", n=record.round, rp=lost))
