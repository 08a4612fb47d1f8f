"""The left side of the play screen in a battle on the field, and the notes that lie over the log."""

from collections.abc import Sequence
from functools import partial

from engine.grid.points import Point
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, wrap_all
from game.client.frequent import BEGIN
from game.client.model import ChoiceView, View
from game.ui.window.battle.damage import Damage
from game.ui.window.battle.panel import draw_heading
from game.ui.window.field.controls import FieldControls
from game.ui.window.field.deeds import takes_a_tile, tile_of
from game.ui.window.field.focus import Focus
from game.ui.window.field.framing import Framing
from game.ui.window.field.notes import notes_on
from game.ui.window.field.panel import FieldPanel
from game.ui.window.field.roster import ROSTER_HEIGHT, cards_in, draw_roster
from game.ui.window.field.scene import Scene
from game.ui.window.field.timeline import Timeline, timeline_of
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.map.camera import Camera
from game.ui.window.panels.choices import ChoicePanel
from game.ui.window.panels.mods import draw_panels, panels_height
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

FOUGHT = "fought"
UNPREVIEWED = ("auto", "wait", "switch", BEGIN.command["do"])


class FieldBoard:
    def __init__(self, shell: Shell, controller: Controller, choices: ChoicePanel, controls: FieldControls) -> None:
        self._shell, self._controller, self._choices, self._controls = shell, controller, choices, controls
        self._panel, self._focus = FieldPanel(shell), Focus()
        self.framing = Framing()
        self.timeline = Timeline(None, None)
        self.camera: Camera | None = None
        self.pointed: Point | None = None
        """The tile that was under the mouse in the last frame."""
        self.target: Point | None = None
        """The tile of the next step of a route that is being followed."""
        self._hovered: Point | int | None = None
        """The tile, or the row of the list, that was under the mouse in the last frame."""
        self._has_mouse_rested = False
        """Whether it has been there since the last command."""

    def follow(self, before: View, news: Sequence[News]) -> None:
        """Begin to show how the view came from `before`."""
        self.timeline = timeline_of(Scene.of(before), self._controls.scene, news)
        self._shell.stage.clock.begin(FOUGHT)
        self._has_mouse_rested = self._hovered is not None

    def shown(self, canvas: Canvas) -> Scene | None:
        """Return the scene to draw. That of a battle which has just ended stays until its last blow is seen."""
        return self._controls.scene or (self.timeline.before if self._moment(canvas) else None)

    def is_playing(self, canvas: Canvas) -> bool:
        """Return whether the last command's blows are still being shown."""
        return self._moment(canvas) is not None

    def draw(self, canvas: Canvas, rect: Rect, scene: Scene, listed: Rect, damage: Damage) -> Rect:
        """Draw the field with its heading and the party, and return where it is. The choices are `listed` there."""
        shell, view, is_over = self._shell, scene.view, scene is not self._controls.scene
        heading, rect = rect.split_rows(1)
        rect, roster = rect.split_rows(-ROSTER_HEIGHT)
        rect, panels = rect.split_rows(rect.height - panels_height(shell, view.panels, rect.width))
        camera = self.camera = self.framing.camera(canvas.metrics, rect, scene, self._controls.cursor)
        moment = self._moment(canvas)
        self.pointed = None if is_over else _pointed_tile(canvas, camera, roster, scene)
        hovered = self.pointed or (int(canvas.pointer[1]) if canvas.pointer and canvas.is_pointed_at(listed) else None)
        self._has_mouse_rested, self._hovered = self._has_mouse_rested and hovered == self._hovered, hovered
        is_busy = is_over or (moment is not None and moment[1] < self.timeline.fighting_ends)
        self._focus = Focus() if is_busy else self._weighed(scene, is_on_the_list=canvas.is_pointed_at(listed))
        self._panel.draw(canvas, camera, scene, self._focus, self._controls.aiming, moment)
        if self.target and not is_busy and camera.shows(self.target):
            canvas.fill(camera.cells_over(self.target), COOL, opacity=90)
        self._draw_heading(canvas, heading, scene)
        draw_panels(shell, canvas, panels, view.panels)
        draw_roster(shell, canvas, roster, scene, self._focus, {} if is_over else damage)
        canvas.spots.append(Spot(rect, wheel=lambda turns: self.framing.zoom(-turns)))
        if self.pointed:
            canvas.spots += [Spot(area, partial(self._controls.click, self.pointed)) for area in (rect, roster)]
        return rect

    def notes(self, width: int, most_rows: int, scene: Scene) -> list[Line]:
        """Return the notes on what was weighed when the field was last drawn."""
        rule: Line = [Span("─" * (width - 2), THEME.rule)]
        # After a click the card has been read, and the log has what the click came to.
        notes = notes_on(self._shell, scene, self._focus, is_brief=self._has_mouse_rested)
        sections = [wrap_all(section, width - 2, hang=1) for section in notes]
        lines = [line for section in sections for line in (*section, rule)]
        if len(lines) > most_rows:
            lines = [*(line for section in sections for line in section), rule]
        if len(lines) > most_rows + 1:
            lines[most_rows - 1] = [Span(self._shell.word("battle.more", key=self._shell.key("sheet")), THEME.accent)]
        return lines[:most_rows]

    def _draw_heading(self, canvas: Canvas, rect: Rect, scene: Scene) -> None:
        steps: Line = ()
        if scene.acting and scene.battle.round:
            steps = [Span(f" {self._shell.word('field.steps', n=scene.field.steps_left)} ", THEME.ink)]
        left, right = rect.split_columns(rect.width - length(steps))
        draw_heading(self._shell, canvas, left, scene.battle)
        canvas.write(right, steps)

    def _moment(self, canvas: Canvas) -> tuple[Timeline, float] | None:
        timeline = self.timeline
        if not timeline.acts or timeline.after is not self._controls.scene:
            return None
        progress = canvas.clock.progress(FOUGHT, timeline.seconds)
        return (timeline, progress * timeline.length) if progress < 1 else None

    def _weighed(self, scene: Scene, *, is_on_the_list: bool) -> Focus:
        """Return what is under the mouse, or else what the keys have picked."""
        controls, entry = self._controls, self._choices.highlighted if scene.view.prompt else None
        is_by_mouse = self.pointed is not None and (self.pointed != controls.cursor or controls.aiming is not None)
        tile: Point | None
        if self.pointed and is_by_mouse:
            tile, choice = self.pointed, controls.deed_at(self.pointed)
        else:
            is_picked = controls.has_focus or controls.cursor or is_on_the_list or not self._controller.has_seat
            choice = entry if is_picked and isinstance(entry, ChoiceView) else None
            tile = controls.cursor or (tile_of(scene, choice) if choice else None)
        if choice is None or choice.barred or takes_a_tile(choice) or choice.command["do"] in UNPREVIEWED:
            return Focus(tile, choice, None, is_by_mouse)
        return Focus(tile, choice, self._controller.preview(choice.command), is_by_mouse)


def _pointed_tile(canvas: Canvas, camera: Camera, roster: Rect, scene: Scene) -> Point | None:
    """Return the tile under the mouse. A hero's card stands for their tile."""
    for hero, card in cards_in(roster, scene.view.party):
        if canvas.is_pointed_at(card):
            return hero.at
    tile = camera.tile_at(*canvas.pointer) if canvas.pointer and canvas.is_pointed_at(camera.rect) else None
    return tile if tile and scene.bounds.holds(*tile) else None
