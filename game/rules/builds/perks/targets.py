"""Whom a perk acts on."""

from typing import NamedTuple

from engine import Entity, Text, World
from engine.grid.points import steps_between
from game.rules.builds.perks.circumstances import Case, spot_of
from game.rules.builds.perks.content import Whom
from game.rules.combat.fighters import is_standing, standing_hazards, standing_heroes
from game.rules.field.board.squares import is_on_the_field
from game.rules.heroes.party import fallen
from game.rules.heroes.wounds import rp_lost

AT_HAZARDS: tuple[Whom, ...] = ("foe", "next_foe", "beside_foe", "beside_self", "foes")


class Use(NamedTuple):
    """What an act is given: the `case` of its occasion, its `targets`, and the `name` of its trait."""

    case: Case
    targets: list[Entity]
    name: Text


def targets_for(world: World, whom: Whom, case: Case) -> list[Entity]:
    if whom in AT_HAZARDS:
        return _hazards(world, whom, case)
    if whom == "fallen":
        return fallen(world)[:1]
    heroes = standing_heroes(world)
    if whom == "weakest":
        return sorted(heroes, key=lambda hero: -rp_lost(world, hero))[:1]
    named = case.friend if whom == "friend" else case.fighter
    return heroes if whom == "party" else [named] if named and is_standing(world, named) else []


def _hazards(world: World, whom: Whom, case: Case) -> list[Entity]:
    """Return the hazards that are meant. The next one is the nearest to the occasion's own, or else to the hero."""
    hazards = [one for one in standing_hazards(world) if spot_of(world, one) or not is_on_the_field(world)]
    if whom in ("foe", "foes"):
        return [one for one in hazards if whom == "foes" or one == case.foe]
    if whom != "beside_self":
        hazards = [one for one in hazards if one != case.foe]
    centre = spot_of(world, case.foe if case.foe and whom != "beside_self" else case.fighter)
    distances = {one: steps_between(centre, spot) for one in hazards if centre and (spot := spot_of(world, one))}
    if whom == "next_foe":
        return sorted(hazards, key=lambda one: distances.get(one, 0))[:1]
    return [one for one, distance in distances.items() if distance <= 1]
