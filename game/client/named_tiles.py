"""Names for the tiles worth choosing on the field, such as "behind cover", so that nobody has to point at one.

It knows no rule. What a tile is good for is read from the view, and from the preview of going there.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text, text
from game.client.field_queries import (
    doors_of,
    field_of,
    foes_of,
    intents_of,
    marked_tiles,
    names_of,
    places_of,
    surfaces_at,
    threats_after,
    threats_now,
)
from game.client.model import ChoiceView, Command, PreviewView, View

Measure = TypeVar("Measure", int, tuple[float, ...])
Previewer = Callable[[Command], PreviewView | None]
Candidates = Iterator[tuple[Text, Iterable[Point]]]
"""Names, each with the tiles that would answer to it."""
ANY_TILE = "tile"
"""The tag of a choice whose `x` and `y` may be any tile's."""
BAD_FOOTING = ("fire", "smoke", "web", "ice", "mud")
LIT_BY_A_TORCH = ("tinder", "web", "loose", "darkness", "ice", "mud")
UNKNOWN_BLOW = 3
"""The RP that a blow of a closed card is taken to cost, for comparing tiles."""


class NamedTile(NamedTuple):
    """A tile that is the best answer to each of its `names`."""

    at: Point
    names: list[Text]


def command_at(choice: ChoiceView, point: Point) -> Command:
    return choice.command | {"x": point[0], "y": point[1]}


def tiles_for(view: View, choice: ChoiceView) -> list[Point]:
    """Return every tile that a choice tagged `ANY_TILE` may be given."""
    if (field := field_of(view)) is None:
        return []
    return list(field.torch_tiles) if _is_torch(choice) else [move.way[-1] for move in field.moves]


def named_tiles(view: View, choice: ChoiceView, preview: Previewer) -> list[NamedTile]:
    """Return the tiles worth a name for a move, a hazard's move or the torch. A name that is true already is left out.

    It previews every tile. With no previews, as for a hazard, the names that need them are left out too.
    """
    if not (tiles := tiles_for(view, choice)):
        return []
    survey = _Survey(view, {tile: preview(command_at(choice, tile)) for tile in tiles}, is_a_walk=not _is_torch(choice))
    if _is_torch(choice):
        candidates = _for_a_torch(survey)
    else:
        here = preview({"do": "wait", "hero": survey.actor}) if survey.previews else None
        candidates = _for_a_walk(survey, here)
    found: dict[Point, list[Text]] = {}
    for name, fitting in candidates:
        if best := min(fitting, key=survey.drawbacks, default=None):
            found.setdefault(best, []).append(name)
    return [NamedTile(*pair) for pair in found.items()]


def _is_torch(choice: ChoiceView) -> bool:
    return bool(choice.command["do"] == "throw_torch")


class _Survey:
    """The tiles that the acting fighter may choose, and how each would leave the party."""

    def __init__(self, view: View, previews: dict[Point, PreviewView | None], *, is_a_walk: bool) -> None:
        field = field_of(view)
        assert field and field.acting is not None
        self.view, self.field, self.actor, self.names = view, field, field.acting, names_of(view)
        self.tiles, self.previews = list(previews), {tile: shown for tile, shown in previews.items() if shown}
        self.start, self.foes = places_of(view)[self.actor], foes_of(view, self.actor)
        self._now = threats_now(view)
        self._moves = {move.way[-1]: move for move in field.moves} if is_a_walk else {}

    def danger(self, tile: Point | None) -> tuple[float, float, float]:
        """Return the party's chances to fall, the actor's mean loss and the party's: on a tile, or else now."""
        shown = self.previews.get(tile) if tile else None
        threats = threats_after(shown) if shown else self._now
        losses = {
            hero: UNKNOWN_BLOW * blows if risk.loss is None else risk.loss for hero, (blows, risk) in threats.items()
        }
        if shown and self.actor in threats and threats[self.actor].risk.loss is None and tile in self._moves:
            losses[self.actor] += UNKNOWN_BLOW * self._moves[tile].perils
        # A risk that becomes unknown has not become less.
        risks = (
            self._now.get(hero, one).risk if one.risk.chance is None else one.risk for hero, one in threats.items()
        )
        falls = sum(risk.chance or 0 for risk in risks)
        return round(falls, 4), round(losses.get(self.actor, 0), 2), round(sum(losses.values()), 2)

    def drawbacks(self, tile: Point) -> tuple[tuple[float, ...], int, bool, int, int]:
        """Return what to sort tiles by: the safest first, then the firmest, the nearest and the straightest."""
        move, (x, y) = self._moves.get(tile), self.start
        is_bad = move is not None and self.has_surface(tile, BAD_FOOTING)
        steps = len(move.way) if move else 0
        return self.danger(tile), move.perils if move else 0, is_bad, steps, abs(tile[0] - x) + abs(tile[1] - y)

    def has_surface(self, tile: Point, kinds: tuple[str, ...]) -> bool:
        return any(surface.id in kinds for surface in surfaces_at(self.field, tile))

    def gap(self, tile: Point) -> int:
        """Return how many steps a tile is from the nearest foe."""
        return min((steps_between(tile, foe) for foe in self.foes.values()), default=0)

    def beside(self, point: Point) -> list[Point]:
        """Return the tiles next to a point, or none if the actor is next to it already."""
        is_there = steps_between(self.start, point) == 1
        return [] if is_there else [tile for tile in self.tiles if steps_between(tile, point) == 1]


