"""A perk says when it applies, and has powers. Those that are `Standing` amend the rules; an `Act` is done."""

from dataclasses import fields
from typing import Annotated, Any, ClassVar, Literal, cast

from engine.packs.content import INLINE, Behaviour, Within, Words, behaviour
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.combat.content import ArmourClass
from game.rules.core.units import (
    Amount,
    CardId,
    FigureName,
    Harm,
    Headcount,
    Mistakes,
    Need,
    Rp,
    RpRange,
    SurfaceId,
)
from game.rules.field.content import Tiles

Signed = Annotated[int, Within(-18, 18)]
OwnRoll = Literal["hit", "shove", "turn", "luck", "attempt"]
FoeRoll = Literal["hit", "shove", "special", "morale", "luck"]
Kept = Literal["best", "worst"]
Occasion = Literal[
    "gain", "dawn", "seal", "round", "victory", "rout",
    "hit", "great_hit", "miss", "fumble", "kill", "turn", "cast", "shove", "guard", "torch",
    "struck", "missed", "friend_struck", "foe_fumbles",
]  # fmt: skip
Circumstance = Literal[
    "melee", "missile", "spell", "with_it", "outdoors", "guarding", "foe_huge",
    "first_round", "early", "hurt", "with_a_beast", "foe_whole", "foe_hurt", "foe_slain",
    "alone", "by_fire", "still_shot", "close_shot", "far_shot",
    "foe_by_fire", "foe_by_a_beast", "foe_stunned", "foe_aims_at_a_friend",
]  # fmt: skip
Whom = Literal["foe", "next_foe", "beside_foe", "beside_self", "foes", "self", "friend", "weakest", "party", "fallen"]
Period = Literal["round", "battle", "day", "seal"]

STEADY = ("melee", "missile", "spell", "outdoors", "guarding", "foe_huge")
"""The circumstances that cannot change within the hazards' turn, so that the risk which is shown stays exact."""
OF_THE_FIELD = frozenset({
    "shove", "guard", "torch", "guarding", "alone", "by_fire", "still_shot", "close_shot", "far_shot", "foe_by_fire",
    "foe_by_a_beast", "foe_stunned", "foe_aims_at_a_friend", "beside_foe", "beside_self", "torches", "blow_tiles",
    "shove_tiles", "crash_damage",
})  # fmt: skip
"""The occasions, circumstances, targets and figures that a battle with cards does not have."""


class Power(Behaviour):
    """The base of what a perk does."""

    needs_the_field: ClassVar[bool] = False


class Standing(Power):
    """A power that amends a proposal whenever its perk's circumstances hold."""


class Act(Power):
    """A power that is used on its perk's occasions. A system `@answers` it with the things to do."""

    is_a_gain: ClassVar[bool] = False
    """Whether it gives RP, coins or things, and so must not be had over and over."""
    can_repeat: ClassVar[bool] = False
    """Whether it leads to an attack, which could be its own occasion again."""


@behaviour
@frozen
class Bonus(Standing):
    """So much is added to these rolls of the hero's."""

    bonus: dict[OwnRoll, Signed]


@behaviour
@frozen
class Twice(Standing):
    """These rolls of the hero's are made twice, and the best or the worst counts."""

    twice: dict[OwnRoll, Kept]


@behaviour
@frozen
class Foes(Standing):
    """So much is added to these rolls of a hazard's against the hero. By morale it flees, and by luck it resists."""

    foes: dict[FoeRoll, Signed]


@behaviour
@frozen
class FoesTwice(Standing):
    foes_twice: dict[FoeRoll, Kept]


@behaviour
@frozen
class Damage(Standing):
    damage: Rp


@behaviour
@frozen
class FoesDamage(Standing):
    foes_damage: Rp


@behaviour
@frozen
class Wards(Standing):
    ward: tuple[Harm, ...]


@behaviour
@frozen
class Percent(Standing):
    """Figures of the rules are taken at so many per cent."""

    percent: dict[FigureName, Annotated[int, Within(0, 1000)]]


