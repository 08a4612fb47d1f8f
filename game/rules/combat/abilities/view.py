"""Describes a card's abilities, a line each."""

from collections.abc import Iterable, Iterator

from engine import Text, World, text
from engine.ecs.components import field_types
from game.rules.combat.abilities import content as abilities
from game.rules.combat.abilities.wariness import spells_wary_of
from game.rules.combat.closed_cards import knows_of_card
from game.rules.combat.content import Card
from game.rules.core.naming import card_name, counted, goods_name, spell_name
from game.rules.core.units import printed
from game.rules.heroes.content import HeroClass
from game.rules.heroes.qualities import quality_name
from game.rules.items.content import Goods
from game.rules.items.descriptions import span_text


def known_abilities(world: World, card: str, *, is_gm: bool) -> list[Text]:
    return [
        line
        for ability in world.content[Card][card].abilities
        if ability.is_on and (is_gm or knows_of_card(world, card, "abilities", ability.key))
        for line in _lines(world, card, ability)
    ]


def _lines(world: World, card: str, ability: abilities.Ability) -> Iterator[Text]:
    """Yield an ability's lines. One that is only whole numbers needs no case: its wording takes them by key."""
    fact = f"fact.{ability.key}"
    match ability:
        case abilities.Eludes(by_weapon) | abilities.SlainBy(by_weapon):
            yield from (text(fact, weapons=weapons, n=n) for n, weapons in _by_number(world, by_weapon))
        case abilities.HurtBy(by_weapon):
            yield from (text(fact, weapons=weapons, n=printed(n)) for n, weapons in _by_number(world, by_weapon))
        case abilities.HalfFrom(names) | abilities.NothingFrom(names):
            yield text(fact, weapons=_weapons(world, names))
        case abilities.Hunts(hero_class):
            yield text(fact, quarry=Text(world.content[HeroClass][hero_class].name))
        case abilities.DrainsXp(xp):
            yield text(fact, low=xp, high=6 * xp)
        case abilities.Drains(quality, by, for_good):
            yield text("fact.drains_for_good" if for_good else fact, quality=quality_name(quality), n=by)
        case abilities.Regenerates(halves, times):
            yield text(fact, rp=printed(halves), times=times)
        case abilities.GrowsHeads(most, every):
            yield text(fact, rp=printed(every), most=most)
        case abilities.Calls(cards, in_round):
            yield text(fact, band=[counted(card_name(world, name), n) for name, n in cards.items()], n=in_round)
        case abilities.Bursts(span, shards):
            yield text(fact, span=span_text(span), n=shards)
        case abilities.Shoots(span):
            yield text(fact, span=span_text(span))
        case abilities.Wary() if spells := spells_wary_of(world, card):
            yield text("fact.wary_of", spells=[spell_name(world, spell) for spell in spells])
        case _:
            values = {name: getattr(ability, name) for name in field_types(type(ability))}
            yield Text(fact, {name: value for name, value in values.items() if type(value) is int})


def _weapons(world: World, names: Iterable[str]) -> list[Text]:
    return [goods_name(world, name) if name in world.content[Goods] else Text(f"weapons.{name}") for name in names]


def _by_number(world: World, numbers: dict[str, int]) -> Iterator[tuple[int, list[Text]]]:
    for number in dict.fromkeys(numbers.values()):
        yield number, _weapons(world, (name for name in numbers if numbers[name] == number))
