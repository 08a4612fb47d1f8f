"""Entering a castle and leaving it, falling back inside it, and being moved by a scene."""

from collections.abc import Iterator

import numpy as np

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.castle.components import At, Exit, Exploring, Home, Inside, Room, WayBack
from game.rules.castle.content import Adventure
from game.rules.castle.events import Bumped, Leaving, Reached
from game.rules.castle.generation.spawning import build_castle
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import (
    free_spot_near,
    look_around,
    named_in_castle,
    party_point,
    place,
    point_of,
    room_at,
    walkable,
)
from game.rules.castle.verbs import Move
from game.rules.combat.events import Retreat
from game.rules.core.options import played_alone
from game.rules.land.components import Seals, Site, Travelling, Whereabouts
from game.rules.land.content import campaign_of
from game.rules.wild.signposts import site_detail


@command("enter")
@frozen
class Enter:
    """Go into the site that the party stands at."""


def enter_castle(world: World, site: str) -> None:
    way_out = world.get(world.keyed(f"exit:{site}") or build_castle(world, site), At)
    world.emit(Leaving(world.the(Whereabouts).stop))
    # With the way out at its back, so that a first step into the room does not leave the castle.
    hall = world.find(room_at(world, way_out.plan, (way_out.x, way_out.y)), Room) or way_out
    inward = way_out.x + int(np.sign(hall.x - way_out.x)), way_out.y + int(np.sign(hall.y - way_out.y))
    start = free_spot_near(world, way_out.plan, inward)
    world.set(ROOT, Inside(site, way_out.plan, *start), WayBack(way_out.plan, *start))
    world.mark("castle", site, Text(world.content[Adventure][site].name))
    world.push(Exploring())
    put_party(world, way_out.plan, start)
    look_around(world)
    if passage := world.content[Adventure][site].on_entry:
        world.push(Scene(passage))


def _put_party_near(world: World, plan: Entity, x: int, y: int) -> None:
    is_taken = bool(world.having(At(plan, x, y))) or not walkable(world, plan)[y, x]
    put_party(world, plan, free_spot_near(world, plan, (x, y)) if is_taken else (x, y))
    look_around(world)


def _why_shut(world: World, site: str) -> Text | None:
    if alone := played_alone(world):
        return None if site == alone else Text("barred.another_adventure")
    lacking = campaign_of(world.content).seals - len(world.the(Seals).taken)
    return text("barred.seals", n=lacking) if world.content[Adventure][site].needs_seals and lacking > 0 else None


class GateSystem(System):
    @offers(Enter, during=Travelling)
    def offer_enter(self, world: World, _prompt: Travelling) -> Iterator[Offer]:
        if site := world.find(world.the(Whereabouts).stop, Site):
            adventure, is_taken = world.content[Adventure][site.adventure], site.adventure in world.the(Seals).taken
            detail = Text("detail.seal_taken") if is_taken else site_detail(world, site.adventure)
            barred = _why_shut(world, site.adventure)
            yield Offer(Enter(), text("do.enter", site=Text(adventure.name)), detail=detail, barred=barred)

    @on(Enter)
    def enter(self, world: World, _enter: Enter) -> None:
        enter_castle(world, world.get(world.the(Whereabouts).stop, Site).adventure)

    @on(Bumped)
    def leave(self, world: World, bumped: Bumped) -> None:
        """Leave the castle by its exit. The animals wait just outside, so no excess is left in the last room."""
        if world.has(bumped.entity, Exit):
            world.remove(ROOT, Inside, WayBack)
            world.finish(Exploring)
            world.tell(Text("news.leaves_castle"))
            world.emit(Reached(world.the(Whereabouts).stop))

    @on(Retreat)
    def fall_back(self, world: World, retreat: Retreat) -> None:
        """Send the party back the way it came, and the band to its home tile or else to where it sprang out."""
        if not (inside := world.find(ROOT, Inside)):
            return
        if band := retreat.band:
            home = world.find(band, Home)
            if home is None or point_of(world, band) != (home.x, home.y):
                world.remove(band, At)
                spot = free_spot_near(world, inside.plan, (home.x, home.y) if home else party_point(world))
                world.set(place(world, band, At(inside.plan, *spot)), Home(*spot))
        back = world.the(WayBack)
        _put_party_near(world, back.plan, back.x, back.y)
        world.set(ROOT, back)

    @on(Move)
    def move_by_scene(self, world: World, verb: Move) -> None:
        if verb.move == "back":
            world.emit(Retreat(None))
        elif room := world.find(named_in_castle(world, "room", verb.move), Room):
            _put_party_near(world, room.plan, room.x, room.y)
