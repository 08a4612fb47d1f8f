"""Buying, selling and sharing out gear."""

from game.bots.careful.habits import RulebookTables
from game.bots.careful.view_queries import coins, effect_of, first, legal, legal_like, living
from game.client.model import Command, HeroView, ItemView, View
from game.rules.items.content import TWO_HANDED, WORN_SORTS, Goods
from game.rules.magic import effects

Things = list[tuple[ItemView, Goods]]
UNARMOURED = 8
ARROWS_WANTED = 25
SACKS_WANTED = 2
KEPT_A_LEVEL = 100
LEAST_XP_BOUGHT = 50
WORTH_OF_A_PROPERTY = 2.5
# What one point of worth may cost before the coins are better spent on XP.
MOST_COINS_A_POINT = 350


def _worth(tables: RulebookTables, goods: Goods) -> float:
    """Score a piece of gear: about a point for each step of AC, or for each RP of mean damage."""
    if goods.sort in ("armour", "shield", "helm"):
        return 1.5 * ((0 if goods.ac is None else UNARMOURED - goods.ac) + goods.ac_bonus)
    if TWO_HANDED in goods.tags or goods.victims or (goods.sort == "missile" and goods.damage):
        return 0
    span = goods.damage or tables.goods[goods.ammunition[0]].damage or (0, 0)
    damage = (sum(span) / 4 + goods.damage_bonus / 2) * goods.shots * (1 + goods.hit_bonus / 10)
    return 1.5 * damage if goods.sort == "melee" else 0.4 * damage * goods.shots


def _worth_of_properties(item: ItemView | None) -> float:
    return sum(-WORTH_OF_A_PROPERTY if one.is_curse else WORTH_OF_A_PROPERTY for one in item.properties) if item else 0


def _gain(tables: RulebookTables, hero: HeroView, kind: str, things: Things, find: ItemView | None = None) -> float:
    goods = tables.goods[kind]
    if goods.sort not in WORN_SORTS or not tables.classes[hero.hero_class].may_use(kind, goods):
        return 0
    if goods.sort == "shield" and any(item.worn and TWO_HANDED in held.tags for item, held in things):
        return 0
    worn = [
        _worth(tables, held) + _worth_of_properties(item)
        for item, held in things
        if item.worn and held.sort == goods.sort
    ]
    return _worth(tables, goods) + _worth_of_properties(find) - sum(worn)


def _things(tables: RulebookTables, hero: HeroView) -> Things:
    return [(item, tables.goods[item.kind]) for item in hero.items if item.kind]


def share_out(view: View, tables: RulebookTables) -> Command | None:
    """Give spare gear to whoever gains most by it, and arrows to whoever has the bow."""
    for owner in view.party:
        for item, goods in _things(tables, owner):
            assert item.kind
            if item.worn or goods.sort not in (*WORN_SORTS, "ammunition"):
                continue
            gain, is_own, taker = max(
                (_worth_to_hero(tables, one, item.kind, item), one is owner, one.id) for one in living(view)
            )
            if gain > 0 and not is_own:
                return {"do": "pass", "hero": owner.id, "item": item.id, "to": taker, "count": item.count}
            if gain > 0 and goods.sort in WORN_SORTS:
                return {"do": "equip", "hero": owner.id, "item": item.id}
    return None


def _worth_to_hero(tables: RulebookTables, hero: HeroView, kind: str, item: ItemView) -> float:
    return _shoots(tables, hero, kind) + _gain(tables, hero, kind, _things(tables, hero), item)


def _shoots(tables: RulebookTables, hero: HeroView, kind: str) -> bool:
    return any(item.worn and kind in goods.ammunition for item, goods in _things(tables, hero))


def shop(view: View, tables: RulebookTables) -> Command | None:
    return share_out(view, tables) or _sale(view, tables) or _purchase(view, tables) or _xp_purchase(view, tables)


def _sale(view: View, tables: RulebookTables) -> Command | None:
    for hero in living(view):
        for item, goods in _things(tables, hero):
            if goods.sort in WORN_SORTS and not item.worn and (choice := first(view, "sell", item=item.id)):
                return choice.command
    return None


def _purchase(view: View, tables: RulebookTables) -> Command | None:
    """Buy what gives most for its price. Something much better than what is held beats a small step that is cheap."""
    purse = coins(view) + sum(hero.conjured_coins for hero in view.party)
    affordable = [(kind, goods) for kind, goods in tables.goods.items() if (goods.price or 0) <= purse]
    best: tuple[float, Command | None] = (0, None)
    for hero in living(view):
        held = _things(tables, hero)
        for kind, goods in affordable:
            if (price := goods.price) is None:
                continue
            if (gain := _gain(tables, hero, kind, held) or _worth_of_supplies(view, tables, hero, kind, held)) <= 0:
                continue
            if gain / (price + purse / 4 or 1) <= best[0]:
                continue
            for choice in legal_like(view, {"do": "buy", "hero": hero.id, "item": kind}):
                cost = price * choice.command["count"]
                if cost <= MOST_COINS_A_POINT * gain and (score := gain / (cost + purse / 4 or 1)) > best[0]:
                    best = score, choice.command
    return best[1]


def _worth_of_supplies(view: View, tables: RulebookTables, hero: HeroView, kind: str, own: Things) -> float:
    goods = tables.goods[kind]
    if goods.sort in WORN_SORTS and not goods.effect:
        return 0
    count = sum(item.count for item, _ in own if item.kind == kind)
    if goods.sort == "ammunition":
        return 3 / (1 + count) if _shoots(tables, hero, kind) and count < ARROWS_WANTED and goods.price else 0
    if goods.sort == "sack":
        return (goods.capacity or 0) / 400 * (sum(held.sort == "sack" for _, held in own) < SACKS_WANTED)
    if (heal := effect_of(goods, effects.Heal)) and heal.with_:
        return 3 if _is_in_party(view, heal.with_) and not _is_in_party(view, kind) else 0
    if "opens_chests" in goods.tags or effect_of(goods, effects.Escape):
        return 0 if _is_in_party(view, kind) else 3
    return 2.1 if effect_of(goods, effects.Ward) and not count else 0


def _is_in_party(view: View, kind: str) -> bool:
    return any(item.kind == kind for hero in view.party for item in hero.items)


def _xp_purchase(view: View, tables: RulebookTables) -> Command | None:
    """Spend on XP all but the price of a visit to the temple, first for whoever is nearest to a level."""
    spare = coins(view) - KEPT_A_LEVEL * (2 + tables.level_of(view) * (view.options["death"] == "temple"))
    heroes = {hero.id: hero for hero in view.party if hero.next_level_xp}
    offers = [choice for choice in legal(view, "buy_xp") if choice.command["hero"] in heroes]
    if spare < LEAST_XP_BOUGHT or not offers:
        return None
    lacking = {number: (hero.next_level_xp or 0) - hero.xp for number, hero in heroes.items()}
    choice = min(offers, key=lambda choice: lacking[choice.command["hero"]])
    amount = max(lacking[choice.command["hero"]], spare // len(offers))
    return choice.command | {"amount": min(amount, spare, choice.fields[0].high)}
