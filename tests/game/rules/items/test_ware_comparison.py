"""What a shop says of a ware beside what the buyer has."""

import pytest
from tabletop import Tabletop, hero, rules

from game.rules.items.verbs import Shop


def offer(ware, *held, kind="warrior", coins=500, **more):
    table = Tabletop(hero(kind, *held, coins=coins, **more))
    return table.arrange(lambda world: world.emit(Shop("outpost"))).offer("buy", item=ware)


def said(message):
    return rules().catalogue.render(message, "en")


@pytest.mark.parametrize(
    ("ware", "held", "line"),
    [
        ("plate", ["iron_mail"], "AC 2. Better than the iron mail in use (AC 5)."),
        ("leather", ["iron_mail"], "AC 7. Worse than the iron mail in use (AC 5)."),
        ("plate", [], "AC 2. Nothing of the kind is in use."),
        ("war_hammer", ["dagger"], "Damage 1–3. No better than the plain dagger in use (damage 1–3)."),
        ("long_bow", ["crossbow"], "Long arrow: damage 2–7. Better than the crossbow in use (bolt: damage 2–4)."),
        ("shield", ["halberd"], "AC 1 better. Nothing of the kind is in use. It cannot be used with the halberd."),
        ("bolt", ["long_bow"], "Damage 2–4. This hero has nothing to shoot it with."),
        ("bolt", ["crossbow"], "Damage 2–4"),
        ("keys", ["keys"], "Opens any chest. In the pack: 1."),
    ],
)
def test_a_ware_is_compared_with_what_the_hero_has(ware, held, line):
    assert said(offer(ware, *held).detail) == line


def test_a_ware_that_is_too_dear_is_still_compared():
    dear = offer("plate", "leather", coins=100)
    assert (said(dear.barred), said(dear.detail)) == (
        "50 coins short",
        "AC 2. Better than the leather armour in use (AC 7).",
    )


def test_a_ware_that_the_class_cannot_use_says_so_and_is_not_praised():
    barred = offer("plate", "leather", kind="mage")
    assert (said(barred.barred), said(barred.detail)) == ("Not for this class: mage", "AC 2")
