"""Stops auto-battle before a step that would take the party into more danger than the player allows."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from engine import ROOT, Entity, System, Text, World, on, text
from game.rules.combat.auto_battle import Auto, best_action
from game.rules.combat.components import AutoBattle, Battle, HeroTurn
from game.rules.combat.fighters import current_battle
from game.rules.core.naming import name_of
from game.rules.core.units import in_percent
from game.rules.field.components import FieldRecord
from game.rules.field.heroes.moving import may_act_on_the_field
from game.rules.field.preview import supposed
from game.rules.heroes.components import Seat


def _reason_to_stop(world: World, hero: Entity, threshold: int) -> Text | None:
    action = best_action(world, hero)
    for fears_the_unseen in (False, True):
        with supposed(world, hero, action, fears_the_unseen=fears_the_unseen) as (_, risks):
            known = [risk for risk in risks.values() if risk]
        if len(known) < len(risks):
            return Text("news.auto_unknown")
        chance = 1 - prod((1 - risk.chance for risk in known), start=Fraction(1))
        is_at_least = any(risk.has_unseen_specials for risk in known)
        if 100 * chance > threshold and fears_the_unseen:
            return Text("news.auto_unseen")
        if 100 * chance > threshold:
            wording = "news.auto_next_at_least" if is_at_least else "news.auto_next"
            return text(wording, hero=name_of(world, hero), n=in_percent(chance, is_at_least=is_at_least))
        if not is_at_least:
            break
    return None


class CautionSystem(System):
    """After the round that it was asked in, auto-battle weighs the risk where each hero is about to stand."""

    after = ("base.Intent", "base.Drain", "base.Rust")
    before = ("base.AutoBattle",)

    @on(Auto)
    def note_the_round(self, world: World, _order: Auto) -> None:
        if record := world.find(ROOT, FieldRecord):
            world.set(ROOT, replace(record, auto_asked_in=current_battle(world).round))

    @on(HeroTurn)
    def look_before_leaping(self, world: World, turn: HeroTurn) -> None:
        entity, battle = world.current(Battle)
        auto = world.find(entity, AutoBattle)
        if not auto or auto.threshold is None or auto.threshold >= 100 or not world.nearest(HeroTurn):
            return
        is_played = may_act_on_the_field(world, turn.hero) and world.get(turn.hero, Seat).name in auto.seats
        is_weighed = is_played and world.the(FieldRecord).auto_asked_in < battle.round <= auto.last_round
        if is_weighed and (reason := _reason_to_stop(world, turn.hero, auto.threshold)):
            world.remove(entity, AutoBattle)
            world.tell(reason)
