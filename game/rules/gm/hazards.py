"""The game master brings hazards in, and chooses what they do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import Bounds, Entity, Offer, Scene, Step, System, Text, World, command, offers, on, text
from engine.scenes.counters import counter, set_counter
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.castle.components import Exploring
from game.rules.combat.blows.hit_and_damage import hit_check
from game.rules.combat.components import (
    Band,
    Battle,
    Branches,
    Hazard,
    HazardTurn,
    HeroTurn,
    Meeting,
    NerveTest,
    NerveTested,
    Out,
)
from game.rules.combat.content import Card
from game.rules.combat.events import Reaching
from game.rules.combat.fighters import amend_battle, targets_of
from game.rules.combat.hazard_turns import begin_turn
from game.rules.combat.meetings.bands import make_members, manner_name, meet, start_battle
from game.rules.core.naming import card_in_band, card_name, counted, name_of
from game.rules.core.seat_names import MOST_HAZARDS_AT_ONCE, MOST_HAZARDS_IN_A_BAND
from game.rules.core.units import ASLEEP, HOSTILE
from game.rules.field.board.squares import is_on_the_field
from game.rules.gm.gm_control import waiting_step
from game.rules.gm.narration import bands_at_hand
from game.rules.land.components import Travelling
from game.rules.story.journal import enter_in_bestiary

OPEN_TO_NEWCOMERS = (Travelling, Exploring, Meeting, HeroTurn, HazardTurn)
ROLLED = 0


@command("gm.bring_in")
@frozen
class BringIn(GmCommand):
    """Add hazards to the meeting or battle, or start a meeting with them. An `aggression` of 0 is rolled."""

    card: str
    count: int = 1
    aggression: int = ROLLED


@command("gm.set_aggression")
@frozen
class SetAggression(GmCommand):
    band: Entity
    aggression: int


@command("gm.strike")
@frozen
class GmStrike(GmCommand):
    """Aim the blows of the hazard whose turn it is at this target, and not by lot."""

    target: Entity


@command("gm.hold")
@frozen
class Hold(GmCommand):
    """Make the hazard do nothing with its turn, or pass its morale roll."""


@command("gm.rout")
@frozen
class Rout(GmCommand):
    """Make the hazard flee."""


def band_in_play(world: World) -> Entity | None:
    battle, meeting = world.nearest(Battle), world.nearest(Meeting)
    return battle[1].band if battle else meeting[1].band if meeting else None


def _reinforce(world: World, entity: Entity, card: str, count: int) -> None:
    band = world.get(entity, Band)
    world.set(entity, replace(band, cards=tuple((Counter(dict(band.cards)) + Counter({card: count})).items())))
    enter_in_bestiary(world, [card])
    world.tell(text("gm.joins", band=counted(card_name(world, card), count)), "harm")
    if band.members:
        make_members(world, entity, [(card, card_in_band(world, band, card))] * count)
    if battle := world.nearest(Battle):
        amend_battle(world, hazards=(*battle[1].hazards, *world.get(entity, Band).members[-count:]))


def new_band(world: World, card: str, count: int, aggression: int) -> Entity:
    set_counter(world, "bands brought in", number := counter(world, "bands brought in") + 1)
    cards = ((card, count),)
    return world.spawn(Band(f"brought in {number}", cards, Branches(), aggression=aggression or None, is_noticed=True))


def appear(world: World, band: Entity) -> None:
    world.tell(text("gm.appears", band=name_of(world, band)), "story")
    world.push(Scene("", subject=band))
    meet(world, band, Branches())


def room_for_newcomers(world: World) -> int:
    band = band_in_play(world)
    return MOST_HAZARDS_IN_A_BAND - (sum(count for _, count in world.get(band, Band).cards) if band else 0)


def why_no_newcomers(world: World, step: Step) -> Text | None:
    if not isinstance(step, OPEN_TO_NEWCOMERS):
        return Text("gm.barred.in_a_scene")
    return text("gm.barred.crowd", n=MOST_HAZARDS_IN_A_BAND) if room_for_newcomers(world) < 1 else None


class BringingInSystem(System):
    """Brings hazards in. Newcomers to a battle strike from the next round."""

    @offers(BringIn, during=Step)
    def offer_bring_in(self, world: World, step: Step) -> Iterator[Offer]:
        band, room, barred = band_in_play(world), room_for_newcomers(world), why_no_newcomers(world, step)
        free = {"count": Bounds(1, max(1, min(room, MOST_HAZARDS_AT_ONCE)))}
        free |= {} if band else {"aggression": Bounds(ROLLED, HOSTILE)}
        for name, card in sorted(world.content[Card].items(), key=lambda pair: pair[1].number):
            menu = (Text("gm.menu.bring_in"),)
            yield Offer(BringIn(name), Text(card.name), menu, Text(card.about), barred=barred, free=free)

    @on(BringIn)
    def bring_in(self, world: World, order: BringIn) -> None:
        if band := band_in_play(world):
            _reinforce(world, band, order.card, order.count)
            return
        appear(world, new_band(world, order.card, order.count, order.aggression))


class DirectingSystem(System):
    @offers(GmStrike, during=HazardTurn)
    def offer_strike(self, world: World, turn: HazardTurn) -> Iterator[Offer]:
        for target in targets_of(world, turn.hazard, "melee") if world.get(turn.hazard, Hazard).attacks else ():
            if world.emit(Reaching(turn.hazard, target)).arrives:
                # On the field the roll depends on where the hazard will stand, which is settled only once it is aimed.
                odds = None if is_on_the_field(world) else partial(hit_check, world, turn.hazard, target, "melee")
                yield Offer(GmStrike(target), text("gm.strike", target=name_of(world, target)), odds=odds)

    @on(GmStrike)
    def strike(self, world: World, order: GmStrike) -> None:
        begin_turn(world, world.finish(HazardTurn).hazard, order.target)

    @offers(Hold, during=(HazardTurn, NerveTest))
    def offer_hold(self, _world: World, ruling: HazardTurn | NerveTest) -> Iterator[Offer]:
        yield Offer(Hold(), Text("gm.hold" if isinstance(ruling, HazardTurn) else "gm.stand"))

    @offers(Rout, during=(HazardTurn, NerveTest))
    def offer_rout(self, _world: World, _ruling: HazardTurn | NerveTest) -> Iterator[Offer]:
        yield Offer(Rout(), Text("gm.rout"))

    @on(Hold)
    @on(Rout)
    def hold_or_rout(self, world: World, order: Hold | Rout) -> None:
        entity, ruling = waiting_step(world)
        assert isinstance(ruling, HazardTurn | NerveTest)
        world.drop(entity)
        name = name_of(world, ruling.hazard)
        if isinstance(order, Rout):
            world.set(ruling.hazard, Out("routed"), NerveTested())
            world.tell(text("news.flees", hazard=name), "gain")
        elif isinstance(ruling, NerveTest):
            world.set(ruling.hazard, NerveTested())
        else:
            world.tell(text("gm.holds", hazard=name))


class MannerSystem(System):
    @offers(SetAggression, during=(Meeting, Exploring))
    def offer_set_aggression(self, world: World, _prompt: Step) -> Iterator[Offer]:
        for band in bands_at_hand(world):
            menu = (Text("gm.menu.manner"), name_of(world, band))
            for aggression in range(ASLEEP, HOSTILE + 1):
                barred = Text("gm.barred.so_already") if aggression == world.get(band, Band).aggression else None
                yield Offer(SetAggression(band, aggression), Text(f"gm.manner.{aggression}"), menu, barred=barred)

    @on(SetAggression)
    def set_aggression(self, world: World, order: SetAggression) -> None:
        world.set(order.band, replace(world.get(order.band, Band), aggression=order.aggression))
        manner = manner_name(order.aggression)
        world.tell(text("gm.manner_changes", band=name_of(world, order.band), manner=manner))
        if order.aggression == HOSTILE and world.nearest(Meeting):
            start_battle(world, order.band, world.finish(Meeting).branches)
