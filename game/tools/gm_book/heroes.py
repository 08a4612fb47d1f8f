"""The people whom the seed deals, and the party that a preset or an adventure has ready."""

from collections.abc import Iterator
from dataclasses import dataclass

from markupsafe import Markup

from game.rules.combat.blows.armour_class import armour_class
from game.rules.core.naming import name_of, spell_name
from game.rules.core.units import QUALITIES, printed
from game.rules.heroes.candidates import deal_candidates
from game.rules.heroes.components import Experience, RiskPoints
from game.rules.heroes.content import HeroClass
from game.rules.heroes.party import class_of, living
from game.rules.heroes.qualities import score
from game.rules.items.components import Backpack, Item, Purse
from game.rules.magic.spell_uses import castable
from game.tools.gm_book.edition import Edition
from game.tools.gm_book.orders import goods_list


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    scores: list[int]
    words: Markup


def candidates(edition: Edition) -> Iterator[Person]:
    pen = edition.pen
    for one in deal_candidates(edition.content, edition.seed):
        classes = pen.joined(pen.name(edition.content[HeroClass][kind].name) for kind in one.classes)
        yield Person(pen.title(one.name), [one.scores[quality] for quality in QUALITIES], classes)


def ready_party(edition: Edition) -> Iterator[Person]:
    world, pen = edition.world, edition.pen
    for hero in living(world):
        items = [world.get(item, Item) for item in world.get(hero, Backpack).items]
        experience, spells = world.get(hero, Experience), [spell_name(world, one) for one in castable(world, hero)]
        words = pen.say(
            "party.hero",
            hero_class=pen.title(class_of(world, hero).name),
            level=experience.level,
            xp=experience.xp,
            rp=printed(world.get(hero, RiskPoints).most),
            ac=armour_class(world, hero),
            coins=world.get(hero, Purse).coins,
            things=goods_list(edition, tuple(item.kind for item in items for _ in range(item.count))) or "—",
        )
        words += Markup(" ") + pen.say("party.spells", spells=spells) if spells else ""
        yield Person(pen.title(name_of(world, hero)), [score(world, hero, quality) for quality in QUALITIES], words)
