"""The play screen: it lays out the panels, and turns keys and clicks into choices."""

from collections.abc import Sequence

from engine.news import News
from engine.window.canvas import Canvas
from engine.window.geometry import Rect
from engine.window.prose import Span, wrap
from engine.window.stage import Screen
from game.table import Table
from game.ui.books.belongings import Spells, Things
from game.ui.books.bestiary import Bestiary
from game.ui.books.journal import Journal
from game.ui.books.sheet import Sheet
from game.ui.choices import EXPLORING, offered
from game.ui.keys import STEPS
from game.ui.look.palette import BAD, THEME
from game.ui.map.grid import Point, token_at
from game.ui.map.panel import MapPanel
from game.ui.play import hints
from game.ui.play.bars import draw_key_bar, draw_top_bar
from game.ui.play.blows import blows_between
from game.ui.play.candidates import DEALT
from game.ui.play.choice_panel import ChoicePanel
from game.ui.play.deciding import Decider
from game.ui.play.ending import Ending
from game.ui.play.game_menu import GameMenu
from game.ui.play.log import Log
from game.ui.play.party_panel import draw_party, party_height
from game.ui.play.scene import ScenePanel
from game.ui.play.tips import describe
from game.ui.play.travel import Travel
from game.ui.play.tray import ROLLED
from game.ui.shell import Shell
from game.view.model import Command, View

LEAST_LOG_ROWS = 13
WIDEST_LOG = 72
HERO_PAGES = {"sheet": Sheet, "things": Things, "spells": Spells}


