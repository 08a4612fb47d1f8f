"""The noise of a battle brings the nearest hostile band that has no story, unless a hero shuts a door on it."""

from collections import Counter
from dataclasses import replace

from engine import ROOT, Entity, System, World, on, text
from engine.grid.paths import shortest_path
from engine.grid.points import Point
from game.rules.castle.components import Creeping, Door, Sleeper
from game.rules.castle.noise import STEPS_A_BATTLE_CARRIES
from game.rules.castle.plan_queries import fixtures_with, point_of, walkable
from game.rules.combat.components import Band, Branches, HazardsDone, Unfinished
from game.rules.combat.events import RoundBegan, Surprise
from game.rules.combat.fighters import amend_battle, current_battle, standing_heroes
from game.rules.combat.meetings.bands import aggression_of, disband, make_members
from game.rules.core.naming import band_listing, card_in_band
from game.rules.core.units import ASLEEP, HOSTILE
from game.rules.field.board.squares import squares_of
from game.rules.field.components import Coming, Field, FieldRecord
from game.rules.field.deployment import place_fighters
from game.rules.field.doors import can_be_shut, open_door_at
from game.rules.land.travel import heading_of
from game.rules.story.journal import enter_in_bestiary

TURNS_OF_WARNING = 2


def _way_in(world: World, band: Entity) -> list[Point]:
    """Return a band's way to the middle of the battle, if it is near enough. It opens doors, but for a hero's."""
    field, squares = world.the(Field), squares_of(world)
    ground = walkable(world, field.plan).copy()
    for x, y in world.the(FieldRecord).shut:
        ground[y, x] = not squares[x, y].is_shut
    way = shortest_path(ground, point_of(world, band), [field.lair])
    return way if len(way) <= STEPS_A_BATTLE_CARRIES else []


def _entry(world: World, way: list[Point]) -> Point:
    squares = squares_of(world)
    return next((point for point in way if point in squares and squares[point].is_open), way[-1])


def _has_an_open_door(world: World, way: list[Point]) -> bool:
    plan, squares = world.the(Field).plan, squares_of(world)
    doors = (entity for entity, _ in fixtures_with(world, plan, Door) if point_of(world, entity) in way)
    return any(point_of(world, door) in squares and can_be_shut(world, door) for door in doors)


def _may_come(world: World, entity: Entity, band: Band) -> bool:
    has_a_story = band.scene or band.branches != Branches() or band.members
    return not has_a_story and not world.has(entity, Creeping) and not world.has(entity, Unfinished)


def _is_roused(world: World, band: Entity) -> bool:
    aggression = aggression_of(world, band)
    return aggression == HOSTILE or (aggression == ASLEEP and world.find(band, Sleeper) == Sleeper(HOSTILE, None))


class NeighbourSystem(System):
    @on(RoundBegan)
    def make_a_noise(self, world: World, began: RoundBegan) -> None:
        field = world.find(ROOT, Field)
        if field and began.round == 1 and not current_battle(world).branches.captured:
            self._hear(world, field)

    @on(HazardsDone)
    def arrive(self, world: World, _done: HazardsDone) -> None:
        """Bring a band in after the hazards' turn, so that the heroes see it before it changes their risk."""
        battle = current_battle(world)
        if battle.round - (not battle.party_first) == TURNS_OF_WARNING and standing_heroes(world):
            for band, _ in world.every(Coming):
                world.remove(band, Coming)
                if way := _way_in(world, band):
                    self._join(world, band, _entry(world, way))

    def _hear(self, world: World, field: Field) -> None:
        bands = [one for one, band in fixtures_with(world, field.plan, Band) if _may_come(world, one, band)]
        ways = {band: way for band in bands if band != field.band and (way := _way_in(world, band))}
        near = sorted(ways, key=lambda band: len(ways[band]))
        if band := next((band for band in near if _is_roused(world, band)), None):
            (x, y), (from_x, from_y) = point_of(world, band), field.home
            wording = "news.coming" if _has_an_open_door(world, ways[band]) else "news.coming_anyway"
            world.set(band, Coming())
            world.tell(text(wording, heading=heading_of(x - from_x, y - from_y)), "harm")

    def _join(self, world: World, entity: Entity, at: Point) -> None:
        battle, band = current_battle(world), world.get(entity, Band)
        world.tell(text("news.neighbours", band=band_listing(world, band)), "harm")
        enter_in_bestiary(world, (card for card, _ in band.cards))
        own = world.get(battle.band, Band)
        world.set(
            battle.band, replace(own, cards=tuple((Counter(dict(own.cards)) + Counter(dict(band.cards))).items()))
        )
        cards = [(name, card_in_band(world, band, name)) for name, count in band.cards for _ in range(count)]
        make_members(world, battle.band, cards)
        disband(world, entity)
        newcomers = world.get(battle.band, Band).members[len(own.members) :]
        amend_battle(world, hazards=(*battle.hazards, *newcomers))
        open_door_at(world, at)
        place_fighters(world, list(newcomers), at, world.the(Field).home)
        world.emit(Surprise())
