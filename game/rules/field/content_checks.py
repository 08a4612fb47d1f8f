"""Finds the mistakes in the field's content that show only when one entry is held against another."""

from engine.packs.content import Content
from engine.packs.suggestions import suggestion
from engine.texts.messages import tr
from game.rules.combat.content import Card
from game.rules.core.units import Mistakes
from game.rules.field.content import INDOORS, OF_HAZARDS, OF_HEROES, Battleground, Tactic
from game.rules.heroes.content import HeroClass
from game.rules.land.content import TERRAINS, Tile


def _unusable(content: Content, tactic: str | None, keys: tuple[str, ...], users: str) -> Mistakes:
    if tactic and (key := next((key for key in keys if getattr(content[Tactic][tactic], key)), None)):
        yield ("tactic",), tr("the tactic {} has `{}`, which only {} can use", tactic, key, users)


def _card_mistakes(content: Content, card: str) -> Mistakes:
    return _unusable(content, content[Card][card].tactic, OF_HEROES, "heroes")


def _class_mistakes(content: Content, hero_class: str) -> Mistakes:
    return _unusable(content, content[HeroClass][hero_class].tactic, OF_HAZARDS, "hazards")


def _battleground_mistakes(content: Content, name: str) -> Mistakes:
    written, tiles, places = content[Battleground][name], content[Tile], (*TERRAINS, INDOORS)
    if name not in places:
        yield (), tr("no battle is fought here: the id is a terrain or `indoors`{}", suggestion(name, places))
    for key, tile in (("ground", written.ground), ("road", written.road)):
        if tile and (not tiles[tile].walkable or tiles[tile].opens_to):
            yield (key,), tr("{} is not open ground, so the two sides could not meet", tile)
    used = [("ground", written.ground), ("road", written.road)]
    used += [("pools", tile) for tile, _ in written.pools] + [("scatter", tile) for tile in written.scatter]
    for key, tile in used:
        if tile and tiles[tile].size != (1, 1):
            yield (key,), tr("{} is a landmark, and a battleground takes only single tiles", tile)


BY_COLLECTION = {
    "hazards": _card_mistakes,
    "classes": _class_mistakes,
    "battlegrounds": _battleground_mistakes,
}
