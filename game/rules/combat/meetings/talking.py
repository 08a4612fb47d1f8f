"""Talking to a band, paying it off or passing it by. What comes of it depends on its aggression.

| d6      | 1      | 2        | 3              | 4            | 5                          | 6       |
|---------|--------|----------|----------------|--------------|----------------------------|---------|
| Attacks | no     | no       | after the talk | on 4–6 of d6 | unless paid or backed from | at once |
"""

from collections.abc import Iterator
from dataclasses import replace

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import branch
from engine.values.frozen import frozen
from game.rules.castle.components import At
from game.rules.combat.components import Band, Meeting
from game.rules.combat.meetings.bands import aggression_of, disband, get_away_from, start_battle
from game.rules.core.dice import D6
from game.rules.core.naming import card_in_band
from game.rules.core.units import ASLEEP, GRASPING, HARSH, WATCHFUL
from game.rules.items.money import cannot_afford, pay

KEEPS_ITS_TEMPER_ON = (1, 2, 3)
TOLL_A_HIT_DIE = 5


@command("talk")
@frozen
class Talk:
    """Talk to the band that has been met."""


@command("attack")
@frozen
class AttackBand:
    pass


@command("pass_by")
@frozen
class PassBy:
    pass


@command("pay_off")
@frozen
class PayOff:
    pass


@command("withdraw")
@frozen
class Withdraw:
    pass


def _pay_off_price(world: World, entity: Entity) -> int:
    band = world.get(entity, Band)
    return TOLL_A_HIT_DIE * sum(card_in_band(world, band, card).hd * count for card, count in band.cards)


def _temper_check() -> Check:
    return Check("temper", Text("roll.temper"), D6, on=KEEPS_ITS_TEMPER_ON)


def make_peace(world: World, meeting: Meeting) -> None:
    """End a meeting in peace. A band on the plan stays there and troubles the party no more."""
    band = world.get(meeting.band, Band)
    if world.has(meeting.band, At):
        world.set(meeting.band, replace(band, aggression=min(band.aggression or WATCHFUL, WATCHFUL)))
    else:
        disband(world, meeting.band)
    branch(world, meeting.branches.peace)


class MeetingSystem(System):
    @offers(Talk, during=Meeting)
    def offer_talk(self, world: World, meeting: Meeting) -> Iterator[Offer]:
        aggression = aggression_of(world, meeting.band)
        odds = _temper_check if aggression == HARSH else None
        yield Offer(Talk(), Text("do.talk"), detail=Text(f"detail.talk.{aggression}"), odds=odds)

    @on(Talk)
    def talk(self, world: World, _talk: Talk) -> None:
        meeting = world.finish(Meeting)
        band, aggression = world.get(meeting.band, Band), aggression_of(world, meeting.band)
        speaker = card_in_band(world, band, band.cards[0][0])
        world.tell(text("news.says", hazard=Text(speaker.name), voice=Text(speaker.voice)), "speech")
        if aggression == ASLEEP:
            world.set(meeting.band, replace(band, aggression=WATCHFUL))
        if aggression <= WATCHFUL or (aggression == HARSH and world.roll(_temper_check())):
            make_peace(world, meeting)
        else:
            start_battle(world, meeting.band, meeting.branches)

    @offers(PassBy, during=Meeting)
    def offer_pass_by(self, world: World, meeting: Meeting) -> Iterator[Offer]:
        """It is listed even where it is barred, or the next row, which attacks, would take its place."""
        barred = None if aggression_of(world, meeting.band) <= WATCHFUL else Text("barred.no_passing")
        yield Offer(PassBy(), Text("do.pass_by"), barred=barred)

    @on(PassBy)
    def pass_by(self, world: World, _pass_by: PassBy) -> None:
        world.tell(Text("news.passes_by"))
        make_peace(world, world.finish(Meeting))

    @offers(PayOff, during=Meeting)
    def offer_pay_off(self, world: World, meeting: Meeting) -> Iterator[Offer]:
        if aggression_of(world, meeting.band) == GRASPING:
            toll = _pay_off_price(world, meeting.band)
            yield Offer(PayOff(), text("do.pay_off", n=toll), barred=cannot_afford(world, toll))

    @on(PayOff)
    def pay_off(self, world: World, _pay_off: PayOff) -> None:
        meeting = world.finish(Meeting)
        pay(world, _pay_off_price(world, meeting.band))
        make_peace(world, meeting)

    @offers(Withdraw, during=Meeting)
    def offer_withdraw(self, world: World, meeting: Meeting) -> Iterator[Offer]:
        if aggression_of(world, meeting.band) == GRASPING:
            yield Offer(Withdraw(), Text("do.withdraw"))

    @on(Withdraw)
    def withdraw(self, world: World, _withdraw: Withdraw) -> None:
        meeting = world.finish(Meeting)
        world.tell(Text("news.withdraws"))
        get_away_from(world, meeting.band, meeting.branches, alert=False)

    @offers(AttackBand, during=Meeting)
    def offer_attack(self, _world: World, _meeting: Meeting) -> Iterator[Offer]:
        yield Offer(AttackBand(), Text("do.attack"))

    @on(AttackBand)
    def attack(self, world: World, _attack: AttackBand) -> None:
        meeting = world.finish(Meeting)
        start_battle(world, meeting.band, meeting.branches)
