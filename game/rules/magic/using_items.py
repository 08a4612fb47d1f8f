"""Drinking bottles and using things."""

from collections.abc import Iterator

from engine import Entity, Offer, Prompt, System, Text, World, command, offers, on, text
from engine.values.frozen import frozen
from game.rules.combat.components import Battle, HeroTurn, Meeting
from game.rules.combat.rounds import end_turn
from game.rules.core.components import Leisure
from game.rules.core.naming import name_of
from game.rules.items.components import Item, Unnamed, UsedOn
from game.rules.items.content import Goods
from game.rules.items.descriptions import describe_item
from game.rules.items.events import BottleNamed
from game.rules.items.inventory import goods_of, owned, stack_name, use_up
from game.rules.land.components import Calendar
from game.rules.magic.aims import Source, aims_of, tags_of
from game.rules.magic.casting import heroes_who_may_act


@command("drink")
@frozen
class Drink:
    hero: Entity
    item: Entity


@command("use")
@frozen
class Use:
    hero: Entity
    item: Entity
    target: Entity | None = None


def _title(world: World, prompt: Prompt, hero: Entity, item: Entity) -> Text:
    name = stack_name(world, item)
    return name if isinstance(prompt, HeroTurn) else text("name.heros", hero=name_of(world, hero), thing=name)


def _is_volley(world: World) -> bool:
    battle = world.nearest(Battle)
    return battle is not None and battle[1].round == 0


def swallow(world: World, hero: Entity, drink: Goods) -> None:
    aims = aims_of(world, drink.effect, Source(hero))
    world.tell(text("news.drinks", hero=name_of(world, hero), drink=Text(drink.name)))
    on_drinker = aims.get(hero, []) + aims.get(None, [])
    for aim in on_drinker:
        aim.act()
    if not on_drinker:
        world.tell(Text("news.no_effect"))


class BottleSystem(System):
    """Drinking a bottle, which is blind unless it has been named. In a battle it replaces a blow."""

    @offers(Drink, during=(Leisure, HeroTurn))
    def offer_drink(self, world: World, prompt: Prompt) -> Iterator[Offer]:
        for hero in () if _is_volley(world) else heroes_who_may_act(world, prompt):
            for item, goods in owned(world, hero):
                if goods.sort == "bottle":
                    label, detail = _title(world, prompt, hero, item), describe_item(world, item)
                    warning = Text("warning.named" if world.get(item, Unnamed).said else "warning.blind")
                    yield Offer(Drink(hero, item), label, (Text("menu.drink"),), detail, warning)

    @on(Drink)
    def drink(self, world: World, drink: Drink) -> None:
        kind = world.get(drink.item, Item).kind
        use_up(world, drink.item)
        end_turn(world)
        swallow(world, drink.hero, world.content[Goods][kind])
        world.emit(BottleNamed(kind, kind, is_sure=True))


class ThingSystem(System):
    @offers(Use, during=(Leisure, HeroTurn, Meeting))
    def offer_use(self, world: World, prompt: Prompt) -> Iterator[Offer]:
        for hero in heroes_who_may_act(world, prompt):
            for item, goods in owned(world, hero):
                if goods.effect and goods.sort != "bottle" and not (goods.takes_blow and _is_volley(world)):
                    yield from self._offers_of_item(world, prompt, hero, item, goods)

    def _offers_of_item(
        self, world: World, prompt: Prompt, hero: Entity, item: Entity, goods: Goods
    ) -> Iterator[Offer]:
        title = _title(world, prompt, hero, item)
        is_spent_today = world.find(item, UsedOn) == UsedOn(world.the(Calendar).day)
        for target, (aim, *_) in aims_of(world, goods.effect, Source(hero)).items():
            label = aim.label or (name_of(world, target) if target else None)
            yield Offer(
                Use(hero, item, target),
                label or title,
                (Text("menu.use"), title) if label else (Text("menu.use"),),
                describe_item(world, item),
                barred=Text("barred.once_a_day") if is_spent_today else None,
                odds=aim.odds,
                tags=tags_of(goods.effect),
            )

    @on(Use)
    def use(self, world: World, use: Use) -> None:
        goods = goods_of(world, use.item)
        aims = aims_of(world, goods.effect, Source(use.hero))[use.target]
        world.tell(text("news.uses", hero=name_of(world, use.hero), item=Text(goods.name)))
        if goods.use == "daily":
            world.set(use.item, UsedOn(world.the(Calendar).day))
        elif goods.use == "spent":
            use_up(world, use.item)
        if goods.takes_blow:
            end_turn(world)
        for aim in aims:
            aim.act()
