"""The panels of a game laid out on the screen, for a player or for somebody who watches."""

from collections.abc import Callable, Sequence

from engine.grid.points import Point
from engine.texts.catalogue import Catalogue
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.prose import Span, wrap
from game.client.keys import STEPS
from game.client.model import FighterView, View
from game.client.moments import Moment, moments_between
from game.ui.window.battle.damage import damage_between
from game.ui.window.battle.dice_tray import ROLLED
from game.ui.window.field.board import FieldBoard
from game.ui.window.field.controls import FieldControls
from game.ui.window.field.scene import Scene
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.map.panel import MapPanel
from game.ui.window.panels.bars import draw_top_bar
from game.ui.window.panels.choices import ChoicePanel
from game.ui.window.panels.log import Log
from game.ui.window.panels.mods import PANELS, draw_panels, panels_height
from game.ui.window.panels.moments import MOMENT_ROWS, UNFURLED, draw_moments
from game.ui.window.panels.party import draw_party, party_height
from game.ui.window.panels.scene import ScenePanel
from game.ui.window.panels.tips import describe
from game.ui.window.party.bestiary import BestiaryDialog
from game.ui.window.party.inventory import Spells, Things, Traits
from game.ui.window.party.journal import JournalDialog
from game.ui.window.party.sheet import Sheet
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

LEAST_LOG_ROWS = 13
FIELD_LIST_ROWS = 13
"""On the field the list changes with every target, and the log should not jump with it."""
LOG_ROWS_KEPT, ROWS_WITH_A_HINT = 5, 12
"""What the notes on the field always leave of the log, and what they must leave for a hint to be shown."""
WIDEST_LOG = 72
MOST_MOMENTS, LEAST_SCENE_ROWS = 2, 16
ZOOMS = {"zoom_in": 1, "zoom_out": -1}
HERO_PAGES = {"sheet": Sheet, "things": Things, "spells": Spells, "traits": Traits}