def _for_a_walk(survey: _Survey, here: PreviewView | None) -> Candidates:
    yield from _out_of_harm(survey)
    if here:
        yield from _cover(survey, here)
        yield from _lines_of_fire(survey, here)
    yield from _by_the_others(survey)
    doors = doors_of(survey.view)
    yield Text("named_tile.doorway"), (door for door in doors if door in survey.tiles)
    if here:
        # A door is shut from the side that the foes are not on.
        behind = (tile for door in doors for tile in survey.beside(door) if survey.gap(tile) > survey.gap(door))
        if all(steps_between(survey.start, door) != 1 for door in doors):
            yield Text("named_tile.behind_door"), behind
        if survey.start not in survey.field.ways_out:
            yield Text("named_tile.way_out"), (tile for tile in survey.tiles if tile in survey.field.ways_out)


def _out_of_harm(survey: _Survey) -> Candidates:
    now = survey.danger(None)
    yield Text("named_tile.safest"), (tile for tile in survey.previews if survey.danger(tile) < now)
    if survey.start in marked_tiles(intents_of(survey.view)):
        clear = (tile for tile, shown in survey.previews.items() if tile not in marked_tiles(shown.intents))
        yield Text("named_tile.unmarked"), clear
    for surface in surfaces_at(survey.field, survey.start):
        if surface.id in BAD_FOOTING:
            yield (
                text("named_tile.out_of", surface=surface.name),
                (one for one in survey.tiles if one not in surface.tiles),
            )


def _cover(survey: _Survey, here: PreviewView) -> Candidates:
    shooters = [hazard for hazard, intent in here.intents.items() if intent.kind in ("shoot", "cast")]

    def exposure(shown: PreviewView) -> int:
        """Count 2 for each open line at the hero, and 1 for each through cover."""
        return sum(2 - shown.lines_from[one] for one in shooters if one in shown.lines_from)

    yield (
        Text("named_tile.cover"),
        _least(survey.previews, lambda tile: exposure(survey.previews[tile]), exposure(here)),
    )


def _lines_of_fire(survey: _Survey, here: PreviewView) -> Candidates:
    hero = next((hero for hero in survey.view.party if hero.id == survey.actor), None)
    has_bow = hero is not None and any(item.sort == "missile" for item in hero.items)
    if not (has_bow or (hero and any(spell.uses != 0 for spell in hero.spells))):
        return

    def hindrance(tile: Point, shown: PreviewView, foe: int) -> int:
        """Count 2 for no line at all, and 1 for a shot through cover or with a foe alongside."""
        return int(has_bow and (shown.lines_to[foe] or survey.gap(tile) == 1)) if foe in shown.lines_to else 2

    for foe in survey.foes:
        hindrances = {tile: hindrance(tile, shown, foe) for tile, shown in survey.previews.items()}
        best = _least(hindrances, hindrances.__getitem__, hindrance(survey.start, here, foe))
        yield text("named_tile.shoot" if has_bow else "named_tile.aim", who=survey.names[foe]), best


def _by_the_others(survey: _Survey) -> Candidates:
    for foe, at in survey.foes.items():
        yield text("named_tile.beside", who=survey.names[foe]), survey.beside(at)
    gap = survey.gap(survey.start)
    if all(survey.gap(tile) > 1 for tile in survey.tiles):
        yield Text("named_tile.towards"), _least(survey.tiles, survey.gap, gap)
    yield Text("named_tile.away"), _least(survey.tiles, lambda tile: -survey.gap(tile), -gap)
    friends = [at for one, at in places_of(survey.view).items() if one != survey.actor and one not in survey.foes]
    if all(steps_between(survey.start, at) > 1 for at in friends):
        yield Text("named_tile.with_friends"), (tile for at in friends for tile in survey.beside(at))


def _for_a_torch(survey: _Survey) -> Candidates:
    """Name the empty tiles where a fire would be in somebody's way, or would do more than burn."""
    empty = [tile for tile in survey.tiles if tile not in places_of(survey.view).values()]
    now = survey.danger(None)
    yield Text("named_tile.shielding"), _least(empty, lambda tile: survey.danger(tile)[::2], now[::2])
    for hazard, intent in intents_of(survey.view).items():
        yield (
            text("named_tile.in_the_way", who=survey.names[hazard]),
            [tile for tile in intent.way if tile in empty][-1:],
        )
    yield Text("named_tile.doorway"), (door for door in doors_of(survey.view) if door in empty)
    for surface in survey.field.surfaces:
        if surface.id in LIT_BY_A_TORCH:
            lying = [tile for tile in empty if tile in surface.tiles]
            nearest = min(map(survey.gap, lying), default=0)
            yield text("named_tile.on", surface=surface.name), (tile for tile in lying if survey.gap(tile) == nearest)


def _least(tiles: Iterable[Point], measure: Callable[[Point], Measure], now: Measure) -> list[Point]:
    """Return the tiles that measure the least, if that is less than `now`."""
    measures = {tile: measure(tile) for tile in tiles}
    least = min(measures.values(), default=now)
    return [tile for tile, one in measures.items() if one == least] if least < now else []
