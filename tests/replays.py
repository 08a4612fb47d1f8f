"""Play the hazards' turn again and again, to hold the risk shown against what happens.

`python tests/replays.py LAYOUTS REPLAYS` does so for every card, and prints how well they agree.
"""

import math
import random
import sys

from tabletop import Tabletop, hero, rules

from game.rules.combat.components import HeroTurn
from game.rules.combat.content import Card
from game.rules.combat.fighters import amend_battle, current_battle
from game.rules.heroes.components import Fallen, RiskPoints

CARDS = rules().content[Card]
LEAST_LIKELY = 1e-4


def real(card):
    """As it is printed, with RP enough to outlast any test."""
    return card, CARDS[card], 1000


def lay_out(card, seed):
    """One to three of a card against heroes with about as many RP as would make the round a close thing."""
    lots = random.Random(f"{card} {seed}")
    count = lots.randint(1, 3)
    mean = sum(sum(attack.damage) for attack in CARDS[card].attacks) / 4
    party = [
        hero(kind, spells=["phantom_1", "ward_fire", "ward_paralysis"] * (kind == "mage"))
        for kind in lots.sample(["warrior", "dwarf", "elf", "mage"], lots.randint(2, 3))
    ]
    table = Tabletop(*party, seed=f"{card} {seed}").fight(*[real(card)] * count)

    def arrange(world):
        amend_battle(world, round=lots.randint(1, 3), is_narrow=lots.random() < 0.3)
        for one in table.heroes:
            halves = max(1, round(mean * count * lots.uniform(0.4, 1.4)))
            world.set(one, RiskPoints(halves, halves))

    table.arrange(arrange)
    return table.do("cast", spell="phantom_1") if table.can("cast", spell="phantom_1") else table


def replayed(table, times):
    """Return in how many replays a hero falls in the hazards' next turn, the party's side doing nothing."""
    session, falls = table.session, 0
    for number in range(times):
        with session.trial(f"replay {number}"):
            with session.change() as world:
                battle = current_battle(world)
                hazards = [one for one in battle.queue if one in battle.hazards]
                # A hero's turn after theirs is a prompt, which stops the replay there.
                amend_battle(world, queue=(*hazards, *table.heroes))
                world.finish(HeroTurn)
            falls += any(world.has(one, Fallen) for one in table.heroes)
    return falls


def within_chance(falls, times, risk):
    """Whether so many falls are no rarer than `LEAST_LIKELY` at this risk, on either side."""
    terms = [math.comb(times, n) * risk**n * (1 - risk) ** (times - n) for n in range(times + 1)]
    return min(sum(terms[: falls + 1]), sum(terms[falls:])) >= LEAST_LIKELY


def survey(layouts, times):
    rows = []
    for card in CARDS:
        for seed in range(layouts):
            table = lay_out(card, seed)
            rows.append((card, seed, table.view().battle.risk, replayed(table, times)))
    spreads = [(falls - times * risk) ** 2 / (times * risk * (1 - risk)) for *_, risk, falls in rows if 0 < risk < 1]
    print(f"{len(rows)} layouts, {len(rows) * times} rounds")
    print(f"falls expected {sum(row[2] for row in rows) * times:.0f}, seen {sum(row[3] for row in rows)}")
    print(f"mean squared z {sum(spreads) / len(spreads):.2f} of {len(spreads)}, largest z {max(spreads) ** 0.5:.1f}")
    print("out of line:", [row for row in rows if not within_chance(row[3], times, row[2])])


if __name__ == "__main__":
    survey(*map(int, sys.argv[1:]))
