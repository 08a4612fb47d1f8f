"""Shows what a command would do on the field, by doing it without dice and undoing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine import Entity, Refusal, System, World, answers
from engine.turns.seats import offers_covering, waiting_prompt
from engine.values.frozen import frozen
from game.client.model import PreviewView, RiskView
from game.rules.combat.closed_cards import knows
from game.rules.combat.components import HeroTurn
from game.rules.combat.fighters import standing_heroes
from game.rules.field.board.lines import cover_between
from game.rules.field.board.pieces import Board, board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.board.ways import Way
from game.rules.field.doors import open_door_at
from game.rules.field.hazards.risk import HeroRisk, Peril, free_blow, from_surface, risk_to
from game.rules.field.supposing import Supposing
from game.rules.field.view import intent_views, risk_view
from game.rules.field.walking import put_at


@frozen
class Preview:
    """A question: the `PreviewView` of a seat's command, or None if it is not legal in a hero's turn on the field."""

    command: object
    seat: str


Risks = dict[Entity, HeroRisk | None]


@contextmanager
def supposed(
    world: World, hero: Entity, command: object, *, fears_the_unseen: bool = False
) -> Iterator[tuple[Supposing, Risks]]:
    """Let a `with` block read the world as it would be after a hero's command, and undo it all at the end."""
    news, world.news = world.news, []
    try:
        with world.rehearsal():
            supposing = world.emit(Supposing(command))
            is_known = all(knows(world, hazard, "attacks") for hazard in supposing.way.free_blows)
            perils = {hero: _walk_without_dice(world, hero, supposing.way)}
            if supposing.then:
                supposing.then()
            risks = {
                one: risk_to(world, one, perils.get(one, ()), fears_the_unseen=fears_the_unseen)
                for one in standing_heroes(world)
            }
            yield supposing, risks if is_known else risks | {hero: None}
    finally:
        world.news = news


def _walk_without_dice(world: World, hero: Entity, way: Way) -> tuple[Peril, ...]:
    """Put a hero at the end of a way, and return what may befall them on it."""
    board = board_of(world)
    perils = [peril for hazard in way.free_blows for peril in free_blow(world, hazard, hero)]
    for point in way.steps:
        surfaces = board[point].felt_by(board.pieces[hero].tactic)
        perils += [peril for surface in surfaces for peril in from_surface(world, hero, surface)]
        open_door_at(world, point)
    put_at(world, hero, way.steps)
    return tuple(perils)


def _lines(board: Board, hero: Entity) -> tuple[dict[int, bool], dict[int, bool]]:
    """Return the lines from a hero to the hazards, and from them to the hero, as `PreviewView` has them."""
    piece, lines_to, lines_from = board.pieces[hero], dict[int, bool](), dict[int, bool]()
    for foe in board.foes_of(piece):
        for lines, shooter, target in ((lines_to, piece, foe), (lines_from, foe, piece)):
            if (cover := cover_between(board, shooter.at, target.at, shooter.tactic)) is not None:
                lines[foe.entity] = cover
    return lines_to, lines_from


class PreviewSystem(System):
    @answers(Preview)
    def preview(self, world: World, question: Preview) -> PreviewView | None:
        turn = waiting_prompt(world)
        if not isinstance(turn, HeroTurn) or not is_on_the_field(world):
            return None
        if all(offer.barred for offer in offers_covering(world, question.seat, question.command)):
            return None
        try:
            with supposed(world, turn.hero, question.command) as (supposing, risks):
                intents, lines = intent_views(world), _lines(board_of(world), turn.hero)
        except Refusal:
            return None
        views: dict[int, RiskView] = {one: risk_view(risk) for one, risk in risks.items()}
        return PreviewView(supposing.way.steps, supposing.way.free_blows, supposing.tiles, intents, views, *lines)
