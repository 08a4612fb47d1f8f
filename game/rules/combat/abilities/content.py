"""What sets a hazard card apart from its numbers.

Weapons are named by an item's id, by one of its tags, or by how they reach: `melee`, `missile`, `spell`.
"""

from typing import Annotated

from engine.packs.content import Behaviour, Within, behaviour
from engine.values.frozen import frozen
from game.rules.core.units import Amount, CardId, ClassId, Headcount, Need, Quality, Rp, RpRange

Bonus = Annotated[int, Within(1, 17)]


class Ability(Behaviour):
    """The base of what a card can do beyond its numbers. Systems look for one by class, never for the card."""

    @property
    def key(self) -> str:
        """The ability's key, as it is written on the card."""
        return str(vars(type(self))["__behaviour__"][1])

    @property
    def is_on(self) -> bool:
        """Whether it counts. One written as `wary = false` is as good as left out."""
        return getattr(self, self.key) is not False


@behaviour
@frozen
class HitsAt(Ability):
    """It hits at this number whatever the armour class."""

    hits_at: Need


@behaviour
@frozen
class Keen(Ability):
    """It has this bonus to hit."""

    keen: Bonus


@behaviour
@frozen
class Swarms(Ability):
    """It has +1 to hit for each other of its card still standing, up to this."""

    swarms: Bonus


@behaviour
@frozen
class Emboldens(Ability):
    """While it stands, every other hazard has this bonus to hit. Only the best leader counts."""

    emboldens: Bonus


@behaviour
@frozen
class Rages(Ability):
    """Once it has ended a turn wounded, it has this bonus to hit and deals as many RP more."""

    rages: Bonus


@behaviour
@frozen
class Eludes(Ability):
    """These weapons hit it so much less easily."""

    eludes: dict[str, Bonus]


@behaviour
@frozen
class Hunts(Ability):
    """It strikes only at heroes of this class, while one stands."""

    hunts: ClassId


@behaviour
@frozen
class HurtBy(Ability):
    """These weapons deal it this much more."""

    hurt_by: dict[str, Rp]


@behaviour
@frozen
class HalfFrom(Ability):
    """These weapons deal it half."""

    half_from: tuple[str, ...]


@behaviour
@frozen
class NothingFrom(Ability):
    """These weapons deal it nothing."""

    nothing_from: tuple[str, ...]


@behaviour
@frozen
class SlainBy(Ability):
    """After a hit with one of these weapons, a main roll of its number slays it outright."""

    slain_by: dict[str, Need]


@behaviour
@frozen
class Grazes(Ability):
    """Only one in so many hits on the same victim does harm."""

    grazes: Headcount


@behaviour
@frozen
class DrainsXp(Ability):
    """A hit takes a d6 times this much XP."""

    drains_xp: Headcount


@behaviour
@frozen
class Drains(Ability):
    """A hit lowers a quality for the battle. If it is `for_good`, each hazard does so only once."""

    drains: Quality
    by: Bonus = 1
    for_good: bool = False


@behaviour
@frozen
class Rusts(Ability):
    """Each hit makes worn armour 1 worse for the battle, up to this."""

    rusts: Bonus


@behaviour
@frozen
class Steals(Ability):
    """A hit takes up to this many coins. They come back if it is slain."""

    steals: Amount


@behaviour
@frozen
class Feeds(Ability):
    """It regains the RP that its blows deal."""

    feeds: bool


@behaviour
@frozen
class Regenerates(Ability):
    """It regains these RP after its turn, at most `times` a battle, so that it can always be worn down."""

    regenerates: Rp
    times: Headcount


@behaviour
@frozen
class GrowsHeads(Ability):
    """After its turn it has one more of its first blow for `every` RP lost, up to this many."""

    grows_heads: Headcount
    every: Annotated[Rp, Within(1, 10_000)]


@behaviour
@frozen
class Calls(Ability):
    """After its turn `in_round` or later, these join the battle, once. They give no XP and call nobody."""

    calls: dict[CardId, Headcount]
    in_round: Headcount = 1


@behaviour
@frozen
class Bursts(Ability):
    """When it is slain, each of its `shards` flies at somebody as a blow of this damage."""

    bursts: RpRange
    shards: Headcount = 1


@behaviour
@frozen
class Dozes(Ability):
    """It is asleep at its first battle so many times in a hundred, until the hit that it `wakes_at`."""

    dozes: Annotated[int, Within(1, 100)]
    wakes_at: Headcount = 1


@behaviour
@frozen
class StrikesFirst(Ability):
    """Its side has the initiative without a roll, unless a spell has taken it."""

    strikes_first: bool


@behaviour
@frozen
class Shoots(Ability):
    """It has one shot of this damage in the volley."""

    shoots: RpRange


@behaviour
@frozen
class Ponderous(Ability):
    """It strikes in odd rounds only."""

    ponderous: bool


@behaviour
@frozen
class Wary(Ability):
    """A spell that has once destroyed or banished this card can never be aimed at it again."""

    wary: bool
