"""The view of a castle's plan, of which players know only what they have seen."""

import numpy as np
from msgspec import structs

from engine import ROOT, Entity, Text, World, text
from engine.ecs.derived import derived
from engine.grid.points import Mask
from game.client.model import FIRST_TILE, UNSEEN, Command, MapView, OverlayView, TokenView, WalkWarning
from game.rules.castle.components import At, Chest, Door, Exit, Inside, Plan, Room, Seen, Stairs, Thing
from game.rules.castle.events import Overlaying
from game.rules.castle.movement.known_fixtures import fixture_name, is_position_known
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.movement.routes import warned_goals
from game.rules.castle.plan_queries import castle_of, fixtures_with, in_sight, routing_on, tile_at, tokens_on
from game.rules.castle.scenery import under_the_sky
from game.rules.combat.components import Band, Battle
from game.rules.combat.meetings.bands import manner_name
from game.rules.core.naming import band_listing, goods_name, name_of
from game.rules.core.view.looks import look_of, look_of_band
from game.rules.core.view.map_parts import left_behind, legend_of, rows_of
from game.rules.gm.doors import door_name
from game.rules.heroes.follower_views import follower_views
from game.rules.land.components import Land
from game.rules.land.view import land_view


def map_view(world: World, legal: list[Command], *, is_gm: bool) -> MapView | None:
    if inside := world.find(ROOT, Inside):
        return plan_view(world, inside, legal, is_gm=is_gm)
    return land_view(world, legal) if world.has(ROOT, Land) else None


def chest_contents(world: World, chest: Chest) -> Text:
    coins = [text("gm.coins", n=chest.coins)] if chest.coins or not chest.items else []
    return text("name.list", names=coins + [goods_name(world, kind) for kind in chest.items])


def plan_view(world: World, inside: Inside, legal: list[Command], *, is_gm: bool) -> MapView:
    """Return a floor as it is known. The tokens that a legal walk leads to carry that command."""
    view, known = _floor_view(world, inside.plan, is_gm)
    view = structs.replace(view, party=(inside.x, inside.y), followers=follower_views(world))
    if routing_on(world, inside.plan).is_stepwise and not world.nearest(Battle):
        view.overlays = [
            OverlayView(name, look_of(world, look), shown)
            for name, look, points in world.emit(Overlaying(inside.plan)).overlays
            if (shown := [(x, y) for x, y in points if known[y, x]])
        ]
    if goals := {(command["x"], command["y"]) for command in legal if command["do"] == "walk"}:
        walks = {token.id: walk for token, walk in _plan_tokens(world, inside.plan, is_gm)}
        view.tokens = [walks.get(token.id, token) if (token.x, token.y) in goals else token for token in view.tokens]
        view.warnings = [WalkWarning(warning, _mask_rows(tiles & known)) for warning, tiles in warned_goals(world)]
    return view


@derived
def _floor_view(world: World, plan: Entity, is_gm: bool) -> tuple[MapView, Mask]:
    """Return a floor with no walks offered on it, and its known tiles."""
    floor = world.get(plan, Plan)
    visible = in_sight(world) if plan == world.the(Inside).plan else np.zeros(floor.tiles.cells.shape, np.bool_)
    known = np.ones_like(visible) if is_gm else visible | world.get(plan, Seen).tiles.cells.view(np.bool_)
    tokens = [token for token, _ in _plan_tokens(world, plan, is_gm) if known[token.y, token.x]]
    tokens += [token for token in mod_tokens(world, plan, is_gm=is_gm) if known[token.y, token.x]]
    tokens += _left_in_rooms(world, plan)
    rows = rows_of((floor.tiles.cells + (FIRST_TILE - ord(UNSEEN))) * known + ord(UNSEEN))
    castle, storey = castle_of(world, floor.rooms[0]), str(written_room(world, floor.rooms[0]).floor)
    legend = legend_of(world.content, floor.legend)
    sky = [] if (sunlit := under_the_sky(world, plan)) is None else _mask_rows(sunlit & known)
    return MapView("plan", legend, rows, _mask_rows(visible), tokens, (0, 0), castle, storey, sky=sky), known


def mod_tokens(world: World, plan: Entity, *, is_gm: bool) -> list[TokenView]:
    return [
        TokenView(token.x, token.y, "token", Text(token.name), look_of(world, token.look), id=entity)
        for entity, token in tokens_on(world, plan)
        if is_gm or not token.is_hidden
    ]


def _mask_rows(mask: Mask) -> list[str]:
    return rows_of(mask.view(np.uint8) + ord("0"))


@derived
def _plan_tokens(world: World, plan: Entity, is_gm: bool) -> list[tuple[TokenView, TokenView]]:
    """Return each fixture's token twice: without a command, and with the walk to it."""
    return [pair for entity, _ in fixtures_with(world, plan, At) if (pair := _tokens_of(world, entity, is_gm))]


@derived
def _tokens_of(world: World, entity: Entity, is_gm: bool) -> tuple[TokenView, TokenView] | None:
    band, at = world.find(entity, Band), world.get(entity, At)
    if (band and not (is_gm or is_position_known(world, entity))) or not (
        token := _fixture_token(world, entity, at, is_gm)
    ):
        return None
    token.id, token.manner = entity, band.aggression if band else None
    return token, structs.replace(token, command={"do": "walk", "x": at.x, "y": at.y})


@derived
def _left_in_rooms(world: World, plan: Entity) -> list[TokenView]:
    rooms = [(entity, world.get(entity, Room)) for entity in world.get(plan, Plan).rooms]
    return [token for entity, room in rooms for token in left_behind(world, entity, room.x, room.y)]


def _fixture_token(world: World, entity: Entity, at: At, is_gm: bool) -> TokenView | None:
    if band := world.find(entity, Band):
        facts = [band_listing(world, band)] if band.name else []
        detail = text("name.list", names=facts + ([manner_name(band.aggression)] if band.aggression else []))
        return TokenView(at.x, at.y, "hazards", name_of(world, entity), look_of_band(world, band), detail)
    if chest := world.find(entity, Chest):
        look = "open_chest" if chest.is_open else "chest"
        holds = chest_contents(world, chest) if is_gm and not chest.is_open else None
        return TokenView(at.x, at.y, "chest", Text(f"name.{look}"), look_of(world, look), holds)
    if is_gm and (door := world.find(entity, Door)) and door.kind == "secret":
        return TokenView(at.x, at.y, "thing", Text("gm.door.secret"), look_of(world, "door"), door_name(world, door))
    if not (name := fixture_name(world, entity)):
        return None
    if thing := world.find(entity, Thing):
        return TokenView(at.x, at.y, "thing", name, look_of(world, thing.scene, thing.look, "thing"))
    tile = look_of(world, tile_at(world, at.plan, (at.x, at.y)))
    if world.has(entity, Exit):
        return TokenView(at.x, at.y, "exit", name, tile)
    return TokenView(at.x, at.y, "stairs" if world.has(entity, Stairs) else "door", name, tile)
