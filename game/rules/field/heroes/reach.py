"""Whom a fighter can reach on the field, the way there, and what the place adds to the roll."""

from collections.abc import Iterable
from functools import partial

from engine import Check, Entity, System, Text, World, on
from engine.ecs.derived import derived
from engine.grid.points import Point
from game.rules.combat.abilities.components import Asleep
from game.rules.combat.blows.melee_and_missiles import Shoot, Strike
from game.rules.combat.components import Hazard, HeroTurn
from game.rules.combat.events import HitCheck, Reaching, Targeting
from game.rules.combat.flight import Flee
from game.rules.combat.rounds import end_turn
from game.rules.field.board.edges import edges_of, flanks
from game.rules.field.board.lines import has_line, is_within_a_blow
from game.rules.field.board.pieces import Board, Piece, board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.board.ways import FAR, Way, best_distances_to, way_towards
from game.rules.field.components import Field, FieldRecord, OnField, Order
from game.rules.field.hazards.stances import fighter_for, reach_of, stances_against, ways_for
from game.rules.field.heroes.moving import ways_now
from game.rules.field.supposing import Supposing
from game.rules.field.walking import spend_all_steps, walk
from game.rules.items.inventory import goods_of
from game.rules.magic.effects import Impale
from game.rules.magic.using_items import Use


def safest(board: Board, piece: Piece, ways: Iterable[Way], target: Piece | None = None) -> Way | None:
    """Return the way with the fewest perils that ends on the best ground, on a target's flank if it can."""

    def drawbacks(way: Way) -> tuple[int, bool, bool, Way]:
        square = board[end := way.end(piece)]
        is_bad = any(surface.hinders or surface.holds for surface in square.felt_by(piece.tactic))
        is_flank = target is not None and flanks(board, piece, end, target)
        return way.perils + (square.harms(piece.tactic) and not way.steps), is_bad, not is_flank, way

    return min(ways, key=drawbacks, default=None)


@derived
def approach(world: World, fighter: Entity, target: Entity | None) -> tuple[Way, int]:
    """Return the way to within a blow of a target, or with none to a way out, and by how many steps it falls short."""
    board = board_of(world)
    piece, foe = board.pieces[fighter], board.pieces[target] if target else None
    # Nobody is led to stand in a fire, though they may be moved there.
    ways = {
        end: way for end, way in ways_now(world, fighter).items() if not (way.steps and board[end].harms(piece.tactic))
    }
    if foe:
        goals = [foe.at]
        arriving = [way for end, way in ways.items() if is_within_a_blow(board, piece, end, foe.at)]
    else:
        ways_out = world.the(Field).ways_out
        goals = [point for point in ways_out if point not in board.standing_at] or list(ways_out)
        arriving = [way for end, way in ways.items() if not {end, *way.steps}.isdisjoint(ways_out)]
    if way := safest(board, piece, arriving, foe):
        return way, 0
    distances = best_distances_to(board, piece, goals)
    way = way_towards(piece, ways, distances)
    return way, max(distances.get(way.end(piece), FAR) - bool(foe), 1)


def stance(world: World, piece: Piece, target: Entity, reach: str) -> Point:
    """Return the tile that an attack is made from. A blow is struck at the end of the way to its target."""
    return approach(world, piece.entity, target)[0].end(piece) if reach == "melee" and not piece.is_hazard else piece.at


class ReachSystem(System):
    """A blow walks up to its target, and a flight to a way out. A shot or a spell needs a line."""

    @on(Targeting)
    def keep_to_the_field(self, world: World, targeting: Targeting) -> None:
        if not is_on_the_field(world):
            return
        targeting.targets = [target for target in targeting.targets if world.has(target, OnField)]
        if targeting.reach != "melee" and not world.has(targeting.attacker, Hazard):
            board = board_of(world)
            piece, foes = board.pieces.get(targeting.attacker), [board.pieces[one] for one in targeting.targets]
            targeting.targets = [foe.entity for foe in foes if piece and has_line(board, piece, foe.at)]

    @on(Reaching)
    def find_the_way(self, world: World, reaching: Reaching) -> None:
        if not is_on_the_field(world):
            return
        board = board_of(world)
        if not (piece := board.pieces.get(reaching.fighter)):
            reaching.barred = Text("barred.no_way")
        elif piece.is_hazard and reaching.target:
            ways, foe = ways_for(board, fighter_for(world, piece)), board.pieces[reaching.target]
            reaching.short = not (piece.is_alert and stances_against(board, piece, ways, foe, reach_of(board, piece)))
        else:
            way, reaching.short = approach(world, reaching.fighter, reaching.target)
            reaching.perils = way.perils
            if reaching.short and not way.steps:
                reaching.barred = Text("barred.no_nearer")
            if reaching.is_real:
                if not walk(world, reaching.fighter, way):
                    reaching.barred = Text("barred.no_way")
                spend_all_steps(world, reaching.fighter)

    @on(HeroTurn)
    def skip_if_off_the_field(self, world: World, turn: HeroTurn) -> None:
        if is_on_the_field(world) and not world.has(turn.hero, OnField) and world.nearest(HeroTurn):
            end_turn(world)

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        order, short = supposing.command, 0
        if isinstance(order, Strike | Flee):
            supposing.way, short = approach(world, order.hero, order.target if isinstance(order, Strike) else None)
        elif isinstance(order, Use) and any(isinstance(one, Impale) for one in goods_of(world, order.item).effect):
            supposing.way = approach(world, order.hero, order.target)[0]
        if isinstance(order, Strike | Shoot) and not short and world.find(order.target, Asleep) == Asleep(1):
            supposing.then = partial(world.remove, order.target, Asleep)


class EdgeSystem(System):
    @on(HitCheck)
    def add_edges(self, world: World, check: HitCheck) -> None:
        if check.is_placed or not is_on_the_field(world) or not (check.actor and check.target):
            return
        board, order = board_of(world), world.find(check.actor, Order)
        piece, target, check.is_placed = board.pieces.get(check.actor), board.pieces.get(check.target), True
        if order and order.edges and check.target in order.targets:
            edges = order.edges[order.targets.index(check.target)]
        elif piece and target:
            edges = edges_of(board, piece, stance(world, piece, check.target, check.reach), target, check.reach)
        else:
            return
        for reason, bonus in edges:
            check.add(Text(reason), bonus)

    @on(Check)
    def assure_hasty_flight(self, world: World, check: Check) -> None:
        if check.purpose == "flight" and is_on_the_field(world) and world.the(FieldRecord).is_hastened:
            check.on, check.odds_known = tuple(sorted(check.dice.totals)), True
