"""How a ware compares with what its buyer has."""

from typing import NamedTuple

from engine import Entity, Text, World, text
from engine.packs.content import Content, of_content
from game.rules.items.components import Backpack, Gear, Item
from game.rules.items.content import WORN_SORTS, Goods, clash
from game.rules.items.descriptions import describe_goods, facts_of
from game.rules.items.inventory import is_stacked

VERDICTS = {(True, False): "better", (False, True): "worse", (False, False): "same", (True, True): "mixed"}
"""By whether it wins on some merit, and whether it loses on some."""
GAINS = ("better", "new")


class Outfit(NamedTuple):
    """The kinds that a hero has in use, and how many of each kind in all."""

    in_use: tuple[str, ...]
    counts: dict[str, int]


def outfit_of(world: World, hero: Entity) -> Outfit:
    counts: dict[str, int] = {}
    for stack in (world.get(item, Item) for item in world.get(hero, Backpack).items):
        counts[stack.kind] = counts.get(stack.kind, 0) + stack.count
    return Outfit(tuple(world.get(item, Item).kind for item in world.get(hero, Gear).worn), counts)


def describe_ware(content: Content, kind: str, outfit: Outfit) -> Text | None:
    goods = content[Goods][kind]
    if is_stacked(goods) and (count := outfit.counts.get(kind)):
        return _with_description(content, kind, text("compare.in_pack", n=count))
    if goods.sort in WORN_SORTS:
        return _compare_with_worn(content, kind, outfit.in_use)
    if goods.sort == "ammunition" and not any(kind in content[Goods][held].ammunition for held in outfit.counts):
        return _with_description(content, kind, Text("compare.no_weapon"))
    return describe_goods(content, kind)


def verdict_on(content: Content, kind: str, outfit: Outfit) -> str:
    """Return what a ware is to a hero: one of `VERDICTS`, or `new`, `held`, or `useless` for shot with no weapon."""
    goods = content[Goods][kind]
    if goods.sort in WORN_SORTS:
        return verdict_on_gear(content, kind, outfit.in_use)
    if goods.sort == "ammunition" and not any(kind in content[Goods][held].ammunition for held in outfit.counts):
        return "useless"
    return "held" if kind in outfit.counts else "new"


@of_content
def verdict_on_gear(content: Content, kind: str, in_use: tuple[str, ...]) -> str:
    """Compare it with what it would take the place of. One that puts a thing of another sort out of use is `mixed`."""
    goods, verdict = content[Goods][kind], "new"
    for held in (content[Goods][name] for name in in_use):
        if held.sort == goods.sort:
            verdict = _against(content, goods, held)
    displaces = any(clash(held := content[Goods][name], goods) and held.sort != goods.sort for name in in_use)
    return "mixed" if displaces and verdict in GAINS else verdict


def _against(content: Content, goods: Goods, held: Goods) -> str:
    gains = [new - old for new, old in zip(_merits(content, goods), _merits(content, held), strict=True)]
    return VERDICTS[max(gains) > 0, min(gains) < 0]


@of_content
def _compare_with_worn(content: Content, kind: str, in_use: tuple[str, ...]) -> Text:
    goods, comparison = content[Goods][kind], Text("compare.none")
    worn = {name: content[Goods][name] for name in in_use}
    for name, held in worn.items():
        if held.sort == goods.sort:
            comparison = text(
                f"compare.{_against(content, goods, held)}", held=Text(held.name), facts=facts_of(content, name)
            )
    for held in worn.values():
        if held.sort != goods.sort and clash(held, goods):
            comparison = text("compare.displaces", comparison=comparison, held=Text(held.name))
    return _with_description(content, kind, comparison)


def _merits(content: Content, goods: Goods) -> tuple[int, int, int]:
    """Return protection, aim, and twice the mean damage with the best ammunition. More is better."""
    spans = [goods.damage or (0, 0), *(content[Goods][shot].damage or (0, 0) for shot in goods.ammunition)]
    damage = (max(map(sum, spans)) + 2 * goods.damage_bonus) * goods.shots
    return goods.ac_bonus - (goods.ac or 0), goods.hit_bonus, damage


def _with_description(content: Content, kind: str, comparison: Text) -> Text:
    if (about := describe_goods(content, kind)) is None:
        return comparison
    wording = "compare.after_words" if content[Goods][kind].about else "compare.after_facts"
    return text(wording, about=about, comparison=comparison)
