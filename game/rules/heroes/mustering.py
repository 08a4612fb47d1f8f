"""Makes a whole party with one command: the best of the candidates, of different classes, outfitted at shop prices."""

from collections.abc import Iterator
from itertools import count

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.core.components import Opening
from game.rules.core.naming import counted, goods_name, name_of, spell_name
from game.rules.core.units import Quality
from game.rules.heroes.candidates import Candidate, deal_candidates
from game.rules.heroes.components import Candidates, Hero, Learning, Mustering, Party
from game.rules.heroes.content import MOST_HEROES, HeroClass, Outfit
from game.rules.heroes.creation import Enlist, enlist
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier_of
from game.rules.items.content import Goods
from game.rules.items.inventory import add_item, not_for_class
from game.rules.items.money import pay, pooled_purse
from game.rules.items.shops import price_for
from game.rules.magic.spell_uses import learn

WORTH: dict[Quality, int] = {"strength": 2, "dexterity": 3, "wisdom": 1, "constitution": 2, "bravery": 0}
"""What a point of each modifier is worth to any hero. One of a class's main qualities is worth 1 more."""
KEPT_FOR_AN_INN, SHOTS_BOUGHT = 25, 20
Lineup = tuple[tuple[int, str], ...]


@command("muster")
@frozen
class Muster:
    """Make five heroes of the candidates, and outfit them with their own coins."""


def _worth(candidate: Candidate, kind: HeroClass) -> int:
    return sum(
        (WORTH[name] + (name in kind.main)) * modifier_of(name, score) for name, score in candidate.scores.items()
    )


def best_lineup(world: World) -> Lineup:
    """Return candidates with a class each: as many different classes as can be had, and then the best people."""
    dealt, classes = deal_candidates(world.content, world.seed), world.content[HeroClass]
    left = world.the(Candidates).left
    best: dict[frozenset[int], tuple[int, Lineup]] = {frozenset(): (0, ())}
    for name, kind in classes.items():
        for taken, (worth, lineup) in [pair for pair in best.items() if len(pair[0]) < MOST_HEROES]:
            for number in (number for number in left if number not in taken and name in dealt[number].classes):
                grown = worth + _worth(dealt[number], kind), (*lineup, (number, name))
                best[taken | {number}] = max(best.get(taken | {number}, grown), grown)
    _, lineup = max(best.values(), key=lambda one: (len(one[1]), one))
    others = [max((_worth(dealt[one], classes[name]), one, name) for name in dealt[one].classes) for one in left]
    spare = [(one, name) for _, one, name in sorted(others, reverse=True) if one not in dict(lineup)]
    return (*lineup, *spare)[:MOST_HEROES]


def _count_of(goods: Goods) -> int:
    return SHOTS_BOUGHT if goods.sort == "ammunition" else 1


def _price(world: World, hero: Entity, kinds: tuple[str, ...]) -> int:
    goods = (world.content[Goods][kind] for kind in kinds)
    return sum(price_for(world, hero, one) * _count_of(one) for one in goods)


def _outfit_of(world: World, hero: Entity) -> Outfit:
    return world.content[Outfit].get(world.get(hero, Hero).hero_class) or Outfit(())


def _shopping(world: World, heroes: list[Entity]) -> dict[tuple[Entity, int], tuple[str, ...]]:
    """Return what each hero buys for each want. All take a step up in turn, for as long as the coins last."""
    coins, chosen = pooled_purse(world).coins - KEPT_FOR_AN_INN, dict[tuple[Entity, int], tuple[str, ...]]()
    wants = [(number, hero, want) for hero in heroes for number, want in enumerate(_outfit_of(world, hero).wants)]
    for step in count():
        if not (due := [(hero, number, want[step]) for number, hero, want in sorted(wants) if step < len(want)]):
            break
        for hero, number, kinds in due:
            more = _price(world, hero, kinds) - _price(world, hero, chosen.get((hero, number), ()))
            is_sold = all(world.content[Goods][kind].price is not None for kind in kinds)
            if more <= coins and is_sold and not any(not_for_class(world, hero, kind) for kind in kinds):
                coins, chosen[hero, number] = coins - more, kinds
    return chosen


class QuickMusterSystem(System):
    """It is for games with boons. The printed presets make heroes one by one, as the rules say."""

    @offers(Muster, during=Mustering)
    def offer_muster(self, world: World, _prompt: Mustering) -> Iterator[Offer]:
        if world.option("boons") == "on" and world.nearest(Opening) and not world.the(Party).heroes:
            dealt, classes = deal_candidates(world.content, world.seed), world.content[HeroClass]
            who = [
                text("name.as_class", hero=Text(dealt[number].name), kind=Text(classes[name].name))
                for number, name in best_lineup(world)
            ]
            yield Offer(Muster(), Text("do.muster"), detail=text("detail.muster", who=who))

    @on(Muster)
    def muster(self, world: World, _muster: Muster) -> None:
        lineup = best_lineup(world)
        world.finish(Mustering)
        heroes = [self._enlist(world, Enlist(number, name)) for number, name in lineup]
        bought = _shopping(world, heroes)
        price = sum(_price(world, hero, kinds) for (hero, _), kinds in bought.items())
        for hero in heroes:
            counts = {
                kind: _count_of(world.content[Goods][kind])
                for key in sorted(bought)
                if key[0] == hero
                for kind in bought[key]
            }
            for kind, number in counts.items():
                add_item(world, hero, kind, number)
            if names := [counted(goods_name(world, kind), number) for kind, number in counts.items()]:
                world.tell(text("news.outfitted", hero=name_of(world, hero), things=names))
        pay(world, price)

    def _enlist(self, world: World, order: Enlist) -> Entity:
        hero = enlist(world, order)
        if class_of(world, hero).first_spell and (spell := _outfit_of(world, hero).spell):
            world.finish(Learning)
            learn(world, hero, spell)
            world.tell(text("news.learns", hero=name_of(world, hero), spell=spell_name(world, spell)), "gain")
        return hero
