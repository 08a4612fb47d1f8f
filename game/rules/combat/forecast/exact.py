"""The exact chance that every hero lives through the hazards' turn.

Three things make one blow depend on those before it: an ally who falls draws no more blows, a special attack runs
out, and a breath falls on everybody. So the blows are followed in order, with the heroes as one side, which gives the
ways to come to each tally of events on that side. `dealing` then deals each tally out among the heroes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import comb, lcm, prod

from game.rules.combat.forecast.dealing import heroes_of
from game.rules.combat.forecast.model import Blow, Round, Turn, Uses
from game.rules.combat.forecast.survival import Lives
from game.rules.combat.forecast.tallies import Events, Specials, Tally, Way, counts_in, events_of, followed_in

MOST_BLOWS = 64
MOST_DEALS = 12_000
MOST_MOVES = 6_000
FALLEN, SAFE = -1, -2
"""In place of an ally's tally. One is safe who can no longer fall before the last blow."""

Allies = tuple[Tally, ...]
State = tuple[Allies, Uses, Tally]
"""Each ally's tally, what is left of the striker's special attacks, and the breaths so far."""
Side = dict[Tally, int]
"""The ways to come to each tally of events on the heroes."""


class TooMuchToCount(Exception):
    """Raised where working out the exact chance would hold up a frame."""


def chance_that_all_live(round_: Round, *, allies_fall: bool) -> Fraction:
    """Return the exact chance. Raises `TooMuchToCount` by the numbers alone, so alike on every machine."""
    blows = Counter((blow, turn.uses) for turn in round_.turns for blow in turn.blows)
    deals = prod(comb(count + 2 * _ways_count(*kind), count) for kind, count in blows.items())
    if blows.total() > MOST_BLOWS or deals > MOST_DEALS:
        raise TooMuchToCount
    events = events_of(tuple((blow, followed_in(blow, uses)) for blow, uses in blows), round_.heroes)
    walk, lives = _Walk(round_, events, allies_fall), Fraction(0)
    for turn in round_.turns:
        walk.follow(turn)
    for (_, _, breaths), side in walk.states.items():
        heroes = heroes_of(round_.defenders[: round_.heroes], events, breaths)
        ways = sum(ways * heroes[tally] for tally, ways in side.items())
        lives += Fraction(ways, walk.out_of * events.scale(breaths) ** len(round_.defenders))
    return lives


def _ways_count(blow: Blow, uses: Uses) -> int:
    """Count a blow's ways: each followed special attack holds back, goes off, or may have run out."""
    return prod(2 if uses[at] is None else 3 for at in followed_in(blow, uses))


class _Ally(Lives):
    def __init__(self, round_: Round, events: Events, at: int) -> None:
        super().__init__(round_.defenders[at], events.by_defender[at])
        costs = ((event.damage, *(luck.cost for luck in event.lucks)) for event in self.events)
        self._harms = [sum(len(cost.ways) - 1 for cost in of_event) for of_event in costs]
        self._spare: dict[Tally, int] = {}

    def rp_left(self, tally: Tally) -> int:
        """Return the fewest RP that it can have left, if it lives."""
        if tally not in self._spare:
            self._spare[tally] = self.defender.rp - sum(map(int.__mul__, counts_in(tally), self._harms))
        return self._spare[tally]


