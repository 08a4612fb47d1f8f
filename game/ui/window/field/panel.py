"""The field with all that stands and moves on it."""

from collections.abc import Iterator

from engine.grid.points import DIRECTIONS, Point
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.layers import Stamp
from game.client.model import ChoiceView
from game.ui.window.field import intents, motion, paints
from game.ui.window.field.deeds import tiles_for
from game.ui.window.field.floor import Floor, Marks
from game.ui.window.field.focus import Focus
from game.ui.window.field.scene import Figure, Scene
from game.ui.window.field.timeline import Place, Timeline
from game.ui.window.field.tokens import (
    Stamper,
    has_acted,
    hero_badges,
    intent_badge,
    name_and_health,
    surfaces_underfoot,
)
from game.ui.window.map.camera import Camera
from game.ui.window.shell import Shell


class FieldPanel:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._floor = shell, Floor()

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        scene: Scene,
        focus: Focus,
        aiming: ChoiceView | None,
        moment: tuple[Timeline, float] | None,
    ) -> None:
        """Draw the field at rest, or at a `moment` of what the last command did."""
        gallery = self._shell.gallery
        stamper = Stamper(self._shell, gallery, paints.inks_of(gallery), camera)
        is_calm = moment is None or (moment[0].after is not None and moment[1] >= moment[0].fighting_ends)
        marks: Marks = {"way_out": frozenset(scene.field.ways_out)}
        marks |= _marks(scene, focus, aiming) if is_calm else {}
        self._floor.draw(canvas, gallery, camera, scene, marks, motion.not_yet_laid(*moment) if moment else ())
        stamps = list(intents.ways(stamper, scene, focus)) if is_calm else []
        if moment:
            shown = list(motion.figures_in_motion(*moment))
        else:
            shown = [(figure, figure.at, "well", 1) for figure in scene.figures.values()]
        shown.sort(key=lambda one: one[1][1])
        places = {figure.id: place for figure, place, _, opacity in shown if opacity == 1}
        if is_calm and scene.acting and scene.acting.id in places:
            stamps.append(stamper.brackets(places[scene.acting.id], stamper.inks.chosen))
        for figure, place, mood, opacity in shown:
            stamps.append(stamper.body(figure, place, _mood(scene, figure) if is_calm else mood, opacity))
            stamps += surfaces_underfoot(stamper, scene, place) if is_calm else ()
        stamps += [stamper.brackets(focus.tile, stamper.inks.light)] if focus.tile else []
        for figure, place, _, opacity in shown:
            stamps += name_and_health(stamper, scene, figure, place) if opacity == 1 else ()
        if is_calm:
            stamps += intents.arrows(stamper, scene, focus)
            stamps += _badges(stamper, scene, focus, places)
            stamps += intents.choice_marks(stamper, scene, focus)
        stamps += motion.effects(stamper, *moment) if moment else ()
        canvas.stamps(camera.rect, stamps)


def _mood(scene: Scene, figure: Figure) -> paints.Mood:
    return "acting" if figure.id == scene.field.acting else "spent" if has_acted(scene, figure) else "well"


def _marks(scene: Scene, focus: Focus, aiming: ChoiceView | None) -> Marks:
    marks: Marks = {}
    if aiming and aiming.command["do"] == "throw_torch":
        marks["aim"] = frozenset(tiles_for(scene, aiming))
    elif scene.moves and scene.acting:
        # Friends' tiles are counted in, or the outline would be full of holes.
        friends = (one.at for one in scene.figures.values() if one.side == scene.acting.side)
        amid = (at for at in friends if at == scene.acting.at or _is_amid_the_reach(scene, at))
        marks["reach"] = frozenset({*scene.moves, *amid})
        marks["peril"] = frozenset(tile for tile, move in scene.moves.items() if move.perils)
    marks["acting"] = frozenset([scene.acting.at] if scene.acting else ())
    marks["threat"] = frozenset(tile for intent in focus.intents(scene).values() for tile in intent.tiles)
    marks["effect"] = frozenset(focus.preview.tiles if focus.preview else ())
    return marks


def _is_amid_the_reach(scene: Scene, tile: Point) -> bool:
    return sum((tile[0] + dx, tile[1] + dy) in scene.moves for dx, dy in DIRECTIONS) > 1


def _badges(stamper: Stamper, scene: Scene, focus: Focus, places: dict[int, Place]) -> Iterator[Stamp]:
    for hazard, intent in focus.intents(scene).items():
        if hazard in places:
            yield intent_badge(stamper, intent, places[hazard])
    would_stand = focus.places(scene)
    for figure in scene.figures.values():
        if figure.side == "hero" and figure.id in places:
            risk = focus.new_risk(scene, figure.id) or figure.standing.risk
            place = places[figure.id] if would_stand[figure.id] == figure.at else would_stand[figure.id]
            yield from hero_badges(stamper, scene, figure, risk, place)
