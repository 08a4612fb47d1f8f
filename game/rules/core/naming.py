"""What things are called in the log and on the screen.

A hero's name may be anything that a player typed, so wordings use it only as it stands: in Russian, as a subject.
"""

from functools import reduce

from engine import Entity, Text, World, text
from game.rules.combat.components import Band, Hazard, Phantom
from game.rules.combat.content import Card
from game.rules.core.components import TypedName
from game.rules.heroes.components import Hero
from game.rules.items.components import Item, Unnamed
from game.rules.items.content import Goods
from game.rules.items.events import Naming
from game.rules.magic.content import Spell
from game.rules.story.components import Double, Guise, Named


def name_of(world: World, entity: Entity) -> Text:
    """Return the name of a hero, a hazard, a band, an ally or an item."""
    if typed := world.find(entity, TypedName):
        name, hazard = text("name.typed", typed=typed.name), world.find(entity, Hazard)
        return text("name.typed_numbered", name=name, n=hazard.number) if hazard and hazard.number else name
    if item := world.find(entity, Item):
        return world.emit(Naming(entity, _printed_name(world, item, world.find(entity, Unnamed)))).name
    if double := world.find(entity, Double):
        return text("name.double", hero=name_of(world, double.of))
    hazard, named = world.find(entity, Hazard), world.find(entity, Named)
    if named and not (hazard and hazard.number):
        return text("name.the", name=Text(named.name))
    if hazard:
        card = Text(named.name) if named else card_name(world, hazard.card)
        return text("name.numbered", name=card, n=hazard.number) if hazard.number else text("name.the", name=card)
    if phantom := world.find(entity, Phantom):
        return text("name.phantom", caster=name_of(world, phantom.caster))
    if hero := world.find(entity, Hero):
        return text("name.typed", typed=hero.name) if hero.is_typed else Text(hero.name)
    band = world.get(entity, Band)
    return Text(band.name) if band.name else band_listing(world, band)


def _printed_name(world: World, item: Item, bottle: Unnamed | None) -> Text:
    if bottle and bottle.said:
        return text("name.named_bottle", n=bottle.number, said=goods_name(world, bottle.said))
    return text("name.bottle", n=bottle.number) if bottle else goods_name(world, item.kind)


def band_listing(world: World, band: Band) -> Text:
    names = [counted(Text(card_in_band(world, band, card).name), count) for card, count in band.cards]
    return text("name.list", names=names)


def card_in_band(world: World, band: Band, card: str) -> Card:
    """Return a card with this band's changes to it."""
    changes, written = dict(band.changes).get(card), world.content[Card][card]
    return changes.applied_to(written) if changes else written


def give_guise(world: World, entity: Entity, name: str, card: Card) -> None:
    """Keep on a hazard or a companion what `as` has changed of its card's description and look."""
    written = world.content[Card][name]
    if (card.about, card.look) != (written.about, written.look):
        world.set(entity, Guise(card.about, card.look))


def guise_of(world: World, entity: Entity, name: str) -> Guise:
    written = world.content[Card][name]
    return world.find(entity, Guise) or Guise(written.about, written.look)


def counted(name: Text, count: int) -> Text:
    return name if count == 1 else text("name.counted", name=name, n=count)


def card_name(world: World, card: str) -> Text:
    return Text(world.content[Card][card].name)


def goods_name(world: World, kind: str) -> Text:
    return Text(world.content[Goods][kind].name)


def spell_name(world: World, spell: str) -> Text:
    return Text(world.content[Spell][spell].name)


def in_a_row(sentences: list[Text]) -> Text | None:
    """Return sentences as one text, or None if there are none."""
    return (
        reduce(lambda first, second: text("detail.then", first=first, second=second), sentences) if sentences else None
    )
