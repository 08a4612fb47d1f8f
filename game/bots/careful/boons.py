"""Picking boons that suit the party, and who gets each."""

from collections import Counter

from game.bots.careful.habits import Habits, RulebookTables
from game.bots.careful.view_queries import legal, living
from game.client.model import Command, HeroView, View
from game.rules.builds.content import Boon

FAVOURED, OF_ITS_THEME, FOR_ALL, RARE, UNSUITED = 100, 1, 1.5, 0.5, -6
"""The worth of the favoured theme, of each boon like it, of being everybody's, and of each boon that it needs."""
SHOTS = {"missile", "still_shot", "close_shot", "far_shot"}
WHEN_STRUCK = {"struck", "missed"}


def _has_a_bow(hero: HeroView) -> bool:
    return any(item.worn and item.sort == "missile" for item in hero.items)


def _fitness(hero: HeroView, boon: Boon) -> float:
    """Return how well a hero would use a boon: about 1 for a usual one, and below 0 for one who could not."""
    scores = {quality.id: quality.modifier for quality in hero.qualities}
    occasions = {one for perk in boon.perks for one in perk.on}
    circumstances = {one for perk in boon.perks for one in perk.when}
    if hero.hero_class in boon.never:
        return UNSUITED
    if boon.theme == "missiles" or circumstances & SHOTS:
        return 1 + scores["dexterity"] / 5 if _has_a_bow(hero) else UNSUITED
    if "cast" in occasions:
        return len(hero.spells) / 5
    if "shove" in occasions:
        return 1 + scores["wisdom" if hero.hero_class == "mage" else "strength"] / 5
    if occasions & WHEN_STRUCK or boon.theme == "guarding":
        return 1.5 - hero.ac / 5 - 0.3 * _has_a_bow(hero)
    return (sum(hero.damage) / 2 + hero.hit_bonus) / 7 - 0.3 * (_has_a_bow(hero) and "melee" in circumstances)


def pick_boon(view: View, tables: RulebookTables, habits: Habits) -> Command:
    themes = Counter(trait.theme for hero in view.party for trait in hero.traits)
    takers = [hero for hero in view.party if hero.is_acting] or living(view)

    def worth(command: Command) -> float:
        boon = tables.boons[command["boon"]]
        fitness = max(_fitness(hero, boon) for hero in takers) if boon.is_personal else FOR_ALL
        return (
            fitness + OF_ITS_THEME * themes[boon.theme] + RARE * boon.after + FAVOURED * (boon.theme == habits.favours)
        )

    return max((choice.command for choice in legal(view, "boon")), key=worth)


def pick_taker(view: View, tables: RulebookTables) -> Command:
    boon, heroes = tables.boons[view.boons_on_offer[0].id], {hero.id: hero for hero in view.party}
    return max((choice.command for choice in legal(view, "bestow")), key=lambda one: _fitness(heroes[one["to"]], boon))


def perks_on(view: View, tables: RulebookTables, hero: HeroView, occasion: str) -> int:
    """Return how many perks of the party's boons such a deed of this hero's would set off."""
    held = ((one, tables.boons[trait.id]) for one in view.party for trait in one.traits if trait.sort == "boon")
    perks = (perk for one, boon in held for perk in boon.perks if one.id == hero.id or perk.whose == "party")
    return sum(occasion in perk.on for perk in perks)
