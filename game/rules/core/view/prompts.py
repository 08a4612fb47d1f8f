"""The view of the prompt that the game waits at, with each choice's odds."""

import re
from functools import cache, lru_cache

from msgspec import structs

from engine import Check, Offer, Text, World, text
from engine.ecs.derived import derived
from engine.scenes.choices import Choosing
from engine.scenes.interpreter import Branch
from engine.turns.commands import command_to_plain
from engine.turns.news import GM
from engine.turns.seats import OfferSource, acting_seat, offers_to, sources_for, waiting_prompt
from engine.turns.session import Look
from engine.turns.typed_dice import Rolling
from engine.values.frozen import frozen
from game.client.model import ChoiceView, FieldView, ModifierView, OddsView, PromptView
from game.rules.castle.components import AtChest
from game.rules.combat.components import Band, HazardTurn, HeroTurn, Meeting, NerveTest
from game.rules.combat.fighters import current_battle
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.naming import name_of
from game.rules.gm.components import Advising
from game.rules.items.components import Shopping
from game.rules.items.content import ShopKind
from game.rules.items.money import pooled_purse
from game.rules.land.components import Travelling
from game.rules.magic.adviser import question_of
from game.rules.magic.casting import resistance_to
from game.rules.story.components import Picking

FOR_THE_PARTY = (Choosing, Meeting, Picking, AtChest, Travelling)
"""The leader decides these, and the others may want a say."""


@frozen
class ListChoices:
    """A question: the choices of one kind of command. Those that are not like `wanted` may be left out."""

    look: Look
    kind: type
    wanted: object = None


def choices_of(world: World, asked: ListChoices) -> list[ChoiceView]:
    sources = sources_for(world, (asked.look.seat, *asked.look.also), asked.kind)
    offers = (offer for source in sources for offer in source.offers(world, asked.wanted))
    return [_choice_view(world, offer, is_gm=asked.look.seat == GM) for offer in offers]


def prompt_view(world: World, look: Look) -> PromptView | None:
    prompt, acting = waiting_prompt(world), acting_seat(world)
    if prompt is None or acting is None:
        return None
    kind = _kind_of(type(prompt).__name__) if acting != GM else "ruling"
    seats, is_gm = (look.seat, *look.also), look.seat == GM
    choices = []
    for source in sources_for(world, seats, without=look.without):
        choices += _choice_views(world, source, is_gm)
    theirs = offers_to(world, (acting,)) if acting not in seats and isinstance(prompt, FOR_THE_PARTY) else ()
    title = _ruling_title(world, prompt) if is_gm and acting == GM else _title(world, prompt, kind)
    return PromptView(kind, acting, title, choices, [one.label for one in theirs if not (one.menu or one.barred)])


@cache
def _kind_of(class_name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", class_name).lower()


def _ruling_title(world: World, ruling: object) -> Text:
    if isinstance(ruling, HazardTurn | NerveTest):
        wording = "gm.ruling.turn" if isinstance(ruling, HazardTurn) else "gm.ruling.nerve"
        return text(wording, hazard=name_of(world, ruling.hazard))
    if isinstance(ruling, Advising):
        return text("gm.ruling.adviser", question=question_of(world, ruling))
    return Text("gm.ruling.page" if isinstance(ruling, Branch) else "prompt.ruling")


def _title(world: World, prompt: object, kind: str) -> Text:
    """Return a prompt's title. It is the text `prompt.KIND`, so a mod's prompt needs only a wording."""
    if isinstance(prompt, Rolling):
        return prompt.title()
    if isinstance(prompt, Shopping):
        purse, shop = pooled_purse(world), Text(world.content[ShopKind][prompt.shop].name)
        return text("prompt.shopping", shop=shop, n=purse.coins + purse.conjured)
    if isinstance(prompt, Meeting):
        manner = manner_name(world.get(prompt.band, Band).aggression or 0)
        return text("prompt.meeting", band=name_of(world, prompt.band), manner=manner)
    if isinstance(prompt, HeroTurn) and current_battle(world).round == 0:
        kind = "volley"
    hero = getattr(prompt, "hero", None)
    return text(f"prompt.{kind}", hero=name_of(world, hero)) if hero else Text(f"prompt.{kind}")


@derived
def _choice_views(world: World, source: OfferSource, is_gm: bool) -> list[ChoiceView]:
    return [_choice_view(world, offer, is_gm=is_gm) for offer in source.offers(world)]


def _choice_view(world: World, offer: Offer, *, is_gm: bool) -> ChoiceView:
    check = offer.odds() if offer.odds and not offer.barred else None
    odds = _odds_view(check, offer.attempts) if check and (world.prepare(check).odds_known or is_gm) else None
    if odds and (resistance := resistance_to(world, offer.command)):
        odds = _unless_resisted(odds, _odds_view(world.prepare(resistance), 1))
    command, menu, fields = command_to_plain(offer.command), list(offer.menu), []
    for name, bounds in offer.free.items():
        fields.append(_field_view(name, isinstance(command.get(name), str), bounds.low, bounds.high))
    return ChoiceView(command, offer.label, menu, offer.detail, offer.warning, offer.barred, odds, fields, offer.tags)


@lru_cache(maxsize=256)
def _field_view(name: str, is_text: bool, low: int, high: int) -> FieldView:
    return FieldView(name, Text(f"field.{name}"), "text" if is_text else "number", low, high)


def _unless_resisted(hit: OddsView, resistance: OddsView) -> OddsView:
    ways, out_of = hit.ways * (resistance.out_of - resistance.ways), hit.out_of * resistance.out_of
    return structs.replace(hit, ways=ways, out_of=out_of, chance=ways / out_of, resisted_at=resistance.need)


def _odds_view(check: Check, attempts: int) -> OddsView:
    once, throws = check.chance, check.dice.totals.total()
    out_of = throws**attempts
    ways = out_of - (throws - throws * once.numerator // once.denominator) ** attempts
    by_need = check.on is None
    return OddsView(
        ways=ways,
        out_of=out_of,
        chance=ways / out_of,
        sides=check.dice.sides,
        base_need=check.need if by_need else None,
        need=check.final_need if by_need else None,
        on=check.on,
        modifiers=[ModifierView(modifier.reason, modifier.amount) for modifier in check.modifiers],
        attempts=attempts,
    )
