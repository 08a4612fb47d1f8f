"""Gaining and paying coins. Heroes pool them, so a price is met from one purse first and then from the others."""

from engine import Entity, Text, World, text
from game.rules.heroes.components import Seat
from game.rules.heroes.party import leader_first
from game.rules.items.components import Purse


def _payers(world: World, buyer: Entity | None) -> list[Entity]:
    """Return whose purses pay: the whole party's, or for one `buyer` those of the same player's heroes."""
    seat = world.find(buyer, Seat)
    return [hero for hero in leader_first(world, buyer) if seat in (None, world.get(hero, Seat))]


def pooled_purse(world: World, buyer: Entity | None = None) -> Purse:
    purses = [world.get(hero, Purse) for hero in _payers(world, buyer)]
    return Purse(sum(purse.coins for purse in purses), sum(purse.conjured for purse in purses))


def cannot_afford(world: World, price: int) -> Text | None:
    """Return why the party cannot pay this price, or None if it can. Only real coins count."""
    short = price - pooled_purse(world).coins
    return text("barred.short_of_coins", n=short) if short > 0 else None


def add_coins(world: World, hero: Entity, coins: int = 0, conjured: int = 0) -> None:
    purse = world.get(hero, Purse)
    world.set(hero, Purse(purse.coins + coins, purse.conjured + conjured))


def share_out(world: World, sum_: Purse) -> None:
    """Share coins evenly among the living, with the odd ones going round from the leader."""
    heroes = leader_first(world)
    for place, hero in enumerate(heroes):
        coins, conjured = ((amount + len(heroes) - 1 - place) // len(heroes) for amount in (sum_.coins, sum_.conjured))
        add_coins(world, hero, coins, conjured)


def take_coins(world: World, sum_: Purse, buyer: Entity | None = None) -> None:
    coins, conjured = sum_.coins, sum_.conjured
    for hero in _payers(world, buyer):
        purse = world.get(hero, Purse)
        taken = Purse(min(coins, purse.coins), min(conjured, purse.conjured))
        add_coins(world, hero, -taken.coins, -taken.conjured)
        coins, conjured = coins - taken.coins, conjured - taken.conjured


def pay(world: World, price: int, buyer: Entity | None = None) -> None:
    """Take a price from the party, or as much of it as the party has."""
    if price := min(price, pooled_purse(world, buyer).coins):
        take_coins(world, Purse(price), buyer)
        world.tell(text("news.paid", n=price))


def gain_coins(world: World, coins: int) -> None:
    if coins:
        share_out(world, Purse(coins))
        world.tell(text("news.coins", n=coins), "gain")
