"""What a seat is shown of the field."""

import numpy as np
from msgspec import structs

from engine import ROOT, Entity, Text, World, text
from engine.ecs.derived import derived
from engine.grid.points import Point
from engine.turns.seats import waiting_prompt
from game.client.model import (
    FIRST_TILE,
    UNSEEN,
    BattlefieldView,
    FighterView,
    IntentView,
    MapView,
    ModifierView,
    MoveView,
    RiskView,
    StandingView,
    SurfaceView,
    View,
)
from game.rules.builds.perks.holding import perks_for
from game.rules.castle.components import Plan
from game.rules.castle.view import mod_tokens
from game.rules.combat.blows.hit_and_damage import damage_of
from game.rules.combat.components import HazardTurn, HeroTurn
from game.rules.combat.fall_risk import is_in_mid_blow
from game.rules.combat.fighters import current_battle
from game.rules.core.location import is_outdoors
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES, printed
from game.rules.core.view.looks import look_of
from game.rules.core.view.map_parts import legend_of, rows_of
from game.rules.field.battlegrounds import terrain_here
from game.rules.field.board.pieces import Piece, board_of, tactic_id
from game.rules.field.board.squares import squares_of
from game.rules.field.components import Field, Guarding, OnField, Order, Patches, Stunned
from game.rules.field.content import DARKNESS, Surface
from game.rules.field.hazards.orders import orders_of
from game.rules.field.hazards.risk import HeroRisk, ordered_check, risk_to
from game.rules.field.heroes.moving import waiting_heroes, ways_now
from game.rules.field.heroes.throwing import torch_targets
from game.rules.heroes.components import Party


def with_the_field(world: World, view: View, *, is_gm: bool) -> View:
    """Return the view of a battle with the field as its map, if it is fought on one."""
    if not (field := world.find(ROOT, Field)) or not view.battle:
        return view
    board, prompt, intents = board_of(world), waiting_prompt(world), intent_views(world)
    acting = prompt.hero if isinstance(prompt, HeroTurn) else prompt.hazard if isinstance(prompt, HazardTurn) else None
    piece = board.pieces.get(acting) if acting else None
    may_move = piece is not None and piece.is_alert and current_battle(world).round > 0
    ways = ways_now(world, piece.entity).values() if piece and may_move else ()
    at: dict[int, Point] = {piece.entity: piece.at for piece in board.pieces.values()}

    def placed(fighter: FighterView) -> FighterView:
        return structs.replace(fighter, at=at.get(fighter.id), intent=intents.get(fighter.id))

    for hazard, order in orders_of(world).items():
        if hazard in intents and order.edges:
            intents[hazard] = _intent_with_modifiers(world, hazard, order)

    battlefield = BattlefieldView(
        tiles=field.area,
        ways_out=field.ways_out,
        surfaces=_surface_views(world),
        fighters=[_standing_view(world, piece) for piece in board.pieces.values()],
        acting=piece.entity if piece else None,
        steps_left=piece.steps if piece and may_move else 0,
        moves=[MoveView(way.steps, way.perils) for way in ways if way.steps],
        torch_tiles=tuple(torch_targets(world, piece.entity)) if piece and not piece.is_hazard else (),
    )
    hazards, allies = list(map(placed, view.battle.hazards)), list(map(placed, view.battle.allies))
    return structs.replace(
        view,
        map=structs.replace(_map_view(world, view.map, is_gm), party=piece.at if piece else field.home),
        party=[structs.replace(hero, at=at.get(hero.id)) for hero in view.party],
        battle=structs.replace(view.battle, hazards=hazards, allies=allies, field=battlefield),
    )


def _map_view(world: World, around: MapView | None, is_gm: bool) -> MapView:
    """Return the plan with just the field lit, and without the band that has unfolded on it."""
    field, lit = world.the(Field), _lit_rows(world)
    if around and not field.is_made:
        tokens = [structs.replace(token, command=None) for token in around.tokens if token.id != field.band]
        return structs.replace(around, lit=lit, tokens=tokens, followers=[], warnings=[])
    plan = world.get(field.plan, Plan)
    rows = rows_of(np.where(plan.tiles.cells > 0, plan.tiles.cells + FIRST_TILE, ord(UNSEEN)).astype(np.uint8))
    legend, sky = legend_of(world.content, plan.legend), lit if is_outdoors(world) else []
    tokens = mod_tokens(world, field.plan, is_gm=is_gm)
    return MapView("plan", legend, rows, lit, tokens, field.home, terrain_here(world), "field", sky=sky)


