"""The line that says what an item does, made from its numbers."""

from engine import Entity, Text, World, text
from engine.packs.content import Content, of_content
from game.rules.core.components import TypedName
from game.rules.core.units import printed
from game.rules.heroes.components import RiskPoints
from game.rules.items.components import Item, Unnamed
from game.rules.items.content import TWO_HANDED, Goods
from game.rules.items.events import Describing


def span_text(span: tuple[int, int]) -> Text:
    low, high = map(printed, span)
    return text("span", low=low, high=high) if low != high else text("number", n=low)


@of_content
def describe_goods(content: Content, kind: str, *, is_rolled: bool = False) -> Text | None:
    goods, facts = content[Goods][kind], facts_of(content, kind, is_rolled=is_rolled)
    if facts and goods.about:
        return text("fact.and_about", facts=facts, about=Text(goods.about))
    return text("name.list", names=facts) if facts else Text(goods.about) if goods.about else None


def facts_of(content: Content, kind: str, *, is_rolled: bool = False) -> list[Text]:
    """Return an item's numbers as texts. With `is_rolled` an animal has its own RP, so their range is left out."""
    goods, facts = content[Goods][kind], []
    if goods.rp and not is_rolled:
        facts.append(text("fact.rp_range", span=span_text(goods.rp)))
    if goods.ac is not None:
        facts.append(text("fact.ac", n=goods.ac))
    if goods.ac_bonus:
        facts.append(text("fact.ac_better", n=goods.ac_bonus))
    if goods.damage:
        facts.append(text("fact.damage", span=span_text(goods.damage)))
    else:
        for shot in (content[Goods][name] for name in goods.ammunition):
            facts.append(text("fact.fires", shot=Text(shot.name), span=span_text(shot.damage or (0, 0))))
    if goods.hit_bonus:
        facts.append(text("fact.hit_bonus", n=goods.hit_bonus))
    if goods.damage_bonus:
        facts.append(text("fact.damage_bonus", n=printed(goods.damage_bonus)))
    if goods.shots > 1:
        facts.append(text("fact.shots", n=goods.shots))
    if TWO_HANDED in goods.tags:
        facts.append(Text("fact.two_handed"))
    if goods.capacity:
        facts.append(text("fact.capacity", n=goods.capacity))
    return facts


def apparent_kind(world: World, item: Entity) -> str | None:
    """Return the id that the players take an item to have, or None for an unnamed bottle."""
    bottle = world.find(item, Unnamed)
    return bottle.said if bottle else world.get(item, Item).kind


def describe_item(world: World, item: Entity) -> Text | None:
    line = _printed_line(world, item)
    if (typed := world.find(item, TypedName)) and typed.about:
        about = text("name.typed", typed=typed.about)
        line = text("detail.and", first=about, second=line) if line else about
    return world.emit(Describing(item, line)).line


def _printed_line(world: World, item: Entity) -> Text | None:
    if (kind := apparent_kind(world, item)) is None:
        return Text("fact.unnamed")
    line = describe_goods(world.content, kind, is_rolled=True)
    if line and (points := world.find(item, RiskPoints)):
        return text("name.list", names=[text("fact.rp", now=printed(points.now), most=printed(points.most)), line])
    return line
