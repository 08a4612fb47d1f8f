"""The noise of a battle brings the nearest hostile band that has no scene of its own, unless a door is shut on it."""

from collections import Counter
from dataclasses import replace

from engine import ROOT, Entity, System, World, on, text
from engine.grid.paths import STRAIGHT_STEP, distances_from
from engine.grid.points import Point
from game.rules.castle.components import Creeping, Sometimes
from game.rules.castle.noise import STEPS_A_BATTLE_CARRIES
from game.rules.castle.plan_queries import fixtures_with, open_ground, point_of
from game.rules.combat.components import Band, Branches, HazardsDone, Unfinished
from game.rules.combat.events import RoundBegan, Surprise
from game.rules.combat.fighters import amend_battle, current_battle, standing_heroes
from game.rules.combat.meetings.bands import aggression_of, disband, make_members
from game.rules.core.naming import band_listing, card_in_band
from game.rules.core.units import HOSTILE
from game.rules.field.board.squares import squares_of
from game.rules.field.components import Coming, Field
from game.rules.field.deployment import place_fighters
from game.rules.land.travel import heading_of
from game.rules.story.journal import enter_in_bestiary

TURNS_OF_WARNING = 2


def _way_in(world: World, band: Entity) -> tuple[int, Point] | None:
    """Return how far a band is from the middle of the battle, and where it would come onto the field."""
    field = world.the(Field)
    distances = distances_from(open_ground(world, field.plan), [point_of(world, band)])
    if (distance := int(distances[field.lair[::-1]])) > STRAIGHT_STEP * STEPS_A_BATTLE_CARRIES:
        return None
    open_tiles = (point for point, square in squares_of(world).items() if square.is_open)
    return distance, min(open_tiles, key=lambda point: distances[point[::-1]])


def _may_come(world: World, entity: Entity, band: Band) -> bool:
    has_a_story = band.scene or band.branches != Branches() or band.members
    return not has_a_story and not any(world.has(entity, kind) for kind in (Creeping, Unfinished, Sometimes))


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
                if way_in := _way_in(world, band):
                    self._join(world, band, way_in[1])

    def _hear(self, world: World, field: Field) -> None:
        bands = [one for one, band in fixtures_with(world, field.plan, Band) if _may_come(world, one, band)]
        near = sorted((way_in, band) for band in bands if band != field.band and (way_in := _way_in(world, band)))
        for (_, (x, y)), band in near:
            if aggression_of(world, band) == HOSTILE:
                world.set(band, Coming())
                world.tell(text("news.coming", heading=heading_of(x - field.lair[0], y - field.lair[1])), "harm")
                return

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
        place_fighters(world, list(newcomers), at, world.the(Field).home)
        world.emit(Surprise())
