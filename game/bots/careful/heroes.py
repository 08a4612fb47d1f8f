"""Choosing heroes and their spells, and patching them up."""

from collections.abc import Iterator

from game.bots.careful.habits import Habits, Tables, effect_of, first, legal, living
from game.content import effects
from game.content.goods import Goods
from game.content.heroes import Spell
from game.view.model import ChoiceView, Command, HeroView, View

WORTH = {"strength": 2, "dexterity": 3, "wisdom": 1, "constitution": 2, "bravery": 0}
SPELL_WORTH: dict[type, int] = {
    effects.Revive: 60, effects.Destroy: 55, effects.Heal: 50, effects.Invigorate: 45, effects.Hide: 40,
    effects.Phantoms: 35, effects.Web: 34, effects.Ward: 30, effects.Escape: 28, effects.Banish: 27,
    effects.Blind: 26, effects.Identify: 25, effects.Unlock: 24, effects.Light: 20, effects.Gold: 18,
    effects.Boost: 15, effects.StrikeFirst: 14, effects.Weaken: 12,
}  # fmt: skip
ONE_IS_ENOUGH = (effects.Identify, effects.Unlock, effects.Light, effects.Escape, effects.StrikeFirst)


def muster(view: View, habits: Habits) -> Command | None:
    """The best candidate for a class that is still wanted, or for any class if nobody fits one."""
    wanted = list(habits.classes)
    for hero in view.party:
        wanted.remove(hero.hero_class if hero.hero_class in wanted else wanted[0])
    scores = {one.number: sum(WORTH[part.id] * part.modifier for part in one.qualities) for one in view.candidates}
    offers = [choice.command for choice in legal(view, "enlist")]
    fitting = [offer for offer in offers if offer["hero_class"] in wanted] or offers
    return max(fitting, key=lambda offer: scores[offer["candidate"]], default=None) if wanted else None


def pick_spell(view: View, tables: Tables, habits: Habits) -> Command:
    learner = next(hero for hero in view.party if hero.is_acting)

    def worth(choice: ChoiceView) -> float:
        name = choice.command["spell"]
        spell = tables.spells[name]
        kind = type(spell.effect[0])
        if kind is effects.Banish and habits.relies_on_fear:
            return 100
        holders = view.party if kind in ONE_IS_ENOUGH else [learner]
        known = sum(_is_like(spell, tables.spells[other.id]) for hero in holders for other in hero.spells)
        return (SPELL_WORTH.get(kind, 0) + spell.level) / (1 + known * (2 if kind in ONE_IS_ENOUGH else 0.6))

    return max(legal(view, "learn"), key=worth).command


def _is_like(spell: Spell, other: Spell) -> bool:
    is_ward = isinstance(spell.effect[0], effects.Ward)
    return spell.effect == other.effect if is_ward else type(spell.effect[0]) is type(other.effect[0])


def magic_at_hand(view: View, tables: Tables, *kinds: type[effects.Effect]) -> Iterator[ChoiceView]:
    """The spells and things with such an effect that can be used now."""
    items = {item.id: item.kind for hero in view.party for item in hero.items}
    for choice in view.prompt.choices if view.prompt else ():
        command = choice.command
        source: Spell | Goods | None = tables.spells[command["spell"]] if command["do"] == "cast" else None
        if command["do"] == "use" and (kind := items[command["item"]]):
            source = tables.goods[kind]
        if source and not choice.barred and isinstance(source.effect[0], kinds):
            yield choice


def healing(view: View, tables: Tables, below: float) -> Command | None:
    """For the worst hurt, if they have less than this share of their RP."""
    heroes = sorted(living(view), key=lambda hero: hero.rp / hero.max_rp)
    for hero in (hero for hero in heroes if hero.rp < below * hero.max_rp):
        for choice in magic_at_hand(view, tables, effects.Heal, effects.Invigorate):
            if choice.command.get("target") == hero.id:
                return choice.command
    return None


def tend(view: View, tables: Tables) -> Command | None:
    """What is worth doing at leisure: raising the fallen, healing, light, naming bottles and drinking the good ones."""
    if choice := next(magic_at_hand(view, tables, effects.Revive, effects.Identify, effects.Light), None):
        return choice.command
    for hero in living(view):
        for item in hero.items:
            is_good = item.kind and _is_worth_drinking(hero, tables.goods[item.kind])
            if is_good and (choice := first(view, "drink", item=item.id)):
                return choice.command
    return healing(view, tables, below=0.35)


def _is_worth_drinking(hero: HeroView, goods: Goods) -> bool:
    if goods.sort != "bottle" or "harmful" in goods.tags:
        return False
    return hero.rp < 0.6 * hero.max_rp if effect_of(goods, effects.Heal) else True