@behaviour
@frozen
class Plus(Standing):
    plus: dict[FigureName, Annotated[int, Within(-1000, 1000)]]


@behaviour
@frozen
class First(Standing):
    """This side strikes first with no roll. Of the two, the party prevails."""

    first: Literal["party", "hazards"]


@behaviour
@frozen
class Turns(Standing):
    """The hero can turn a hazard, on this roll less their level."""

    turns: Need


@behaviour
@frozen
class Daunts(Standing):
    """A hazard that never flees does so on this roll."""

    daunts: Need


class OfTactics(Standing):
    """A power that changes the hero's tactic."""

    needs_the_field = True


@behaviour
@frozen
class Pace(OfTactics):
    pace: Annotated[int, Within(-12, 12)]


@behaviour
@frozen
class Knacks(OfTactics):
    knacks: tuple[Literal["slips", "passes", "shields", "is_steady", "backstabs", "pins", "guards_freely"], ...]


@behaviour
@frozen
class Ignores(OfTactics):
    ignores: tuple[SurfaceId, ...]


@behaviour
@frozen
class ShovesFrom(OfTactics):
    shoves_from: Tiles


@behaviour
@frozen
class Harms(Act):
    """Takes RP with no roll to hit. On the party's own side it never takes the last."""

    harm: RpRange


@behaviour
@frozen
class Heals(Act):
    heal: RpRange
    is_a_gain: ClassVar[bool] = True


@behaviour
@frozen
class Raises(Act):
    """A fallen hero gets up with so many RP."""

    raise_: Rp
    is_a_gain: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        if not self.raise_:
            yield ("raise",), tr("a hero needs at least 0.5 RP")


@behaviour
@frozen
class MaxRp(Act):
    max_rp: Annotated[int, Within(-100, 100)]
    is_a_gain: ClassVar[bool] = True


@behaviour
@frozen
class Lays(Act):
    lay: SurfaceId
    needs_the_field: ClassVar[bool] = True


@behaviour
@frozen
class Stuns(Act):
    stun: bool
    needs_the_field: ClassVar[bool] = True


@behaviour
@frozen
class Pushes(Act):
    """Throws a hazard so many tiles from the hero, unless it is huge or steady."""

    push: Annotated[int, Within(1, 12)]
    needs_the_field: ClassVar[bool] = True


@behaviour
@frozen
class Scares(Act):
    """A hazard rolls for morale, even if it has done so before."""

    scare: bool


@behaviour
@frozen
class Weakens(Act):
    weaken: Annotated[int, Within(1, 12)]


@behaviour
@frozen
class Again(Act):
    """The hero has another turn, with a new move."""

    again: bool
    can_repeat: ClassVar[bool] = True


@behaviour
@frozen
class Blow(Act):
    """The hero strikes or shoots from where they stand."""

    blow: Literal["melee", "missile"]
    can_repeat: ClassVar[bool] = True


@behaviour
@frozen
class SetsOn(Act):
    """Each of the party's beasts has a turn."""

    set_on: bool
    can_repeat: ClassVar[bool] = True


@behaviour
@frozen
class CallsABeast(Act):
    """A beast that looks like this card joins, or is made whole. Each seal adds half to its `rp` and to its bite."""

    beast: CardId
    called: Words
    rp: Headcount
    ac: ArmourClass
    bites: RpRange


@behaviour
@frozen
class Tames(Act):
    """A beast of the hazard's card joins."""

    tame: bool


@behaviour
@frozen
class Spoils(Act):
    """The party shares so many per cent of the hazard's XP, once."""

    spoils: Annotated[int, Within(0, 1000)]


@behaviour
@frozen
class GivesCoins(Act):
    coins: Amount
    is_a_gain: ClassVar[bool] = True


@behaviour
@frozen
class GivesBottles(Act):
    bottles: Headcount
    is_a_gain: ClassVar[bool] = True


