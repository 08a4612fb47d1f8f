"""The arithmetic of the risk, against a count of every way that a small round can go."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from game.rules.combat.forecast import chance, exact
from game.rules.combat.forecast.losses import DEATH, Losses, perhaps, spread
from game.rules.combat.forecast.model import Blow, Defender, Luck, Round, Special, Turn


def some_round(seed):
    lots = random.Random(seed)
    heroes, count = lots.randint(1, 2), lots.randint(2, 4)
    defenders = [Defender(lots.randint(1, 5), 5, lots.randrange(2), (("ward", 1),) * (at == 0)) for at in range(count)]
    defenders[-1] = lots.choice(defenders[1:])

    def some_chance():
        return Fraction(lots.randint(1, 5), 6)

    def some_loss():
        return spread(Counter(range(low := lots.randint(1, 2), low + lots.randint(1, 2))))

    def some_special(ward):
        goes_off, cost = some_chance(), perhaps(some_chance(), lots.choice([DEATH, some_loss()]))
        return Special(
            lots.random() < 0.4, tuple(Luck(goes_off, cost, ward if at == 0 else None) for at in range(count))
        )

    turns = []
    for number in range(2):
        specials = tuple(
            some_special("ward" if number + at == 0 else None) for at in range(lots.randint(0, 2 - number))
        )
        targets = tuple(sorted(lots.sample(range(count), lots.choice([1, count, count]))))
        hits = tuple(lots.choice([Fraction(1, 2), Fraction(1, 3)]) for _ in range(count))
        grazes = 2 if number and not specials and lots.random() < 0.5 else 1
        blow = Blow(targets, hits, (some_loss(),) * count, grazes, specials)
        turns.append(Turn((blow, blow), tuple(lots.choice([None, 1]) for _ in specials)))
    return Round(heroes, tuple(defenders), tuple(turns))


def lose(side, at, losses: Losses):
    for rp, ways in [*((side[at].rp - loss, ways) for loss, ways in enumerate(losses.ways)), (0, None)]:
        share = 1 - losses.lives if ways is None else Fraction(ways, losses.out_of)
        if share:
            yield changed(side, at, rp=max(rp, 0)), share


def changed(side, at, **changes):
    return (*side[:at], side[at]._replace(**changes), *side[at + 1 :])


def try_luck(side, victims, special):
    if not victims:
        yield side, 1
        return
    at, luck = victims[0], special.on[victims[0]]
    cases = [(changed(side, at, wards=()), 1)] if luck.ward and side[at].wards else lose(side, at, luck.cost)
    for after, share in cases:
        yield from ((end, share * more) for end, more in try_luck(after, victims[1:], special))


def try_specials(side, uses, blow, target, is_standing, at=0):
    if at == len(blow.specials):
        yield side, uses, 1
        return
    special, cases = blow.specials[at], [(side, uses, 1)]
    if uses[at] != 0 and (special.is_on_all or is_standing):
        victims = [one for one in range(len(side)) if side[one].rp and (special.is_on_all or one == target)]
        spent = (*uses[:at], uses[at] and uses[at] - 1, *uses[at + 1 :])
        cases = [(after, spent, share * special.chance) for after, share in try_luck(side, victims, special)]
        cases.append((side, uses, 1 - special.chance))
    for after, left, share in cases:
        for end, last, more in try_specials(after, left, blow, target, is_standing, at + 1):
            yield end, last, share * more


def strike(side, uses, blow):
    standing = [at for at, one in enumerate(side) if one.rp]
    targets = [at for at in blow.targets if at in standing] or standing
    for at in targets:
        yield side, uses, (1 - blow.hits[at]) / len(targets)
        grazed = (side[at].grazed + 1) % blow.grazes
        struck = changed(side, at, grazed=grazed) if blow.grazes > 1 else side
        for after, share in [(struck, 1)] if grazed else lose(struck, at, blow.damage[at]):
            for end, left, more in try_specials(after, uses, blow, at, after[at].rp > 0):
                yield end, left, blow.hits[at] * share * more / len(targets)


def counted(round_):
    """Follow every roll, with each defender's RP written out."""
    states = {(round_.defenders, ()): 1}
    for turn in round_.turns:
        for number, blow in enumerate(turn.blows):
            after = Counter()
            for (side, uses), share in states.items():
                for end, left, more in strike(side, uses if number else turn.uses, blow):
                    if all(hero.rp for hero in end[: round_.heroes]):
                        after[end, left] += share * more
            states = after
    return 1 - sum(states.values())


@pytest.mark.parametrize("seed", range(40))
def test_the_chance_is_the_share_of_all_rolls_and_a_crowds_bounds_hold_it(seed, monkeypatch):
    round_, work_out = some_round(seed), chance.chance_of_a_fall.__wrapped__
    truth = counted(round_)
    monkeypatch.setattr(exact, "MOST_MOVES", 10**6)
    assert work_out(round_) == (truth, truth)
    for moves in (20, 0):
        monkeypatch.setattr(exact, "MOST_MOVES", moves)
        least, most = work_out(round_)
        assert least <= truth <= most
