"""The field in words: where everybody is, what the hazards will do, and the ground. Bearings are from whoever acts."""

from collections.abc import Iterable, Iterator

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text
from game.client.field_queries import (
    doors_of,
    field_of,
    foes_of,
    hazards_on_field,
    intents_of,
    marked_tiles,
    names_of,
    places_of,
    surfaces_at,
    threats_now,
)
from game.client.model import FighterView, StandingView, SurfaceView, View
from game.client.prose import modifier_text
from game.ui.terminal.field_risks import threat_line
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.surroundings import bearing, state_of

OF_NO_ACCOUNT = ("ash",)


def whole_field(io: LineIO, view: View) -> Iterator[str]:
    """Word every fighter's place, the nearest first on each side, and then the ground, the doors and the way out."""
    field, plan, names = field_of(view), view.map, names_of(view)
    assert field and plan and view.battle
    hazards, cards = {one.id for one in view.battle.hazards}, {one.id: one for one in view.battle.fighters}
    if field.acting in names:
        yield io.word("field.seen_from", who=names[field.acting])
    for one in sorted(field.fighters, key=lambda one: (one.id not in hazards, steps_between(plan.party, one.at))):
        state = state_of(io, cards[one.id]) if one.id in cards else []
        waits = [io.word("field.has_acted")] * (one.risk is not None and not one.is_waiting and one.id != field.acting)
        yield sentences(
            ", ".join([io.say(names[one.id]), bearing(io, plan, one.at), *state, *waits]), *_lot(io, view, one)
        )
    for surface in ground_of(view):
        yield sentences(surface_line(io, view, surface), io.say(surface.about))
    yield from landmarks(io, view)


def intents_and_risks(io: LineIO, view: View) -> Iterator[str]:
    names, threats = names_of(view), threats_now(view)
    yield from intent_lines(io, view, hazards_on_field(view))
    for hazard in hazards_on_field(view):
        if hazard.intent and hazard.intent.modifiers:
            yield io.word("field.added", who=hazard.name, added=list(map(modifier_text, hazard.intent.modifiers)))
    at_risk = {hero: threat for hero, threat in threats.items() if threat.blows or threat.risk.loss != 0}
    for hero, threat in at_risk.items():
        yield sentences(io.word("field.of", who=names[hero], what=threat_line(io, threat)))
    if spared := [names[hero] for hero in threats if hero not in at_risk]:
        yield io.word("field.spared", who=spared)


def intent_of(io: LineIO, view: View, hazard: FighterView) -> str | None:
    """Word what a hazard will do, with the heroes on its marked tiles if they are not just its targets."""
    if not (intent := hazard.intent):
        return None
    marked, names = marked_tiles({hazard.id: intent}), names_of(view)
    caught = [one for one, at in foes_of(view, hazard.id).items() if at in marked]
    if not marked or (set(caught) == set(intent.targets) and intent.kind in ("charge", "burrow")):
        return io.phrase(intent.words)
    if not caught:
        return io.word("field.marks_nobody", intent=intent.words)
    return io.word("field.marks", intent=intent.words, who=[names[one] for one in sorted(caught)])


def intent_lines(io: LineIO, view: View, hazards: Iterable[FighterView]) -> Iterator[str]:
    """Word these hazards' intents, in one line for all who mean to do the same."""
    alike: dict[str, list[Text]] = {}
    for hazard in hazards:
        if words := intent_of(io, view, hazard):
            alike.setdefault(words, []).append(hazard.name)
    for words, names in alike.items():
        yield sentences(io.word("field.intent" if len(names) == 1 else "field.intents", who=names, intent=words))


def manners(io: LineIO, view: View) -> dict[str, str]:
    """Word the manner of each kind of hazard on the field and, after the volley, the acting hero's knack, by tactic."""
    field, names, hazards = field_of(view), names_of(view), {one.id for one in hazards_on_field(view)}
    assert field and view.battle
    alike: dict[str, list[StandingView]] = {}
    for one in sorted(field.fighters, key=lambda one: one.id not in hazards):
        if one.tactic and (one.id in hazards or (one.id == field.acting and view.battle.round)):
            alike.setdefault(one.tactic, []).append(one)
    return {
        tactic: sentences(
            io.word("field.manner", who=[names[one.id] for one in group], manner=first.tactic_name),
            io.say(first.tactic_about),
        )
        for tactic, group in alike.items()
        if (first := group[0]).tactic_name and first.tactic_about
    }


def stance(io: LineIO, view: View) -> Iterator[str]:
    """Word where the acting fighter stands: who is beside them or else nearest, what is underfoot, and their intent."""
    field, names = field_of(view), names_of(view)
    acting = next((one for one in field.fighters if one.id == field.acting), None) if field else None
    if acting is None or view.map is None:
        return
    foes = foes_of(view, acting.id)
    if beside := [names[foe] for foe, at in foes.items() if steps_between(acting.at, at) == 1]:
        yield io.word("field.beside", who=beside)
    elif nearest := next(iter(foes), None):
        yield io.word("field.nearest", who=names[nearest], where=bearing(io, view.map, foes[nearest]))
    yield from _lot(io, view, acting)
    for hazard in hazards_on_field(view):
        if hazard.id == acting.id and (intent := intent_of(io, view, hazard)):
            yield io.word("field.by_the_book", intent=intent)


def ground_of(view: View) -> list[SurfaceView]:
    field = field_of(view)
    return [surface for surface in field.surfaces if surface.id not in OF_NO_ACCOUNT] if field else []


def surface_line(io: LineIO, view: View, surface: SurfaceView) -> str:
    assert view.map
    where, names, n = _nearest(io, view, surface.tiles), names_of(view), len(surface.tiles)
    wording = "tile" if n == 1 else "tiles_here" if view.map.party in surface.tiles else "tiles"
    line = io.word(f"field.{wording}", surface=surface.name, n=n, where=where)
    within = [names[one] for one, at in places_of(view).items() if at in surface.tiles]
    if within and len(within) == len(places_of(view)):
        return io.word("field.under_all", surface=surface.name)
    return sentences(line, io.word("field.within_it", who=within) if within else None)


def landmarks(io: LineIO, view: View) -> Iterator[str]:
    field, plan = field_of(view), view.map
    assert field and plan
    for point, tile in sorted(doors_of(view).items(), key=lambda door: steps_between(plan.party, door[0])):
        yield sentences(f"{io.say(tile.name)}, {bearing(io, plan, point)}")
    if field.ways_out:
        yield io.word("field.way_out", where=_nearest(io, view, field.ways_out))


def _nearest(io: LineIO, view: View, tiles: Iterable[Point]) -> str:
    plan = view.map
    assert plan
    return bearing(io, plan, min(tiles, key=lambda tile: steps_between(plan.party, tile)))


def _lot(io: LineIO, view: View, fighter: StandingView) -> Iterator[str]:
    field = field_of(view)
    assert field
    yield from map(io.say, fighter.marks)
    if under := [one.name for one in surfaces_at(field, fighter.at) if one.id not in OF_NO_ACCOUNT]:
        yield io.word("field.under", surfaces=under)
    if fighter.risk and fighter.at in marked_tiles(intents_of(view)):
        yield io.word("field.marked")
