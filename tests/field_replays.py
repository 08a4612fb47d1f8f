"""Play the hazards' turn on random fields again and again, to hold each hero's risk against what happens.

`python tests/field_replays.py LAYOUTS REPLAYS` does so for every card, and prints how well they agree.
"""

import random
import sys
from statistics import fmean, variance
from typing import NamedTuple

from drawn_field import CARDS, DrawnField
from replays import within_chance
from tabletop import hero

from game.rules.combat.components import HeroTurn
from game.rules.heroes.components import RiskPoints

WIDTH, HEIGHT = 8, 6
GROUND = "." * 22 + ",,,%%==~~OO#|&*'+>"
SPELLS = ["darkness", "voice", "speed", "invisible_wall", "web", "phantom_1", "ward_fire", "invisibility", "lightning"]
WITHOUT_DICE = ("move", "guard", "swap", "throw_torch", "shut", "wait")
"""The commands whose preview is all that happens, but for the perils on the way, which it counts."""


def random_battle(card, seed, *, rp=1000, **options):
    """One or two of a card and one or two others, as printed, against two or three heroes on mixed ground."""
    lots = random.Random(f"{card} {seed}")
    band = [card] * lots.randint(1, 2) + lots.sample(sorted(CARDS), lots.randint(1, 2))
    kinds = lots.sample(["warrior", "dwarf", "elf", "mage", "kron"], lots.randint(2, 3))
    weapons = {"warrior": ["spear"], "elf": ["short_bow", "bottle_3"], "kron": ["short_sword"]}
    party = [
        hero(
            kind,
            *weapons.get(kind, ()),
            rp=lots.randint(4, 24),
            spells=SPELLS * (kind in ("mage", "elf")),
            supplies={"short_arrow": 9},
        )
        for kind in kinds
    ]
    marks = lots.choices(GROUND, k=WIDTH * HEIGHT)
    fighters = "123"[: len(party)] + "abcd"[: len(band)]
    for mark, at in zip(fighters, lots.sample(range(len(marks)), len(fighters)), strict=True):
        marks[at] = mark
    drawing = " ".join("".join(marks[at : at + WIDTH]) for at in range(0, len(marks), WIDTH))
    under = {mark: lots.choice("....,%=") for mark in fighters}
    table = DrawnField(*party, luck=f"{card} {seed}", **options)
    hazards = [(name, CARDS[name], rp) for name in band]
    return table.on(
        drawing, *hazards, under=under, dark=lots.random() < 0.1, first=lots.choice(["party"] * 3 + ["hazards"])
    ), lots


def random_command(table, lots, kinds=None):
    """A legal command of a kind drawn by lot, aimed at any tile that it can take."""
    view = table.view()
    choices = [one for one in view.prompt.choices if not one.barred and one.command["do"] != "auto"]
    kind = lots.choice(sorted({one.command["do"] for one in choices if not kinds or one.command["do"] in kinds}))
    choice = lots.choice([one for one in choices if one.command["do"] == kind])
    if "tile" not in choice.tags:
        return choice.command
    field = view.battle.field
    x, y = lots.choice([move.way[-1] for move in field.moves] if kind == "move" else field.torch_tiles)
    return choice.command | {"x": x, "y": y}


def is_a_heros_turn(table):
    top = table.world.top()
    return top is not None and isinstance(top[1], HeroTurn)


def last_choice(card, seed):
    """A battle, some way in, at the last hero's choice, and a command for that hero. None if it is over by then."""
    table, lots = random_battle(card, seed)
    early = lots.randint(0, 8)
    while is_a_heros_turn(table):
        if early <= 0 and set(table.battle.queue) <= set(table.battle.hazards):
            return table, random_command(table, lots, WITHOUT_DICE)
        early -= 1
        table.session.apply(random_command(table, lots, (*WITHOUT_DICE, "cast", "shove", "topple", "strike")), "player")
    return None


class Sample(NamedTuple):
    """What one hero was shown, and the RP that they lost in each replay."""

    card: str
    seed: int
    chance: float
    loss: float
    losses: list[float]
    rp: float

    @property
    def falls(self):
        return sum(loss == self.rp for loss in self.losses)


def samples(card, seed, times):
    if not (found := last_choice(card, seed)):
        return []
    table, command = found
    session, preview, turn = table.session, table.preview_of(command), table.world.top()
    # The others' risks suppose that the hero arrives. If not, the hazards turn on them.
    may_fall_on_the_way = preview.free_blows or any("fire" in table.ground(*point) for point in preview.way)
    risks = {one: risk for one, risk in preview.risks.items() if one == turn[1].hero or not may_fall_on_the_way}
    before, after = {one: table.rp(one) for one in risks}, []
    for number in range(times):
        with session.trial(f"{card} {seed} {number}"):
            session.apply(command, "player")
            if table.world.top() == turn:
                session.apply({"do": "wait", "hero": turn[1].hero}, "player")
            after.append({one: table.world.get(one, RiskPoints).now / 2 for one in risks})
    return [
        Sample(card, seed, risk.chance, risk.loss, [before[one] - left[one] for left in after], before[one])
        for one, risk in risks.items()
    ]


def is_out_of_line(sample):
    """Whether the falls are too rare at the chance shown, or RP were lost where none were at risk."""
    return not within_chance(sample.falls, len(sample.losses), sample.chance) or (
        not sample.loss and any(sample.losses)
    )


def z_of_losses(rows):
    """By how many standard errors the RP lost in all differ from those shown."""
    error = sum(variance(row.losses) / len(row.losses) for row in rows) ** 0.5
    return sum(fmean(row.losses) - row.loss for row in rows) / error


def survey(layouts, times):
    rows = [row for card in CARDS for seed in range(layouts) for row in samples(card, seed, times)]
    varied = [row for row in rows if len(set(row.losses)) > 1]
    print(f"{len(rows)} risks, {sum(row.loss > 0 for row in rows)} of them above 0, each replayed {times} times")
    print(f"falls expected {sum(row.chance for row in rows) * times:.0f}, seen {sum(row.falls for row in rows)}")
    print(f"RP expected {sum(row.loss for row in rows) * times:.0f}, lost {sum(sum(row.losses) for row in rows):.0f}")
    squares = fmean(z_of_losses([row]) ** 2 for row in varied)
    print(f"z of all losses {z_of_losses(rows):.2f}, mean squared z {squares:.2f} of {len(varied)}")
    odd = [row for row in rows if is_out_of_line(row) or (row in varied and abs(z_of_losses([row])) > 4)]
    print("out of line:", [(*row[:4], row.falls, fmean(row.losses)) for row in odd])


if __name__ == "__main__":
    survey(*map(int, sys.argv[1:]))
