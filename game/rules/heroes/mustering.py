"""Makes a whole party with one command: the best of the candidates, of different classes, outfitted at shop prices."""

from collections.abc import Iterator

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.core.components import Opening
from game.rules.core.naming import name_of, spell_name
from game.rules.core.units import Quality
from game.rules.heroes.candidates import Candidate, deal_candidates
from game.rules.heroes.components import Candidates, Learning, Mustering, Party
from game.rules.heroes.content import MOST_HEROES, HeroClass
from game.rules.heroes.creation import Enlist, enlist
from game.rules.heroes.party import class_of
from game.rules.heroes.qualities import modifier_of
from game.rules.items.inventory import add_item
from game.rules.items.money import pay
from game.rules.items.outfitting import price_of, shopping_list, things_bought, wants_of
from game.rules.magic.spell_uses import learn

WORTH: dict[Quality, int] = {"strength": 2, "dexterity": 3, "wisdom": 1, "constitution": 2, "bravery": 0}
"""What a point of each modifier is worth to any hero. One of a class's main qualities is worth 1 more."""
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
        orders = shopping_list(world, heroes)
        price = price_of(world, orders)
        for hero in heroes:
            for order in orders:
                if order.hero == hero:
                    add_item(world, hero, order.item, order.count)
            if names := things_bought(world, orders, hero):
                world.tell(text("news.outfitted", hero=name_of(world, hero), things=names))
        pay(world, price)

    def _enlist(self, world: World, order: Enlist) -> Entity:
        hero = enlist(world, order)
        if class_of(world, hero).first_spell and (spell := wants_of(world, hero).spell):
            world.finish(Learning)
            learn(world, hero, spell)
            world.tell(text("news.learns", hero=name_of(world, hero), spell=spell_name(world, spell)), "gain")
        return hero
