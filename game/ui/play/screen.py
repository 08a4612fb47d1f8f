"""The play screen: it lays out the panels, and turns keys and clicks into commands."""

from collections.abc import Mapping
from functools import partial

from engine.errors import EngineError, IllegalCommand
from engine.texts import Text
from engine.window.canvas import Canvas
from engine.window.geometry import Rect
from engine.window.prose import Span, wrap
from engine.window.scroll import Scroll
from engine.window.stage import Screen
from game.table import Table
from game.ui.choices import EXPLORING, asked_fields, completed, is_barred, offered
from game.ui.dialogs import Message, Question
from game.ui.form import Form
from game.ui.keys import STEPS
from game.ui.look.palette import BAD, THEME
from game.ui.look.pictures import landscape
from game.ui.play.bars import draw_key_bar, draw_top_bar
from game.ui.play.battle_panel import TRAY_HEIGHT, draw_battle, draw_tray
from game.ui.play.candidates import draw_candidates
from game.ui.play.choice_panel import ChoicePanel
from game.ui.play.ending import Ending
from game.ui.play.game_menu import GameMenu
from game.ui.play.journal import Journal
from game.ui.play.log import Log
from game.ui.play.map_panel import KEY_ROWS, MapPanel, Point, token_at
from game.ui.play.party_panel import draw_party, party_height
from game.ui.play.sheet import Sheet, draw_hero
from game.ui.shell import Shell, complaint
from game.view.model import CandidateView, ChoiceView, Command, FighterView, HeroView

LEAST_LOG_ROWS, LEAST_MAP_ROWS = 11, 6
WIDEST_LOG = 72


