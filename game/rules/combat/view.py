"""What a seat is shown of a battle and of the bestiary. Closed cards show only what the party has learned."""

from engine import Entity, System, Text, World, answers, text
from engine.ecs.derived import derived
from engine.turns.news import GM
from engine.values.frozen import frozen
from game.client.model import BattleView, FighterView
from game.rules.combat.abilities.components import Asleep, Enraged
from game.rules.combat.abilities.view import known_abilities
from game.rules.combat.blows.armour_class import armour_class
from game.rules.combat.closed_cards import Fact, are_cards_open, knows, knows_of_card
from game.rules.combat.components import Band, Battle, Blinded, Hazard, Meeting, Out, Weakened, Webbed
from game.rules.combat.content import Card
from game.rules.combat.fall_risk import Forecast
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.naming import card_in_band, counted, guise_of, name_of
from game.rules.core.units import printed
from game.rules.core.view.looks import look_of
from game.rules.core.view.panels import badges_of
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.follower_views import look_of_ally
from game.rules.items.descriptions import span_text
from game.rules.story.components import Bestiary

MARKS = {Weakened: "weakened", Webbed: "webbed", Blinded: "blinded", Asleep: "asleep", Enraged: "enraged"}


def battle_view(world: World, *, is_gm: bool) -> BattleView | None:
    if found := world.nearest(Battle):
        battle, risk = found[1], world.ask(Forecast())
        hazards = [_hazard_view(world, hazard, is_gm) for hazard in battle.hazards]
        allies = [_ally_view(world, ally) for ally in battle.allies]
        if risk is None:
            return BattleView(battle.round, hazards, allies, None)
        view = BattleView(battle.round, hazards, allies, float(risk.chance), risk.is_at_least)
        if risk.provoked:
            view.provoked_risk, view.provoked_by = float(risk.provoked), Text(f"risk.if.{risk.cause}")
        return view
    if meeting := world.nearest(Meeting):
        entity = meeting[1].band
        band = world.get(entity, Band)
        status = [manner_name(band.aggression)] if band.aggression else []
        cards = [card_view(world, name, card_in_band(world, band, name), is_gm=is_gm) for name, _ in band.cards]
        for card, (_, count) in zip(cards, band.cards, strict=True):
            card.id, card.name, card.status = entity, counted(card.name, count), status
        return BattleView(0, cards, [], None)
    return None


def card_view(world: World, name: str, card: Card, *, is_gm: bool) -> FighterView:
    """Return a card on its own, as before a battle or in the bestiary, with no RP rolled."""
    ac = card.ac if is_gm or knows_of_card(world, name, "ac") else None
    facts, look = _known_facts(world, name, card, is_gm), look_of(world, card.look or name)
    return FighterView(0, name, Text(card.name), Text(card.about), look, 0, None, None, ac, facts, [], standing=True)


@derived
def _hazard_view(world: World, entity: Entity, is_gm: bool) -> FighterView:
    hazard, points, out = world.get(entity, Hazard), world.get(entity, RiskPoints), world.find(entity, Out)
    is_open, guise = is_gm or are_cards_open(world), guise_of(world, entity, hazard.card)
    states = [out and out.reason, *(mark for kind, mark in MARKS.items() if world.has(entity, kind))]
    badges = [] if out else badges_of(world, entity)
    return FighterView(
        id=entity,
        card=hazard.card,
        name=name_of(world, entity),
        about=Text(guise.about),
        look=look_of(world, guise.look or hazard.card),
        wounds=printed(points.most - points.now),
        rp=printed(points.now) if is_open else None,
        max_rp=printed(points.most) if is_open else None,
        ac=armour_class(world, entity) if is_open or knows(world, entity, "ac") else None,
        facts=_known_facts(world, hazard.card, hazard, is_gm),
        status=[Text(f"status.{state}") for state in states if state] + [badge.name for badge in badges],
        standing=out is None,
        badges=badges,
    )


def _known_facts(world: World, card: str, hazard: Hazard | Card, is_gm: bool) -> list[Text]:
    faces = ", ".join(map(str, hazard.flight))
    facts: dict[Fact, list[Text]] = {
        "attacks": [text("fact.attacks", spans=[span_text(attack.damage) for attack in hazard.attacks])],
        "specials": [
            text("fact.special", harm=Text(f"harm.{special.harm}"), trigger=special.trigger, luck=special.luck)
            for special in hazard.specials
        ],
        "morale": [text("fact.morale", n=hazard.morale) if hazard.morale else Text("fact.fearless")],
        "flight": [text("fact.flight", faces=faces) if faces else Text("fact.no_flight")],
        "xp": [text("fact.xp", n=hazard.xp)],
    }
    known = [line for fact, lines in facts.items() if is_gm or knows_of_card(world, card, fact) for line in lines]
    # A small card shows only its first lines, and an ability matters more than morale or XP.
    return known[:1] + known_abilities(world, card, is_gm=is_gm) + known[1:]


@derived
def _ally_view(world: World, ally: Entity) -> FighterView:
    points, is_standing = world.get(ally, RiskPoints), not world.has(ally, Out)
    look = look_of_ally(world, ally)
    wounds, now, most = map(printed, (points.most - points.now, points.now, points.most))
    badges = badges_of(world, ally) if is_standing else []
    status = [badge.name for badge in badges] if is_standing else [Text("status.slain")]
    name, ac = name_of(world, ally), armour_class(world, ally)
    return FighterView(ally, None, name, None, look, wounds, now, most, ac, [], status, is_standing, badges=badges)


@frozen
class BrowseBestiary:
    """Asks for the cards that have been met. The list is long and seldom read, so it is not in the view."""

    seat: str


class BestiarySystem(System):
    @answers(BrowseBestiary)
    def list_cards(self, world: World, question: BrowseBestiary) -> list[FighterView]:
        cards, is_gm = world.content[Card], question.seat == GM
        met = sorted(cards if is_gm else world.the(Bestiary).cards, key=lambda name: cards[name].number)
        return [card_view(world, name, cards[name], is_gm=is_gm) for name in met]