@derived
def _lit_rows(world: World) -> list[str]:
    field = world.the(Field)
    lit = np.full(world.get(field.plan, Plan).tiles.cells.shape, ord("0"), np.uint8)
    for x, y in field.area:
        lit[y, x] = ord("1")
    return rows_of(lit)


@derived
def _surface_views(world: World) -> list[SurfaceView]:
    patches, found = world.the(Patches), dict[tuple[str, bool], list[Point]]()
    laid = {(patch.at, patch.surface) for patch in (*patches.laid, *patches.changed)}
    for point, square in squares_of(world).items():
        for name, surface in square.surfaces.items():
            if not square.is_fixed or square.is_open or surface.is_deep:
                found.setdefault((name, name == DARKNESS or (point, name) in laid), []).append(point)
    kinds = world.content[Surface]
    return [
        SurfaceView(
            name,
            Text(kinds[name].name),
            Text(kinds[name].about),
            look_of(world, f"surface_{name}"),
            tuple(tiles),
            is_laid,
        )
        for (name, is_laid), tiles in found.items()
    ]


def _standing_view(world: World, piece: Piece) -> StandingView:
    fighter, board, tactic = piece.entity, board_of(world), tactic_id(world, piece.entity)
    guarding, is_hero = world.find(fighter, Guarding), fighter in world.the(Party).heroes
    guards = guarding.friend if guarding and board.are_beside(fighter, guarding.friend) else None
    marks = [Text("status.stunned")] * world.has(fighter, Stunned)
    marks += [text("status.guarding", friend=name_of(world, guards))] if guards else []
    return StandingView(
        id=fighter,
        at=piece.at,
        trail=world.get(fighter, OnField).trail,
        tactic=tactic,
        tactic_name=Text(piece.tactic.name) if tactic else None,
        tactic_about=Text(piece.tactic.about) if tactic else None,
        marks=marks,
        risk=risk_view(None if is_in_mid_blow(world) else risk_to(world, fighter)) if is_hero else None,
        guards=guards,
        is_waiting=is_hero and fighter in waiting_heroes(world),
    )


def risk_view(risk: HeroRisk | None) -> RiskView:
    if risk is None:
        return RiskView(None, None)
    return RiskView(float(risk.chance), float(risk.loss / HALVES), risk.has_unseen_specials)


def intent_views(world: World) -> dict[int, IntentView]:
    return {
        hazard: _intent_view(world, order) for hazard, order in orders_of(world).items() if not order.is_carried_out
    }


@derived
def _intent_view(world: World, order: Order) -> IntentView:
    names = text("name.list", names=[name_of(world, Entity(target)) for target in dict.fromkeys(order.targets)])
    is_at_nobody = not order.targets and order.kind in ("charge", "burrow", "breath")
    words = text(f"intent.{order.kind}{'_nobody' * is_at_nobody}", targets=names)
    if order.lays:
        words = text("intent.and_lays", intent=words, surface=Text(world.content[Surface][order.lays].name))
    return IntentView(order.kind, order.targets, order.tiles, order.way, words)


@derived
def _intent_with_modifiers(world: World, hazard: Entity, order: Order) -> IntentView:
    """Return an intent with what is added to its first blow, but for the abilities of a card that may be closed."""
    shown = {reason for reason, _ in order.edges[0]}
    named = [held.name for held in perks_for(world, Entity(order.targets[0]))]
    modifiers = [
        ModifierView(one.reason, one.amount)
        for one in ordered_check(world, hazard, order, 0).modifiers
        if one.reason.id in shown or one.reason.args.get("reason", one.reason) in named
    ]
    damaging = damage_of(world, hazard, Entity(order.targets[0]), None, (0, 0))
    for one in (one for one in damaging.modifiers if one.reason in damaging.reasons):
        modifiers.append(ModifierView(text("edge.damage", reason=one.reason, n=printed(one.amount)), 0))
    return structs.replace(_intent_view(world, order), modifiers=tuple(modifiers))
