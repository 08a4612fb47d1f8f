"""What the party knows of each hazard card. With closed cards, that is only what it has seen at the table."""

from typing import Literal

from engine import Entity, World
from game.rules.combat.components import Hazard, Learned

Fact = Literal["ac", "attacks", "specials", "morale", "flight", "xp", "abilities"]
"""Abilities are learned one by one, so that fact goes with `which`, the key of one."""
SEEN_WITH_ATTACKS = ("swarms", "emboldens", "hunts", "grazes", "ponderous")
"""Abilities that bear on a card's blows but may not act at the first. Hidden, they would falsify the risk."""
NONE = "none"
"""As `which` of "specials": a hit has shown that there are none."""


def card_key(card: str) -> str:
    """Return the key of the entity that holds what is true of a whole card, for the whole game."""
    return f"hazards:{card}"


def are_cards_open(world: World) -> bool:
    return world.option("cards") == "open"


def knows(world: World, hazard: Entity, fact: Fact, which: str = "") -> bool:
    return knows_of_card(world, world.get(hazard, Hazard).card, fact, which)


def knows_of_card(world: World, card: str, fact: Fact, which: str = "") -> bool:
    if fact == "abilities" and which in SEEN_WITH_ATTACKS and knows_of_card(world, card, "attacks"):
        return True
    learned = world.find(world.keyed(card_key(card)), Learned)
    return (learned is not None and _entry(fact, which) in learned.facts) or are_cards_open(world)


def knows_specials(world: World, hazard: Entity) -> bool:
    """Return whether the party has seen this hazard's special attacks, or has seen that it has none."""
    has_none = not world.get(hazard, Hazard).specials
    return knows(world, hazard, "specials") or (has_none and knows(world, hazard, "specials", NONE))


def learn_fact(world: World, hazard: Entity, fact: Fact, which: str = "") -> None:
    if not knows(world, hazard, fact, which):
        card = world.ensure(card_key(world.get(hazard, Hazard).card))
        world.set(card, Learned((*(world.find(card, Learned) or Learned(())).facts, _entry(fact, which))))


def _entry(fact: Fact, which: str) -> str:
    return f"{fact}.{which}" if which else fact
