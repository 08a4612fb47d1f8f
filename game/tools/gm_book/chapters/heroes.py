"""The people whom the seed deals, and the party that a preset or an adventure has ready."""

from collections.abc import Iterator

from markupsafe import Markup

from engine.values.frozen import frozen
from game.rules.builds.content import Quirk
from game.rules.builds.quirks import quirk_of_candidate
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
from game.tools.gm_book.context import BookContext
from game.tools.gm_book.scenes.instructions import goods_list


@frozen
class Person:
    name: str
    scores: list[int]
    words: Markup


def candidates(book: BookContext) -> Iterator[Person]:
    texts = book.texts
    for number, one in enumerate(deal_candidates(book.content, book.seed)):
        words = texts.joined(texts.name(book.content[HeroClass][kind].name) for kind in one.classes)
        if quirk := quirk_of_candidate(book.world, number):
            words += Markup(" · ") + texts.title(book.content[Quirk][quirk].name)
        yield Person(texts.title(one.name), [one.scores[quality] for quality in QUALITIES], words)


def ready_party(book: BookContext) -> Iterator[Person]:
    world, texts = book.world, book.texts
    for hero in living(world):
        items = [world.get(item, Item) for item in world.get(hero, Backpack).items]
        experience, spells = world.get(hero, Experience), [spell_name(world, one) for one in castable(world, hero)]
        words = texts.say(
            "party.hero",
            hero_class=texts.title(class_of(world, hero).name),
            level=experience.level,
            xp=experience.xp,
            rp=printed(world.get(hero, RiskPoints).most),
            ac=armour_class(world, hero),
            coins=world.get(hero, Purse).coins,
            things=goods_list(book, tuple(item.kind for item in items for _ in range(item.count))) or "—",
        )
        words += Markup(" ") + texts.say("party.spells", spells=spells) if spells else ""
        yield Person(texts.title(name_of(world, hero)), [score(world, hero, quality) for quality in QUALITIES], words)
