"""The five qualities, their modifiers, and the roll that tries one."""

from dataclasses import replace

from engine import Check, Entity, Text, World, text
from game.rules.combat.components import Boosts
from game.rules.core.dice import HIGHEST_NEED, MAIN
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES, Quality, printed
from game.rules.heroes.components import RiskPoints, Scores

LOWEST_SCORE, HIGHEST_SCORE = 3, 18
MODIFIER_FROM = ((18, 3), (16, 2), (13, 1), (9, 0), (6, -1), (4, -2))


def modifier_of(quality: Quality, score: int) -> int:
    """Return the modifier for a quality's score.

    | Score    | 3  | 4–5 | 6–8 | 9–12 | 13–15 | 16–17 | 18 and over   |
    |----------|----|-----|-----|------|-------|-------|---------------|
    | Modifier | −3 | −2  | −1  | 0    | +1    | +2    | +3; wisdom +4 |
    """
    if quality == "wisdom" and score >= HIGHEST_SCORE:
        return 4
    return next((modifier for least, modifier in MODIFIER_FROM if score >= least), -3)


def score(world: World, hero: Entity, quality: Quality) -> int:
    """Return a hero's score in a quality, with the spells of this battle, which may take it past 18."""
    boosts = world.find(hero, Boosts)
    base: int = getattr(world.get(hero, Scores), quality)
    return base + sum(amount for boosted, amount in boosts.boosts if boosted == quality) if boosts else base


def modifier(world: World, hero: Entity, quality: Quality) -> int:
    return modifier_of(quality, score(world, hero, quality))


def quality_name(quality: Quality) -> Text:
    return Text(f"quality.{quality}")


def attempt_check(world: World, hero: Entity, need: int, quality: Quality | None) -> Check:
    """Return a main roll that a scene or the game master asks for, with a quality's modifier if one is named."""
    about = text("roll.attempt", hero=name_of(world, hero))
    check = Check("attempt", about, MAIN, need, actor=hero, least_need=1, most_need=HIGHEST_NEED)
    if quality:
        check.add(quality_name(quality), modifier(world, hero, quality))
    return check


def alter_quality(world: World, hero: Entity, quality: Quality, amount: int) -> None:
    """Change a quality for good, within 3..18. Maximum RP follow the constitution modifier."""
    scores = world.get(hero, Scores)
    old = getattr(scores, quality)
    new = min(max(old + amount, LOWEST_SCORE), HIGHEST_SCORE)
    world.set(hero, replace(scores, **{quality: new}))
    _tell_change(world, hero, quality, old, new, is_gain=amount > 0)
    if quality == "constitution" and (change := modifier_of(quality, new) - modifier_of(quality, old)):
        change_maximum_rp(world, hero, HALVES * change)


def change_maximum_rp(world: World, hero: Entity, halves: int) -> None:
    """Move the maximum, to no less than 1 RP. Present RP are only cut down to it, so this neither heals nor kills."""
    points = world.get(hero, RiskPoints)
    most = max(points.most + halves, HALVES)
    world.set(hero, RiskPoints(min(points.now, most), most))
    news = text("news.maximum_rp", hero=name_of(world, hero), old=printed(points.most), new=printed(most))
    world.tell(news, "gain" if halves > 0 else "harm")


def boost_quality(world: World, hero: Entity, quality: Quality, amount: int) -> None:
    """Change a quality until the end of the battle."""
    old, boosts = score(world, hero, quality), world.find(hero, Boosts) or Boosts(())
    world.set(hero, Boosts((*boosts.boosts, (quality, amount))))
    _tell_change(world, hero, quality, old, old + amount, is_gain=amount > 0)


def _tell_change(world: World, hero: Entity, quality: Quality, old: int, new: int, *, is_gain: bool) -> None:
    news = text("news.quality", hero=name_of(world, hero), quality=quality_name(quality), old=old, new=new)
    world.tell(news, "gain" if is_gain else "harm")