@behaviour
@frozen
class NamesABottle(Act):
    names_a_bottle: bool


@behaviour
@frozen
class Refunds(Act):
    """The spell that was just cast has its use back."""

    refund: bool
    is_a_gain: ClassVar[bool] = True


@frozen
class Perk:
    """One clause of a trait. It holds `when` all those circumstances do, `unless` one of the others does.

    It may be only `against` hazards of some kinds, or for some `harms`. It is the holder's, or `whose` it says.
    Its acts are done `on` those occasions to `whom` it says, at most so many `times` `per` round or other period.
    """

    on: tuple[Occasion, ...] = ()
    when: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()
    against: tuple[str, ...] = ()
    harms: tuple[Harm, ...] = ()
    whose: Literal["own", "party", "beasts"] = "own"
    whom: Whom = "foe"
    times: Headcount | None = None
    per: Period = "round"
    powers: Annotated[tuple[Power, ...], INLINE] = ()

    @property
    def needs_the_field(self) -> bool:
        figures = (name for power in self.powers if isinstance(power, Plus) for name in power.plus)
        rolls = [name for power in self.powers if isinstance(power, Twice) for name in power.twice]
        named = {*self.on, *self.when, *self.unless, self.whom, *figures, *rolls}
        return bool(named & OF_THE_FIELD) or any(power.needs_the_field for power in self.powers)

    @property
    def is_personal(self) -> bool:
        """Whether it is about the hero who holds it, rather than about the party."""
        if self.whose != "own":
            return False
        if self.on:
            return not {"gain", "seal", "dawn", "victory", "rout", "round"}.issuperset(self.on) or self.whom == "self"
        return not all(map(_is_of_the_party, self.powers))

    def mistakes(self) -> Mistakes:
        acts = [power for power in self.powers if isinstance(power, Act)]
        if not self.powers:
            yield (), tr("this perk does nothing; give it a power, such as `bonus` or `harm`")
        elif len(acts) != (len(self.powers) if self.on else 0):
            yield ("on",), tr("acts such as `harm` need `on`, and standing powers such as `bonus` a perk without it")
        if any(getattr(act, one.name) is False for act in acts for one in fields(cast(Any, act))):
            yield (), tr("an act that is `false` does nothing; write `true`, or leave it out")
        yield from (mistake for act in acts if isinstance(act, Raises) for mistake in act.mistakes())
        is_rare = {"gain", "seal"}.issuperset(self.on) or (self.times and self.per in ("day", "seal"))
        if any(act.is_a_gain for act in acts) and not is_rare:
            yield ("times",), tr('this could be had without end; write `times` with `per = "day"` or `per = "seal"`')
        if any(act.can_repeat for act in acts) and not self.times and self.on != ("round",):
            yield ("times",), tr("this could set itself off without end; write `times`")
        is_of_the_board = any(
            isinstance(one, OfTactics) or (isinstance(one, Plus | Percent) and not _is_of_the_party(one))
            for one in self.powers
        )
        if is_of_the_board and (self.when or self.unless or self.against):
            yield ("when",), tr("how a hero moves and reaches cannot depend on circumstances")
        if any(map(_bears_on_the_risk, self.powers)) and not {*STEADY}.issuperset((*self.when, *self.unless)):
            yield ("when",), tr("what changes a hero's risk can depend only on {}", ", ".join(STEADY))


def _bears_on_the_risk(power: Power) -> bool:
    is_of_luck = "luck" in (
        power.bonus if isinstance(power, Bonus) else power.twice if isinstance(power, Twice) else ()
    )
    return is_of_luck or isinstance(power, Foes | FoesTwice | FoesDamage | Wards)


def _is_of_the_party(power: Power) -> bool:
    match power:
        case Foes(named) | FoesTwice(named):
            return {"morale", "luck"}.issuperset(named)
        case Plus(figures) | Percent(figures):
            return {"blow_tiles", "shove_tiles", "crash_damage"}.isdisjoint(figures)
    return isinstance(power, First | Daunts)