class Play(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell, self._table = shell, table
        self.view = table.view()
        self.log = Log(shell, table.log())
        self.map = MapPanel(shell, self._click_tile)
        self.choices = ChoicePanel(shell, self._choose)
        self._sheet_scroll = Scroll()
        self._wants_list = False
        self._refusal: Text | None = None

    def open(self) -> None:
        self._shell.stage.open(self)
        self._follow_view()

    @property
    def _is_exploring(self) -> bool:
        return self.view.prompt is not None and self.view.prompt.kind == EXPLORING

    @property
    def _is_walking(self) -> bool:
        """Whether the arrows move the party rather than the cursor."""
        return self._is_exploring and not (self._wants_list or self.choices.is_in_submenu)

    def act(self, action: str) -> None:
        self._refusal = None
        prompt = self.view.prompt
        if action in ("page_up", "page_down"):
            self.log.act(action)
        elif action == "confirm" and self.log.has_unread:
            self.log.act("page_down")
        elif action == "back" and prompt and self.choices.is_in_submenu:
            self.choices.back()
        elif action == "back" and self._wants_list:
            self._wants_list = False
        elif action in ("back", "menu"):
            self._shell.stage.open(GameMenu(self._shell, self._table))
        elif action == "sheet":
            self._open_sheet(next((at for at, hero in enumerate(self.view.party) if hero.is_acting), 0))
        elif action == "journal":
            self._shell.stage.open(Journal(self._shell, self.view, self._table.bestiary()))
        elif action == "whole_map":
            self.map.shows_whole = not self.map.shows_whole
        elif action == "explore":
            self._choose(offered(prompt, do="explore"))
        elif prompt is None:
            if action == "confirm":
                self._follow_view()
        elif self._is_exploring and (action == "switch" or (action == "confirm" and self._is_walking)):
            self._wants_list = self._is_walking
            self.choices.leave_submenus()
        elif self._is_walking and action in STEPS:
            self._choose(offered(prompt, do="step", dx=STEPS[action][0], dy=STEPS[action][1]))
        else:
            self.choices.act(action)

    def draw(self, canvas: Canvas) -> None:
        top, rest = canvas.area.split_rows(1)
        middle, foot = rest.split_rows(-1)
        left, right = middle.split_columns(-min(WIDEST_LOG, middle.width * 7 // 16))
        draw_top_bar(self._shell, canvas, top, self.view)
        self._draw_keys(canvas, foot)
        self._draw_talk(canvas, right.split_columns(1)[1])
        scene, party = left.split_rows(left.height - party_height(self.view.party))
        draw_party(self._shell, canvas, party, self.view.party, self._open_sheet)
        self._draw_scene(canvas, scene)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        word = self._shell.word
        hint = "walking" if self._is_walking else "listing" if self._is_exploring else "choosing"
        keys = [
            *[("C", word("key.sheet"), "sheet")] * bool(self.view.party),
            *[("M", word("key.map"), "whole_map"), ("Q", word("key.journal"), "journal")] * bool(self.view.map),
            ("F1", word("key.help"), "help"),
            ("Esc", word("key.menu"), "menu"),
        ]
        draw_key_bar(
            canvas, rect, word(f"hint.{hint}" if self.view.prompt else "hint.over"), keys, self._shell.stage.act
        )

    def _draw_talk(self, canvas: Canvas, rect: Rect) -> None:
        """The log, and under it the choices."""
        refusal = wrap([Span(self._shell.say(self._refusal), BAD)], rect.width - 2) if self._refusal else []
        wanted = self.choices.height(rect.width) + 1 if self.view.prompt else 0
        log, panel = rect.split_rows(max(LEAST_LOG_ROWS, rect.height - wanted))
        self.log.draw(canvas, log)
        if refusal:
            box = log.split_rows(-len(refusal))[1]
            canvas.fill(box, THEME.selected)
            canvas.write_lines(box.inset(1), refusal)
        if self.view.prompt:
            canvas.fill(panel, THEME.panel)
            canvas.rule(panel.row(0))
            self.choices.draw(canvas, panel.split_rows(1)[1], has_focus=not self._is_walking)

    def _draw_scene(self, canvas: Canvas, rect: Rect) -> None:
        shell, view = self._shell, self.view
        entry = self.choices.highlighted if view.prompt else None
        command = entry.command if isinstance(entry, ChoiceView) else {}
        if view.battle:
            rect, tray = rect.split_rows(-TRAY_HEIGHT)
            draw_tray(shell, canvas, tray, self.log.news[-40:])
            rect = draw_battle(shell, canvas, rect, view.battle, command.get("target"), self._click_card)
        else:
            goal = wrap([Span(shell.say(view.goal), THEME.dim)], rect.width - 2)[:2]
            above, rect = rect.split_rows(len(goal))
            canvas.write_lines(above.inset(1), goal)
        if hero := self._hero_in_question():
            canvas.fill(rect.inset(0, 1), THEME.panel)
            draw_hero(shell, canvas, rect.inset(2, 2), hero, self._sheet_scroll)
        elif view.map is None and not view.candidates:
            canvas.picture(rect.split_rows(1)[1], THEME.paper, landscape, "dusk", "")
        elif view.map is None:
            marked = next((one for one in view.candidates if self.choices.is_about(one.name)), None)
            draw_candidates(shell, canvas, rect, view.candidates, marked, self._click_candidate)
        elif rect.height >= LEAST_MAP_ROWS:
            if view.map.kind == "plan" and not view.battle:
                rect, key = rect.split_rows(-KEY_ROWS)
                self.map.draw_key(canvas, key.inset(1), view.map)
            is_listing = not self._is_walking or (canvas.pointer is not None and canvas.pointer[0] > rect.right)
            self.map.draw(canvas, rect, view.map, is_night=view.night, goal=self._goal(command) if is_listing else None)

    def _hero_in_question(self) -> HeroView | None:
        """Whose sheet takes the map's place: who shops, or who picks a spell."""
        view = self.view
        if view.battle or view.candidates or not view.prompt or view.prompt.kind not in ("shopping", "learning"):
            return None
        return next((hero for hero in view.party if hero.is_acting or self.choices.is_about(hero.name)), None)

    def _goal(self, command: Command) -> Point | None:
        """Where on the map a command leads."""
        if command.get("do") == "walk":
            return command["x"], command["y"]
        tokens = self.view.map.tokens if self.view.map else []
        return next(((token.x, token.y) for token in tokens if token.command == command), None)

    def _open_sheet(self, page: int) -> None:
        if self.view.party:
            self._shell.stage.open(Sheet(self._shell, self.view, page))

    def _click_tile(self, point: Point) -> None:
        self._refusal = None
        token = token_at(self.view.map, point) if self.view.map else None
        if token and token.command and (choice := offered(self.view.prompt, **token.command)):
            self._choose(choice)
        elif self._is_exploring:
            self._wants_list = False
            self._apply({"do": "walk", "x": point[0], "y": point[1]})

    def _click_card(self, fighter: FighterView) -> None:
        blows = [offered(self.view.prompt, do=do, target=fighter.id) for do in ("strike", "shoot")]
        self._choose(min(filter(None, blows), key=is_barred, default=None))

    def _click_candidate(self, candidate: CandidateView) -> None:
        self.choices.open_about(candidate.name)

    def _choose(self, choice: ChoiceView | None) -> None:
        if choice is None:
            return
        self._refusal = choice.barred
        if choice.barred:
            return
        if fields := asked_fields(choice):
            about = [_in_full(choice), *filter(None, [choice.detail])]
            self._shell.stage.open(Form(self._shell, about, fields, choice.command, partial(self._confirm, choice)))
        else:
            self._confirm(choice, {})

    def _confirm(self, choice: ChoiceView, values: Mapping[str, int | str]) -> None:
        command = completed(choice, values, self._shell.settings.threshold)
        if choice.warning:
            self._shell.stage.open(
                Question(self._shell, [_in_full(choice), choice.warning], partial(self._apply, command))
            )
        else:
            self._apply(command)

    def _apply(self, command: Command) -> None:
        try:
            news = self._table.apply(command)
        except IllegalCommand as error:
            self._refusal = error.reason or (Text("ui.no_way") if command["do"] == "walk" else complaint(error))
        except EngineError as error:
            self._shell.stage.open(Message(self._shell, complaint(error)))
        else:
            if command["do"] == "walk":
                self.choices.leave_submenus()
            self.log.add(news)
            self.view = self._table.view()
            self._follow_view()

    def _follow_view(self) -> None:
        self._wants_list = False
        if self.view.prompt:
            self.choices.show(self.view.prompt)
        elif self.view.outcome:
            self._shell.stage.open(Ending(self._shell, self.view, self.log.fresh, self._table.seed))


def _in_full(choice: ChoiceView) -> Text:
    """A label with the submenus that it sits in, for a box that hides them."""
    label = choice.label
    for title in reversed(choice.menu):
        label = Text("ui.within", {"menu": title, "label": label})
    return label