class Board(Screen):
    catalogue: Catalogue | None = None
    """Words of its own, which go before the game's while it is on the stage."""

    def __init__(
        self, shell: Shell, controller: Controller, log: Sequence[News], bestiary: Callable[[], list[FighterView]]
    ) -> None:
        self.shell, self.controller, self._bestiary = shell, controller, bestiary
        self.map = MapPanel(shell, self.go_to, lambda point: describe(shell, self.view, point, bestiary))
        self.choices: ChoicePanel = ChoicePanel(shell, lambda choice: self.controls.choose(choice))
        self.controls = FieldControls(controller, self.choices, self.show_prompt)
        self.field = FieldBoard(shell, controller, self.choices, self.controls)
        self._is_lingering = False
        self.reset_log(log)

    @property
    def view(self) -> View:
        return self.controller.view

    @property
    def is_walking(self) -> bool:
        """Whether the arrows move the party rather than the cursor."""
        return False

    def go_to(self, point: Point) -> None:
        """Act on a tile that has been clicked, or chosen with the cursor."""

    def show_prompt(self) -> None:
        """Fill the list of choices afresh."""

    def reset_log(self, log: Sequence[News]) -> None:
        self.log = Log(self.shell, log)
        self._scene = ScenePanel(self.shell, self.controller, self.map, self.choices, log)
        self._moments: list[Moment] = []
        self._note_friends()

    def follow(self, before: View, news: Sequence[News], *, is_heard: bool = True) -> None:
        """Update the log, the scene and the sound after a command has led from `before` to the present view."""
        self._note_friends()
        self.shell.stage.clock.note_input()
        self.log.add(news)
        self._scene.follow(news, damage_between(before, self.view))
        self.field.follow(before, news)
        self._moments = moments_between(before, self.view)
        self.shell.stage.clock.begin(UNFURLED)
        self.shell.sound.follow(self.view)
        if is_heard:
            self.shell.stage.clock.begin(ROLLED)
            self.shell.sound.hear(news)

    def act_on_map(self, action: str) -> bool:
        """Zoom the map or move its cursor. Return whether the action was one of those."""
        view, cursor = self.view.map, self.map.cursor
        if view is None:
            return False
        if self.controls.scene and not (self.map.shows_whole or action == "whole_map"):
            self.field.framing.zoom(ZOOMS.get(action, 0))
            return action in ZOOMS or self.controls.look(action)
        if action == "whole_map":
            self.map.shows_whole = not self.map.shows_whole
        elif action in ZOOMS:
            self.map.zoom(ZOOMS[action])
        elif cursor and action in ("look", "back"):
            self.map.cursor = None
        elif self.map.shows_whole and action == "back":
            self.map.shows_whole = False
        elif action == "look" or (cursor and action == "switch"):
            self.map.look_at_next(view)
        elif (cursor or self.map.shows_whole) and action in STEPS:
            self.map.move_cursor(view, STEPS[action])
        elif cursor and action == "confirm":
            self.go_to(cursor)
        else:
            return False
        return True

    def act_on_dialogs(self, action: str) -> bool:
        """Open a hero's page, the journal or the bestiary. Return whether the action was one of those."""
        shell, view = self.shell, self.view
        if action in HERO_PAGES and view.party:
            ranks = [(action == "spells" and not hero.spells, not hero.is_acting) for hero in view.party]
            shell.stage.open(HERO_PAGES[action](shell, self.controller, ranks.index(min(ranks))))
        elif action in ("journal", PANELS):
            shell.stage.open(JournalDialog(shell, view, at_panels=action == PANELS))
        elif action == "bestiary":
            shell.stage.open(BestiaryDialog(shell, self._bestiary(), view=view))
        else:
            return False
        return True

    def draw_board(self, canvas: Canvas, rect: Rect) -> Rect:
        """Draw all the panels, and return where the map or the battle is."""
        shell, view = self.shell, self.view
        top, middle = rect.split_rows(1)
        draw_top_bar(shell, canvas, top, view)
        if self.map.shows_whole and view.map:
            self.map.draw(canvas, middle, view, view.map, self.controller.journey.destination)
            return middle
        scene_of_field = self.field.shown(canvas)
        self.choices.has_notes = scene_of_field is None
        was_lingering, self._is_lingering = self._is_lingering, scene_of_field is not self.controls.scene
        if scene_of_field:
            return self._draw_field(canvas, middle, scene_of_field)
        left, right = middle.split_columns(-min(WIDEST_LOG, middle.width * 7 // 16))
        log, _ = self._draw_choices(canvas, self.draw_over_log(canvas, right.split_columns(1)[1]))
        self._draw_log(canvas, self.draw_advice(canvas, log))
        scene, party = left.split_rows(left.height - party_height(shell, view.party, left.width))
        draw_party(shell, canvas, party, view.party, self._scene.damage, self._open_sheet)
        scene, panels = scene.split_rows(scene.height - panels_height(shell, view.panels, scene.width))
        draw_panels(shell, canvas, panels, view.panels)
        banners = min(len(self._moments), MOST_MOMENTS, max((scene.height - LEAST_SCENE_ROWS) // MOMENT_ROWS, 1))
        below = scene.split_rows(banners * MOMENT_ROWS * self._scene.has_words)[1]
        self._scene.draw(canvas, below, is_walking=self.is_walking)
        self._draw_moments(canvas, scene, banners)
        if was_lingering:  # A click that skips a battle's last blow was not aimed at the map that comes after it.
            canvas.spots.append(Spot(middle, lambda: None))
        return scene

    def draw_advice(self, canvas: Canvas, log: Rect) -> Rect:
        """Draw any hint, and return the room that is left for the log."""
        return log

    def draw_over_log(self, canvas: Canvas, column: Rect) -> Rect:
        """Draw what always heads the column of the log and the choices, and return the room that is left."""
        return column

    def note_over_choices(self) -> str:
        return ""

    def _draw_field(self, canvas: Canvas, rect: Rect, scene: Scene) -> Rect:
        left, right = rect.split_columns(-min(WIDEST_LOG, rect.width * 3 // 8))
        right = self.draw_over_log(canvas, right.split_columns(1)[1])
        log, listed = self._draw_choices(canvas, right, FIELD_LIST_ROWS)
        field = self.field.draw(canvas, left, scene, listed, self._scene.damage)
        if not self.field.is_playing(canvas):
            self._draw_moments(canvas, log, 1)
            log = log.split_rows(MOMENT_ROWS * bool(self._moments))[1]
        notes = self.field.notes(log.width, log.height - LOG_ROWS_KEPT, scene)
        box, log = log.split_rows(len(notes))
        # A hint gives way to the notes, or the two would leave nothing of the log.
        self._draw_log(canvas, log if notes and log.height < ROWS_WITH_A_HINT else self.draw_advice(canvas, log))
        canvas.fill(box, THEME.panel)
        canvas.write_lines(box.inset(1), notes)
        return field

    def _draw_moments(self, canvas: Canvas, rect: Rect, count: int) -> None:
        draw_moments(self.shell, canvas, rect, self._moments[:count], self._moments.clear)

    def _draw_log(self, canvas: Canvas, rect: Rect) -> None:
        self.log.draw(canvas, rect)
        if refused := self.controller.refusal:
            refusal = wrap([Span(self.shell.say(refused), BAD)], rect.width - 2)
            box = rect.split_rows(-len(refusal))[1]
            canvas.fill(box, THEME.selected)
            canvas.write_lines(box.inset(1), refusal)

    def _draw_choices(self, canvas: Canvas, rect: Rect, least_rows: int = 0) -> tuple[Rect, Rect]:
        """Draw the choices at the foot of `rect`. Return the room that is left for the log, and where they are."""
        wanted = max(least_rows, self.choices.height(rect.width) + 1) if self.view.prompt else 0
        log, panel = rect.split_rows(max(LEAST_LOG_ROWS, rect.height - wanted))
        if self.view.prompt:
            canvas.fill(panel, THEME.panel)
            note = "" if self.choices.is_in_submenu else self.note_over_choices()
            canvas.rule(panel.row(0), [Span(note, THEME.dim)] if note else ())
            has_focus = not (self.is_walking or self.map.cursor)
            if self.controls.scene:
                has_focus = self.controls.has_focus or self.controls.cursor is not None
            self.choices.draw(canvas, panel.split_rows(1)[1], has_focus=has_focus)
        return log, panel

    def _open_sheet(self, page: int) -> None:
        self.shell.stage.open(Sheet(self.shell, self.controller, page))

    def _note_friends(self) -> None:
        allies = self.view.battle.allies if self.view.battle else []
        self.shell.friends |= {hero.id for hero in self.view.party} | {ally.id for ally in allies}