class Play(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell, self._table = shell, table
        self.decider = Decider(shell, table, self._told)
        self.log = Log(shell, table.log())
        self.map = MapPanel(shell, self._go_to, lambda point: describe(shell, self.view, point, table.bestiary))
        self.choices = ChoicePanel(shell, self.decider.choose)
        self._scene = ScenePanel(shell, self.decider, self.map, self.choices, self.log.news)
        self._ending: Ending | None = None
        self._wants_list = False

    def open(self) -> None:
        self._shell.stage.open(self)
        self._shell.stage.clock.begin(DEALT)
        self._follow_view()

    @property
    def view(self) -> View:
        return self.decider.view

    @property
    def _is_exploring(self) -> bool:
        return self.view.prompt is not None and self.view.prompt.kind == EXPLORING

    @property
    def _is_walking(self) -> bool:
        """Whether the arrows move the party rather than the cursor."""
        return self._is_exploring and not (self._wants_list or self.choices.is_in_submenu)

    @property
    def _can_travel(self) -> bool:
        return self._is_exploring or offered(self.view.prompt, do="go") is not None

    def act(self, action: str) -> None:
        self.decider.refusal = None
        action = "back" if action == "leave" else action
        if not (self._looks(action) or self._opens(action)):
            self._plays(action)

    def _looks(self, action: str) -> bool:
        """Whether it was about the map."""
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
        elif self.map.shows_whole and action in STEPS:
            self.map.move_cursor(view, STEPS[action])
        elif action == "look" or (cursor and action == "switch"):
            self.map.look_at_next(view)
        elif cursor and action in STEPS:
            self.map.move_cursor(view, STEPS[action])
        elif cursor and action == "confirm":
            self._go_to(cursor)
        else:
            return False
        return True

    def _opens(self, action: str) -> bool:
        """Whether it opened another screen."""
        shell, view = self._shell, self.view
        if action in HERO_PAGES and view.party:
            ranks = [(action == "spells" and not hero.spells, not hero.is_acting) for hero in view.party]
            shell.stage.open(HERO_PAGES[action](shell, self.decider, ranks.index(min(ranks))))
        elif action == "journal":
            shell.stage.open(Journal(shell, view))
        elif action == "bestiary":
            shell.stage.open(Bestiary(shell, self._table.bestiary()))
        elif action == "travel" and view.map and self._can_travel:
            shell.stage.open(Travel(shell, self.decider, view.map))
        elif action == "menu" or (action == "back" and not (self._wants_list or self.choices.is_in_submenu)):
            shell.stage.open(GameMenu(shell, self._table))
        else:
            return False
        return True

    def _plays(self, action: str) -> None:
        prompt = self.view.prompt
        if self.map.shows_whole:
            self.map.shows_whole = False  # The choices are out of sight, and none is made blindly.
        elif action in ("page_up", "page_down"):
            self.log.act(action)
        elif action == "confirm" and self.log.has_unread:
            self.log.act("page_down")
        elif action == "back" and self.choices.is_in_submenu:
            self.choices.back()
        elif action == "back":
            self._wants_list = False
        elif action == "explore":
            self.decider.choose(offered(prompt, do="explore"))
        elif prompt is None:
            if action == "confirm":
                self._follow_view()
        elif self._is_exploring and (action == "switch" or (action == "confirm" and self._is_walking)):
            self._wants_list = self._is_walking
            self.choices.leave_submenus()
        elif self._is_walking and action in STEPS:
            self.decider.choose(offered(prompt, do="step", dx=STEPS[action][0], dy=STEPS[action][1]))
        else:
            self.choices.act(action)

    def draw(self, canvas: Canvas) -> None:
        shell, view = self._shell, self.view
        top, rest = canvas.area.split_rows(1)
        middle, foot = rest.split_rows(-1)
        left, right = middle.split_columns(-min(WIDEST_LOG, middle.width * 7 // 16))
        draw_top_bar(shell, canvas, top, view)
        self._draw_keys(canvas, foot)
        if self.map.shows_whole and view.map:
            self.map.draw(canvas, middle, view, view.map, self.decider.destination)
            return
        self._draw_talk(canvas, right.split_columns(1)[1])
        scene, party = left.split_rows(left.height - party_height(shell, view.party, left.width))
        draw_party(shell, canvas, party, view.party, self._scene.blows, self._open_sheet)
        self._scene.draw(canvas, scene, is_walking=self._is_walking)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        view = self.view
        if self.map.cursor:
            draw_key_bar(self._shell, canvas, rect, self._shell.word("hint.looking"), ["back"])
            return
        if self.map.shows_whole:
            draw_key_bar(
                self._shell, canvas, rect, self._shell.word("hint.whole"), ["travel"] * self._can_travel + ["leave"]
            )
            return
        actions = [
            *["explore"] * self._is_exploring,
            *["travel"] * self._can_travel,
            *["look", "whole_map"] * bool(view.map),
            *[*HERO_PAGES] * bool(view.party),
            *["journal", "bestiary"] * bool(view.map),
            "help",
            "menu",
        ]
        draw_key_bar(self._shell, canvas, rect, "" if view.prompt else self._shell.word("hint.over"), actions)

    def _draw_talk(self, canvas: Canvas, rect: Rect) -> None:
        """The log, and under it the choices."""
        shell, refused = self._shell, self.decider.refusal
        wanted = self.choices.height(rect.width) + 1 if self.view.prompt else 0
        log, panel = rect.split_rows(max(LEAST_LOG_ROWS, rect.height - wanted))
        log = hints.draw_hint(shell, canvas, log, self.view)
        self.log.draw(canvas, log)
        if refused:
            refusal = wrap([Span(shell.say(refused), BAD)], rect.width - 2)
            box = log.split_rows(-len(refusal))[1]
            canvas.fill(box, THEME.selected)
            canvas.write_lines(box.inset(1), refusal)
        if self.view.prompt:
            canvas.fill(panel, THEME.panel)
            whose = "hint.walking" if self._is_walking else "hint.listing" if self._wants_list else None
            canvas.rule(panel.row(0), [Span(shell.word(whose), THEME.faint)] if whose else ())
            self.choices.draw(canvas, panel.split_rows(1)[1], has_focus=not (self._is_walking or self.map.cursor))

    def _open_sheet(self, page: int) -> None:
        self._shell.stage.open(Sheet(self._shell, self.decider, page))

    def _go_to(self, point: Point) -> None:
        self.decider.refusal, self.map.shows_whole, self.map.cursor = None, False, None
        token = token_at(self.view.map, point) if self.view.map else None
        if token and token.roads and self._can_travel:
            self.decider.travel(point)
        elif token and token.command and (choice := offered(self.view.prompt, **token.command)):
            self.decider.choose(choice)
        elif self._is_exploring:
            self.decider.apply({"do": "walk", "x": point[0], "y": point[1]})

    def _told(self, before: View, command: Command, news: Sequence[News]) -> None:
        hints.mark_seen(self._shell, before)
        if command["do"] == "walk":
            self.choices.leave_submenus()
        self.log.add(news)
        self._scene.follow(news, blows_between(before, self.view))
        self._shell.stage.clock.begin(ROLLED)
        self._shell.sound.hear(news)
        self._follow_view()

    def _follow_view(self) -> None:
        self._wants_list, self.map.shows_whole, self.map.cursor = False, False, None
        self._shell.sound.follow(self.view)
        if self.view.prompt:
            self.choices.show(self.view.prompt)
            self.choices.point_at(self.decider.next_road())
        elif self.view.outcome:
            self._ending = self._ending or Ending(self._shell, self._table)
            self._shell.stage.open(self._ending)