class _Walk:
    """The states that the blows so far can have led to.

    The ways of a state leave out those in which each ally who may yet fall has lived through its tally. They are put
    in when it falls or becomes safe, and the heroes' ways at the end. So all numbers stay whole.
    """

    def __init__(self, round_: Round, events: Events, allies_fall: bool) -> None:
        self._events, self._heroes = events, round_.heroes
        places = range(round_.heroes, len(round_.defenders))
        self._allies = [_Ally(round_, events, at) for at in places]
        self._to_come = [blow for turn in round_.turns for blow in turn.blows]
        self._lots = lcm(*range(1, len(round_.defenders) + 1)) if places else 1
        alike = defaultdict(list)
        for number, ally in enumerate(self._allies):
            alike[ally.defender, ally.events].append(number)
        self._twins = [numbers for numbers in alike.values() if len(numbers) > 1]
        start = tuple(0 if allies_fall and round_.can_fall(at) else SAFE for at in places)
        self.states: dict[State, Side] = {(start, (), 0): {0: 1}}
        self.out_of, self._moves_made = 1, 0

    def follow(self, turn: Turn) -> None:
        for number, blow in enumerate(turn.blows):
            del self._to_come[0]
            lots, threats = lcm(self._lots, len(blow.targets)), self._threats()
            is_last, after = number == len(turn.blows) - 1, dict[State, Side]()
            for (allies, uses, breaths), side in self.states.items():
                before = uses if number else turn.uses
                for moved, fired, breath, on_heroes, ways in self._moves(allies, before, blow, turn, lots):
                    left = () if is_last else tuple(n and n - (at in fired) for at, n in enumerate(before))
                    settled, factor = self._settled(moved, threats)
                    merged, factor = after.setdefault((settled, left, breaths + breath), {}), ways * factor
                    for tally, so_far in side.items():
                        merged[tally + on_heroes] = merged.get(tally + on_heroes, 0) + so_far * factor
                    self._moves_made += 1 + len(side) // 8
                if self._moves_made > MOST_MOVES:
                    raise TooMuchToCount
            self.states, self.out_of = after, self.out_of * lots * self._events.scales[blow]

    def _moves(
        self, allies: Allies, uses: Uses, blow: Blow, turn: Turn, lots: int
    ) -> Iterator[tuple[Allies, Specials, Tally, Tally, int]]:
        """Yield what one blow can do: the allies, the special attacks spent, breaths, the heroes' share, and ways."""
        heroes, followed = self._heroes, followed_in(blow, turn.uses)
        fallen = [heroes + number for number, tally in enumerate(allies) if tally == FALLEN]
        targets = [one for one in blow.targets if one not in fallen]
        targets = targets or [one for one in range(len(blow.hits)) if one not in fallen]
        lot = lots // len(targets)
        for way in self._events.ways[blow, followed, tuple([at for at in followed if uses[at] != 0])]:
            cases = [(allies, way.fired, way.tally, 1)] if targets[0] < heroes else []
            if on_the_safe := sum(way.shares[one] for one in targets if one >= heroes and allies[one - heroes] == SAFE):
                cases.append((allies, way.fired, 0, on_the_safe))
            for number in (one - heroes for one in targets if one >= heroes and allies[one - heroes] != SAFE):
                for tally, fired, ways in self._strike(number, allies[number], blow, way):
                    cases.append(((*allies[:number], tally, *allies[number + 1 :]), fired, 0, ways))
            for struck, fired, on_heroes, ways in cases:
                for after, more in self._breathe(struck, way.breath) if way.breath else [(struck, 1)]:
                    if ways and more:
                        yield after, fired, way.breath, on_heroes, lot * ways * more

    def _strike(self, number: int, tally: Tally, blow: Blow, way: Way) -> Iterator[tuple[Tally, Specials, int]]:
        """Yield what may become of an ally's tally, the special attacks spent, and the ways."""
        ally = self._allies[number]
        falls = ally[tally] * way.shares[self._heroes + number] - ally[tally + way.tally]
        # No special attack is rolled against one whom the blow itself has felled, but a breath is.
        if way.fired and (breaths := tuple(at for at in way.fired if blow.specials[at].is_on_all)) != way.fired:
            to_damage = ally[tally] * self._events.scales[blow] - ally[tally + self._events.damage_alone[blow]]
            felled = int(to_damage * way.chance)
            yield FALLEN, breaths, felled
            falls -= felled
        yield FALLEN, way.fired, falls
        yield tally + way.tally, way.fired, 1

    def _breathe(self, allies: Allies, breath: Tally) -> list[tuple[Allies, int]]:
        scale, cases = self._events.scale(breath), [(Allies(), 1)]
        for ally, tally in zip(self._allies, allies, strict=True):
            fates = [(tally, scale)]
            if tally >= 0:
                fates = [(tally + breath, 1), (FALLEN, ally[tally] * scale - ally[tally + breath])]
            cases = [((*others, fate), ways * more) for others, ways in cases for fate, more in fates if more]
        return cases

    def _threats(self) -> list[int | None]:
        """Return the most that each ally can lose before the last blow, or None if it can be killed outright."""
        harms = ([blow.most_harm[self._heroes + at] for blow in self._to_come[:-1]] for at in range(len(self._allies)))
        return [None if None in some else sum(filter(None, some)) for some in harms]

    def _settled(self, allies: Allies, threats: list[int | None]) -> tuple[Allies, int]:
        """Mark the safe and put twins in order, so that states which have the same future become one."""
        if not allies:
            return allies, 1
        settled, ways = list(allies), 1
        for number, (ally, tally, threat) in enumerate(zip(self._allies, allies, threats, strict=True)):
            if tally >= 0 and (threat == 0 or (threat is not None and ally.rp_left(tally) > threat)):
                settled[number], ways = SAFE, ways * ally[tally]
        for numbers in self._twins:
            for number, tally in zip(numbers, sorted([settled[number] for number in numbers]), strict=True):
                settled[number] = tally
        return tuple(settled), ways
