"""The circumstances that a perk can ask about. Those of the field never hold in a battle with cards."""

from collections.abc import Callable
from typing import NamedTuple

from engine import Entity, World
from engine.grid.points import Point, around, steps_between
from game.rules.builds.components import Beast
from game.rules.builds.perks.content import Circumstance
from game.rules.builds.perks.holding import Held
from game.rules.combat.components import Battle, Hazard, Out
from game.rules.combat.fighters import is_standing
from game.rules.core.location import is_outdoors
from game.rules.field.board.pieces import HUGE_FROM_HD, board_of, hit_dice
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.components import Guarding, Intent, Moved, OnField, Patches, Stunned
from game.rules.field.content import FIRE
from game.rules.field.heroes.reach import stance
from game.rules.heroes.components import Companions, RiskPoints

EARLY_ROUNDS, FAR_TILES = 2, 3


class Case(NamedTuple):
    """What a perk is asked about: one of the party's side, and whatever of the rest there is."""

    fighter: Entity
    foe: Entity | None = None
    reach: str | None = None
    weapon: str | None = None
    harm: str | None = None
    friend: Entity | None = None
    spell: str | None = None


def holds(world: World, held: Held, case: Case) -> bool:
    perk = held.perk
    if perk.harms and case.harm not in perk.harms:
        return False
    if perk.against and not (case.foe and set(perk.against) & {*world.get(case.foe, Hazard).kinds}):
        return False

    def is_so(name: Circumstance) -> bool:
        return bool(case.weapon and case.weapon == held.goods if name == "with_it" else TESTS[name](world, case))

    return all(map(is_so, perk.when)) and not any(map(is_so, perk.unless))


def beasts_of(world: World) -> list[Entity]:
    return [one for one in world.the(Companions).entities if world.has(one, Beast) and is_standing(world, one)]


def spot_of(world: World, fighter: Entity | None) -> Point | None:
    """Return a fighter's tile, or the one that they fell on."""
    place = world.find(fighter, OnField) if is_on_the_field(world) else None
    return (place.x, place.y) if place else None


def _is_by_round(world: World, last: int) -> bool:
    battle = world.nearest(Battle)
    return battle is not None and battle[1].round <= last


def _is_hurt(world: World, fighter: Entity | None) -> bool:
    points = world.find(fighter, RiskPoints)
    return points is not None and 2 * points.now <= points.most


def _is_whole(world: World, fighter: Entity | None) -> bool:
    points = world.find(fighter, RiskPoints)
    return points is not None and points.now >= points.most


def _is_by_fire(world: World, fighter: Entity | None) -> bool:
    spot = spot_of(world, fighter)
    fires = (patch.at for patch in world.the(Patches).laid if patch.surface == FIRE) if spot else ()
    return any(spot and steps_between(spot, fire) <= 1 for fire in fires)


def _is_alone(world: World, case: Case) -> bool:
    """Go by the tile that a blow will be struck from, so that its odds are those of the roll."""
    if not is_on_the_field(world) or not (piece := (board := board_of(world)).pieces.get(case.fighter)):
        return False
    at = (
        stance(world, piece, case.foe, case.reach) if case.reach and case.foe and case.foe in board.pieces else piece.at
    )
    return all(friend.entity == case.fighter for friend in board.beside(at, are_hazards=False))


def _shot_length(world: World, case: Case) -> int:
    """Return how many tiles a shot flies, or 0 if this is no shot on the field."""
    start, end = spot_of(world, case.fighter), spot_of(world, case.foe)
    return steps_between(start, end) if case.reach == "missile" and start and end else 0


def _is_by_a_beast(world: World, case: Case) -> bool:
    spot = spot_of(world, case.foe)
    return spot is not None and any(spot_of(world, beast) in around(spot) for beast in beasts_of(world))


def _aims_at_a_friend(world: World, case: Case) -> bool:
    intent = world.find(case.foe, Intent)
    return intent is not None and any(target != case.fighter for target in intent.targets)


TESTS: dict[Circumstance, Callable[[World, Case], object]] = {
    "melee": lambda _, case: case.reach == "melee",
    "missile": lambda _, case: case.reach == "missile",
    "spell": lambda _, case: case.reach == "spell",
    "outdoors": lambda world, _: is_outdoors(world),
    "guarding": lambda world, case: world.has(case.fighter, Guarding),
    "first_round": lambda world, _: _is_by_round(world, 1),
    "early": lambda world, _: _is_by_round(world, EARLY_ROUNDS),
    "hurt": lambda world, case: _is_hurt(world, case.fighter),
    "with_a_beast": lambda world, _: beasts_of(world),
    "alone": _is_alone,
    "by_fire": lambda world, case: _is_by_fire(world, case.fighter),
    "still_shot": lambda world, case: (
        _shot_length(world, case) and not (world.find(case.fighter, Moved) or Moved()).spent
    ),
    "close_shot": lambda world, case: _shot_length(world, case) == 1,
    "far_shot": lambda world, case: _shot_length(world, case) >= FAR_TILES,
    "foe_huge": lambda world, case: case.foe and hit_dice(world, case.foe) >= HUGE_FROM_HD,
    "foe_whole": lambda world, case: _is_whole(world, case.foe),
    "foe_hurt": lambda world, case: _is_hurt(world, case.foe),
    "foe_slain": lambda world, case: world.find(case.foe, Out) == Out("slain"),
    "foe_by_fire": lambda world, case: _is_by_fire(world, case.foe),
    "foe_by_a_beast": _is_by_a_beast,
    "foe_stunned": lambda world, case: world.has(case.foe, Stunned),
    "foe_aims_at_a_friend": _aims_at_a_friend,
}
