"""Choosing heroes and their spells, and patching them up."""

from collections.abc import Iterator

from game.bots.careful.habits import Habits, RulebookTables
from game.bots.careful.view_queries import effect_of, first, legal, legal_like, living
from game.client.model import ChoiceView, Command, HeroView, View
from game.rules.items.content import Goods
from game.rules.magic import effects
from game.rules.magic.content import Spell

WORTH = {"strength": 2, "dexterity": 3, "wisdom": 1, "constitution": 2, "bravery": 0}
SPELL_WORTH: dict[type, int] = {
    effects.Revive: 60, effects.Destroy: 55, effects.Heal: 50, effects.Invigorate: 45, effects.Hide: 40,
    effects.Phantoms: 35, effects.Web: 34, effects.Ward: 30, effects.Escape: 28, effects.Banish: 27,
    effects.Blind: 26, effects.Identify: 25, effects.Unlock: 24, effects.Light: 20, effects.Gold: 18,
    effects.Boost: 15, effects.StrikeFirst: 14, effects.Weaken: 12,
}  # fmt: skip
# Where uses never come back, a spell is worth as much as it has of them.
WORTH_A_USE: dict[type, int] = {
    effects.Revive: 90, effects.Heal: 45, effects.Destroy: 25, effects.Banish: 35, effects.Web: 10,
    effects.Phantoms: 20, effects.Hide: 10,
}  # fmt: skip
USES_OF_AN_ENDLESS_SPELL = 10
BADLY_HURT = 0.35
ONE_IS_ENOUGH = (effects.Identify, effects.Unlock, effects.Light, effects.Escape, effects.StrikeFirst)


def muster(view: View, habits: Habits) -> Command | None:
    """Enlist the best candidate for a class that is still wanted, or for any class if nobody fits one."""
    wanted = list(habits.classes)
    for hero in view.party:
        wanted.remove(hero.hero_class if hero.hero_class in wanted else wanted[0])
    scores = {one.number: sum(WORTH[part.id] * part.modifier for part in one.qualities) for one in view.candidates}
    offers = [choice.command for choice in legal(view, "enlist")]
    fitting = [offer for offer in offers if offer["hero_class"] in wanted]
    fitting = fitting or [offer for offer in offers if offer["hero_class"] in habits.classes] or offers
    return max(fitting, key=lambda offer: scores[offer["candidate"]], default=None) if wanted else None


def pick_spell(view: View, tables: RulebookTables, habits: Habits) -> Command:
    learner = next(hero for hero in view.party if hero.is_acting)

    def worth(choice: ChoiceView) -> float:
        name = choice.command["spell"]
        spell = tables.spells[name]
        kind = type(spell.effect[0])
        if kind is effects.Banish and habits.relies_on_fear:
            return 100
        holders = view.party if kind in ONE_IS_ENOUGH else [learner]
        known = sum(_is_like(spell, tables.spells[other.id]) for hero in holders for other in hero.spells)
        if view.options["spells"] == "once" and kind in WORTH_A_USE:
            uses = spell.uses or USES_OF_AN_ENDLESS_SPELL
            return (WORTH_A_USE[kind] * uses * _strength(spell) + spell.level) / (1 + known * 0.25)
        return (SPELL_WORTH.get(kind, 0) + spell.level) / (1 + known * (2 if kind in ONE_IS_ENOUGH else 0.6))

    return max(legal(view, "learn"), key=worth).command


def _strength(spell: Spell) -> int:
    phantoms = effect_of(spell, effects.Phantoms)
    return phantoms.phantoms if phantoms else 2 if effect_of(spell, effects.Destroy) and spell.up_to > 1 else 1


def _is_like(spell: Spell, other: Spell) -> bool:
    is_ward = isinstance(spell.effect[0], effects.Ward)
    return spell.effect == other.effect if is_ward else type(spell.effect[0]) is type(other.effect[0])


def magic_at_hand(view: View, tables: RulebookTables, *kinds: type[effects.Effect]) -> Iterator[ChoiceView]:
    """Yield the spells and things with such an effect that can be used now."""
    heroes = [hero for hero in view.party if hero.is_acting] or living(view)
    for hero in heroes:
        for known in hero.spells:
            if known.uses != 0 and isinstance(tables.spells[known.id].effect[0], kinds):
                yield from legal_like(view, {"do": "cast", "hero": hero.id, "spell": known.id})
    for hero in heroes:
        for item in hero.items:
            if item.kind and (effect := tables.goods[item.kind].effect) and isinstance(effect[0], kinds):
                yield from legal(view, "use", item=item.id)


def healing(view: View, tables: RulebookTables, below: float) -> Command | None:
    """Return a command that heals the worst hurt hero, if they have less than this share of their RP."""
    heroes = sorted(living(view), key=lambda hero: hero.rp / hero.max_rp)
    for hero in (hero for hero in heroes if hero.rp < below * hero.max_rp):
        for choice in magic_at_hand(view, tables, effects.Heal, effects.Invigorate):
            if choice.command.get("target") == hero.id:
                return choice.command
    return None


def tend(view: View, tables: RulebookTables) -> Command | None:
    """Return what is worth doing at leisure: raising the fallen, healing, light, naming bottles, drinking good ones."""
    kinds: list[type[effects.Effect]] = [effects.Light]
    kinds += [effects.Revive] * any(hero.fallen for hero in view.party)
    kinds += [effects.Identify] * any(item.kind is None for hero in view.party for item in hero.items)
    if choice := next(magic_at_hand(view, tables, *kinds), None):
        return choice.command
    for hero in living(view):
        for item in hero.items:
            is_good = item.kind and _is_worth_drinking(hero, tables.goods[item.kind])
            if is_good and (choice := first(view, "drink", item=item.id)):
                return choice.command
    return _use_healing_bottle(view, tables) or healing(view, tables, below=BADLY_HURT)


def _use_healing_bottle(view: View, tables: RulebookTables) -> Command | None:
    """Have a badly hurt hero drink a bottle of full healing, or be handed one. It is kept until then."""
    patient = min(living(view), key=lambda hero: hero.rp / hero.max_rp)
    for owner in view.party if patient.rp < BADLY_HURT * patient.max_rp else ():
        for item in owner.items:
            if item.kind and _heals_in_full(tables.goods[item.kind]):
                do = {"do": "drink"} if owner is patient else {"do": "pass", "to": patient.id, "count": 1}
                return do | {"hero": owner.id, "item": item.id}
    return None


def _heals_in_full(goods: Goods) -> bool:
    heal = effect_of(goods, effects.Heal)
    return goods.sort == "bottle" and heal is not None and heal.heal == "full"


def _is_worth_drinking(hero: HeroView, goods: Goods) -> bool:
    if goods.sort != "bottle" or "harmful" in goods.tags or _heals_in_full(goods):
        return False
    return hero.rp < 0.6 * hero.max_rp if effect_of(goods, effects.Heal) else True
