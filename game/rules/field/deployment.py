"""How the two sides take their places on the field."""

from engine import ROOT, Entity, Grid, System, World, on
from engine.grid.points import Point
from game.rules.castle.components import Seen
from game.rules.castle.events import Closing
from game.rules.combat.components import Battle, HeroTurn
from game.rules.combat.events import BattleBegan, BattleEnded
from game.rules.combat.fighters import amend_battle, current_battle, is_standing
from game.rules.field.board.pieces import tactic_of
from game.rules.field.board.squares import has_field_battles, is_on_the_field, squares_of
from game.rules.field.bounds import STEPS_APART, field_for, steps_within
from game.rules.field.components import (
    Coming,
    Field,
    FieldRecord,
    Guarding,
    Intent,
    Moved,
    OnField,
    Order,
    Patches,
    Stunned,
)
from game.rules.field.doors import open_door_at
from game.rules.field.marching import marching_order
from game.rules.heroes.components import Party


def place_fighters(world: World, fighters: list[Entity], near: Point, away_from: Point) -> None:
    """Put fighters on the free tiles nearest to one, the first in front. Those with no room wait off the field."""
    squares = squares_of(world)
    taken = {(place.x, place.y) for fighter, place in world.every(OnField) if is_standing(world, fighter)}
    allowed = {point for point, square in squares.items() if square.is_open}
    steps, from_foe = steps_within(allowed, near), steps_within(allowed, away_from)
    lead = from_foe.get(near, 0)
    free = [point for point in steps if point in allowed and point not in taken and point != away_from]
    this_side = steps_within({point for point in allowed if not squares[point].is_shut}, near)

    def drawbacks(point: Point) -> tuple[bool, bool, int]:
        """Prefer this side of any shut door, then the door itself, and then to be near and no farther forward."""
        is_beyond = point not in this_side
        ahead = max(lead - from_foe.get(point, lead), 0)
        return is_beyond, is_beyond and not squares[point].is_shut, steps[point] + 2 * ahead

    free.sort(key=drawbacks)
    # Where there is little room behind, some stand farther forward, and those must be the first in the order.
    free[: len(fighters)] = sorted(free[: len(fighters)], key=lambda point: from_foe.get(point, lead))
    for fighter in fighters:
        tactic = tactic_of(world, fighter)
        if point := next((point for point in free if not squares[point].harms(tactic)), None):
            free.remove(point)
            if squares[point].is_shut:
                open_door_at(world, point)
            world.set(fighter, OnField(*point))


def settle_places(world: World) -> None:
    """Clear the fallen from the field, and find tiles for newcomers and for those who have come back."""
    battle, field = current_battle(world), world.the(Field)
    for fighter, _ in world.every(OnField):
        if not is_standing(world, fighter):
            world.remove(fighter, OnField, Intent, Order, Guarding)
    sides = (
        ((*world.the(Party).heroes, *battle.allies), field.home, field.lair),
        (battle.hazards, field.lair, field.home),
    )
    for side, near, away_from in sides:
        if newcomers := [one for one in side if is_standing(world, one) and not world.has(one, OnField)]:
            placed = (place for one in side if (place := world.find(one, OnField)))
            place_fighters(world, newcomers, next(((place.x, place.y) for place in placed), near), away_from)


class DeploymentSystem(System):
    """The party unfolds from its tile in marching order, and the band from its own."""

    before = ("base.Round", "base.Sleep", "base.Shot")

    @on(Closing)
    def keep_distance(self, world: World, closing: Closing) -> None:
        if has_field_battles(world):
            closing.steps = STEPS_APART

    @on(BattleBegan)
    def deploy(self, world: World, _began: BattleBegan) -> None:
        if not has_field_battles(world):
            return
        battle = current_battle(world)
        field = field_for(world, battle)
        world.set(ROOT, field, Patches(), FieldRecord())
        seen = world.get(field.plan, Seen).tiles.cells.copy()
        for x, y in field.area:
            seen[y, x] = 1
        world.set(field.plan, Seen(Grid(seen)))
        amend_battle(world, is_narrow=False)
        in_front = sorted(battle.hazards, key=lambda hazard: _keeps_back(world, hazard))
        place_fighters(world, marching_order(world), field.home, field.lair)
        place_fighters(world, in_front, field.lair, field.home)
        settle_places(world)

    @on(Battle)
    @on(HeroTurn)
    def keep_places(self, world: World, _step: Battle | HeroTurn) -> None:
        if is_on_the_field(world):
            settle_places(world)

    @on(BattleEnded)
    def fold_up(self, world: World, _ended: BattleEnded) -> None:
        if field := world.find(ROOT, Field):
            for kind in (OnField, Moved, Stunned, Guarding, Intent, Order, Coming):
                for entity, _ in world.every(kind):
                    world.remove(entity, kind)
            # The party is one token again, where it stood, and a door may have been shut there.
            open_door_at(world, field.home)
            world.remove(ROOT, Field, Patches)
            if field.is_made:
                world.despawn(field.plan)


def _keeps_back(world: World, hazard: Entity) -> bool:
    tactic = tactic_of(world, hazard)
    return bool(tactic.shoots or tactic.casts or tactic.commands)
