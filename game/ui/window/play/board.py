"""The panels of a game laid out on the screen, for a player or for somebody who watches."""

from collections.abc import Callable, Sequence

from engine.grid.points import Point
from engine.texts.catalogue import Catalogue
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.prose import Span, wrap
from game.client.keys import STEPS
from game.client.model import FighterView, View
from game.ui.window.battle.damage import damage_between
from game.ui.window.battle.dice_tray import ROLLED
from game.ui.window.look.palette import BAD, THEME
from game.ui.window.map.panel import MapPanel
from game.ui.window.panels.bars import draw_top_bar
from game.ui.window.panels.choices import ChoicePanel
from game.ui.window.panels.log import Log
from game.ui.window.panels.mods import draw_panels, panels_height
from game.ui.window.panels.party import draw_party, party_height
from game.ui.window.panels.scene import ScenePanel
from game.ui.window.panels.tips import describe
from game.ui.window.party.bestiary import BestiaryDialog
from game.ui.window.party.inventory import Spells, Things
from game.ui.window.party.journal import JournalDialog
from game.ui.window.party.sheet import Sheet
from game.ui.window.play.controller import Controller
from game.ui.window.shell import Shell

LEAST_LOG_ROWS = 13
WIDEST_LOG = 72
HERO_PAGES = {"sheet": Sheet, "things": Things, "spells": Spells}


class Board(Screen):
    catalogue: Catalogue | None = None
    """Words of its own, which go before the game's while it is on the stage."""

    def __init__(
        self, shell: Shell, controller: Controller, log: Sequence[News], bestiary: Callable[[], list[FighterView]]
    ) -> None:
        self.shell, self.controller, self._bestiary = shell, controller, bestiary
        self.map = MapPanel(shell, self.go_to, lambda point: describe(shell, self.view, point, bestiary))
        self.choices = ChoicePanel(shell, controller.choose)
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

    def reset_log(self, log: Sequence[News]) -> None:
        self.log = Log(self.shell, log)
        self._scene = ScenePanel(self.shell, self.controller, self.map, self.choices, log)
        self._note_friends()

    def follow(self, before: View, news: Sequence[News], *, is_heard: bool = True) -> None:
        """Update the log, the scene and the sound after a command has led from `before` to the present view."""
        self._note_friends()
        self.shell.stage.clock.note_input()
        self.log.add(news)
        self._scene.follow(news, damage_between(before, self.view))
        self.shell.sound.follow(self.view)
        if is_heard:
            self.shell.stage.clock.begin(ROLLED)
            self.shell.sound.hear(news)

    def act_on_map(self, action: str) -> bool:
        """Zoom the map or move its cursor. Return whether the action was one of those."""
        view, cursor = self.view.map, self.map.cursor
        if view is None:
            return False
        if action == "whole_map":
            self.map.shows_whole = not self.map.shows_whole
        elif action in ("zoom_in", "zoom_out"):
            self.map.zoom(1 if action == "zoom_in" else -1)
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
        elif action == "journal":
            shell.stage.open(JournalDialog(shell, view))
        elif action == "bestiary":
            shell.stage.open(BestiaryDialog(shell, self._bestiary()))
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
        left, right = middle.split_columns(-min(WIDEST_LOG, middle.width * 7 // 16))
        self._draw_log_and_choices(canvas, right.split_columns(1)[1])
        scene, party = left.split_rows(left.height - party_height(shell, view.party, left.width))
        draw_party(shell, canvas, party, view.party, self._scene.damage, self._open_sheet)
        scene, panels = scene.split_rows(scene.height - panels_height(shell, view.panels, scene.width))
        draw_panels(shell, canvas, panels, view.panels)
        self._scene.draw(canvas, scene, is_walking=self.is_walking)
        return scene

    def draw_advice(self, canvas: Canvas, log: Rect) -> Rect:
        """Draw any hint, and return the room that is left for the log."""
        return log

    def note_over_choices(self) -> str:
        return ""

    def _draw_log_and_choices(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the log, and under it the choices."""
        refused = self.controller.refusal
        wanted = self.choices.height(rect.width) + 1 if self.view.prompt else 0
        log, panel = rect.split_rows(max(LEAST_LOG_ROWS, rect.height - wanted))
        log = self.draw_advice(canvas, log)
        self.log.draw(canvas, log)
        if refused:
            refusal = wrap([Span(self.shell.say(refused), BAD)], rect.width - 2)
            box = log.split_rows(-len(refusal))[1]
            canvas.fill(box, THEME.selected)
            canvas.write_lines(box.inset(1), refusal)
        if self.view.prompt:
            canvas.fill(panel, THEME.panel)
            note = "" if self.choices.is_in_submenu else self.note_over_choices()
            canvas.rule(panel.row(0), [Span(note, THEME.dim)] if note else ())
            self.choices.draw(canvas, panel.split_rows(1)[1], has_focus=not (self.is_walking or self.map.cursor))

    def _open_sheet(self, page: int) -> None:
        self.shell.stage.open(Sheet(self.shell, self.controller, page))

    def _note_friends(self) -> None:
        allies = self.view.battle.allies if self.view.battle else []
        self.shell.friends |= {hero.id for hero in self.view.party} | {ally.id for ally in allies}
