"""Spells on the field: their shapes, what they leave on the ground, and the effects that only the field has."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import ROOT, Check, Entity, System, Text, World, answers, on, text
from engine.grid.points import Point, around, steps_between
from game.rules.combat.blows.melee_and_missiles import Shoot
from game.rules.combat.events import Spreading
from game.rules.combat.fighters import current_battle, targets_of
from game.rules.core.dice import D3
from game.rules.core.naming import name_of
from game.rules.field import effects
from game.rules.field.board.lines import ray
from game.rules.field.board.pieces import Board, board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.components import FieldRecord
from game.rules.field.supposing import Supposing
from game.rules.field.surfaces import lay, stun
from game.rules.heroes.wounds import heal
from game.rules.items.inventory import goods_of, worn
from game.rules.magic.aims import Aim, Source, aims_of
from game.rules.magic.casting import Cast, Preparing, prepared
from game.rules.magic.content import OnTheField, Spell
from game.rules.magic.effects import Blind, Boost, Effect, Heal, Hide
from game.rules.magic.using_items import Use

CATAPULT = OnTheField("", radius=1)
RAY_TILES = 12
FENCE_TILES = 5
WITHOUT_DICE = (effects.Shroud, effects.Fence, effects.Hasten, Hide, Boost, Blind)
"""The effects that a preview carries out. Any other might show it a die that has yet to be rolled."""


def _shape(board: Board, hero: Entity, target: Entity, written: OnTheField) -> list[Point]:
    start, centre = board.pieces[hero].at, board.pieces[target].at
    if not written.ray:
        near = (point for point in board.squares if steps_between(point, centre) <= written.radius)
        return [point for point in near if not board[point].is_obstacle]
    line = ray(start, centre, max(RAY_TILES, steps_between(start, centre)))
    beyond = line[line.index(centre) :]
    stopped = next((at for at, point in enumerate(beyond) if not board[point].is_clear), len(beyond))
    return line[: line.index(centre) + stopped]


def _ground_of(board: Board, hero: Entity, target: Entity, written: OnTheField) -> list[Point]:
    """Return the tiles of a spell's shape that it lays its surface on. It spares those of the caster's side."""
    friends = {piece.at for piece in board.pieces.values() if not piece.is_hazard}
    return [point for point in _shape(board, hero, target, written) if point not in friends]


def _fence(board: Board, hero: Entity, target: Entity) -> list[Point]:
    """Return the free tiles of a row that lies square across the way, one step from the hazard."""
    start, end = board.pieces[hero].at, board.pieces[target].at
    x, y = ray(end, start, 1)[0]
    dx, dy = (0, 1) if abs(start[0] - end[0]) >= abs(start[1] - end[1]) else (1, 0)
    row = ((x + dx * step, y + dy * step) for step in range(-(FENCE_TILES // 2), FENCE_TILES // 2 + 1))
    return [point for point in row if board.is_free(point)]


def _shroud(board: Board, hero: Entity) -> list[Point]:
    return [board.pieces[hero].at, *around(board.pieces[hero].at)]


def _distracted(board: Board, target: Entity) -> list[Entity]:
    return [target, *(other.entity for other in board.beside(board.pieces[target].at, are_hazards=True))]


def _count(world: World, hero: Entity, spell: str) -> None:
    written, record = world.content[Spell][spell].on_the_field, world.the(FieldRecord)
    if written and written.times:
        world.set(ROOT, replace(record, cast=(*record.cast, (int(hero), spell))))


class SpellShapeSystem(System):
    @on(Preparing)
    def prepare(self, world: World, preparing: Preparing) -> None:
        if is_on_the_field(world) and (written := world.content[Spell][preparing.spell].on_the_field):
            preparing.effects, preparing.about = written.effect or preparing.effects, Text(written.about)
            if written.times and world.the(FieldRecord).cast.count((preparing.hero, preparing.spell)) >= written.times:
                preparing.barred = Text("barred.cast_enough")

    @on(Spreading)
    def spread(self, world: World, spreading: Spreading) -> None:
        if not is_on_the_field(world):
            return
        written = world.content[Spell][spreading.spell].on_the_field if spreading.spell else CATAPULT
        board, target = board_of(world), spreading.victims[0]
        if written is None or target not in board.pieces:
            return
        tiles = {*_shape(board, spreading.hero, target, written), board.pieces[target].at}
        spreading.victims = [victim for victim in spreading.victims if board.pieces[victim].at in tiles]
        if written.lays:
            lay(world, _ground_of(board, spreading.hero, target, written), written.lays)
        if spreading.spell:
            _count(world, spreading.hero, spreading.spell)

    @on(Cast)
    def count_a_sure_spell(self, world: World, cast: Cast) -> None:
        """Count a spell that needs no hit. One that does is counted as it spreads, so a miss spends nothing."""
        if is_on_the_field(world) and not world.content[Spell][cast.spell].resist:
            _count(world, cast.hero, cast.spell)


class SpellPreviewSystem(System):
    @on(Supposing)
    def suppose_a_ball(self, world: World, supposing: Supposing) -> None:
        if isinstance(shot := supposing.command, Shoot):
            weapon = worn(world, shot.hero, "missile")
            if weapon and goods_of(world, weapon).victims:
                supposing.tiles = tuple(_shape(board_of(world), shot.hero, shot.target, CATAPULT))

    @on(Supposing)
    def suppose_a_spell(self, world: World, supposing: Supposing) -> None:
        if isinstance(cast := supposing.command, Cast):
            supposing.tiles = tuple(_tiles_of(world, cast))
            supposing.then = partial(_cast_without_dice, world, cast)

    @on(Supposing)
    def suppose_a_remedy(self, world: World, supposing: Supposing) -> None:
        if isinstance(use := supposing.command, Use):
            supposing.then = partial(_heal_at_least, world, goods_of(world, use.item).effect, use.target)


def _heal_at_least(world: World, written: tuple[Effect, ...], patient: Entity | None) -> None:
    for effect in written:
        if patient and isinstance(effect, Heal):
            heal(world, patient, None if effect.heal == "full" else effect.heal[0])


def _tiles_of(world: World, cast: Cast) -> list[Point]:
    board, spell = board_of(world), world.content[Spell][cast.spell]
    if cast.target not in board.pieces or not spell.on_the_field:
        return []
    match spell.on_the_field.effect:
        case [effects.Distract(), *_]:
            return [board.pieces[victim].at for victim in _distracted(board, cast.target)]
        case [effects.Fence(), *_]:
            return _fence(board, cast.hero, cast.target)
        case [effects.Shroud(), *_]:
            return _shroud(board, cast.target)
    return _shape(board, cast.hero, cast.target, spell.on_the_field) if spell.resist else []


def _cast_without_dice(world: World, cast: Cast) -> None:
    """Do what a spell does to the ground and to the risk, if it hits and nobody resists it."""
    board, spell = board_of(world), world.content[Spell][cast.spell]
    here = prepared(world, cast.hero, cast.spell).effects
    aims = aims_of(world, [one for one in here if isinstance(one, WITHOUT_DICE)], Source(cast.hero, cast.spell))
    victims = [cast.target]
    if cast.target in board.pieces and spell.resist:
        others = [victim for victim in aims if victim and victim != cast.target]
        victims = [*world.emit(Spreading(cast.hero, cast.spell, [cast.target, *others])).victims[: cast.count]]
    for aim in (aim for victim in victims for aim in aims.get(victim, ())):
        aim.act()
    _heal_at_least(world, here, cast.target)
    if cast.target and any(isinstance(one, effects.Distract) for one in here):
        for victim in _distracted(board, cast.target):
            stun(world, victim)


class FieldEffectSystem(System):
    @answers(effects.Shroud)
    def shroud(self, world: World, effect: effects.Shroud, _source: Source) -> Iterator[Aim]:
        for piece in board_of(world).pieces.values() if is_on_the_field(world) else ():
            if not piece.is_hazard:
                yield Aim(piece.entity, partial(lay, world, _shroud(board_of(world), piece.entity), effect.shroud))

    @answers(effects.Fence)
    def fence(self, world: World, effect: effects.Fence, source: Source) -> Iterator[Aim]:
        for hazard in targets_of(world, source.hero, "spell") if is_on_the_field(world) else ():
            board = board_of(world)
            if not board.are_beside(source.hero, hazard) and (tiles := _fence(board, source.hero, hazard)):
                yield Aim(hazard, partial(lay, world, tiles, effect.fence))

    @answers(effects.Distract)
    def distract(self, world: World, _effect: effects.Distract, source: Source) -> Iterator[Aim]:
        def act(hazard: Entity, check: Check) -> None:
            for victim in _distracted(board_of(world), hazard) if world.roll(check) else ():
                stun(world, victim)

        for hazard in targets_of(world, source.hero, "spell") if is_on_the_field(world) else ():
            if not board_of(world).pieces[hazard].is_huge:
                about = text("roll.distract", hazard=name_of(world, hazard))
                check = Check("distract", about, D3, 2, actor=source.hero, target=hazard)
                yield Aim(hazard, partial(act, hazard, check), check=check)

    @answers(effects.Hasten)
    def hasten(self, world: World, _effect: effects.Hasten, _source: Source) -> Iterator[Aim]:
        if is_on_the_field(world) and current_battle(world).round and not world.the(FieldRecord).is_hastened:
            yield Aim(None, lambda: world.set(ROOT, replace(world.the(FieldRecord), is_hastened=True)))
