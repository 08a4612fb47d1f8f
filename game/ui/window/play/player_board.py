"""The play screen's input, for a local game and for a guest alike: it turns keys and clicks into choices."""

from collections.abc import Sequence

from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.turns.news import GM, News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.input import RIGHT_CLICK
from game.client import frequent
from game.client.choices import can_travel, is_exploring, offered, walk_to
from game.client.keys import STEPS
from game.client.map_queries import token_at
from game.client.model import Command, PromptView, View
from game.client.scene_rows import SceneRows
from game.client.seating import SeatAccess
from game.client.travel import route_to
from game.ui.window.gm.menu_rows import with_screens
from game.ui.window.panels.bars import draw_key_bar
from game.ui.window.panels.candidates import DEALT
from game.ui.window.panels.tactics import with_knacks
from game.ui.window.party.shop_table import SHOP_TABLE, ShopTable, with_shop_table
from game.ui.window.play import hints
from game.ui.window.play.board import HERO_PAGES, Board
from game.ui.window.play.controller import Controller
from game.ui.window.play.travel import Travel
from game.ui.window.shell import Shell

DONE_ONCE = ("walk", "walk_far", "cast", "use", "drink")
"""The commands after which submenus close, as after any in a battle. In a shop or a backpack they stay open."""


class PlayerBoard(Board):
    multiplayer_actions: tuple[str, ...] = ()
    """The actions that the key bar adds when several people play."""

    def __init__(self, shell: Shell, seat: SeatAccess) -> None:
        shell.friends.clear()
        super().__init__(shell, Controller(shell, seat, seat.view(), self.on_applied), seat.log(), seat.bestiary)
        self._is_list_focused = False
        self._scene_rows = SceneRows(seat.log())
        self.controller.screens[SHOP_TABLE] = lambda _row: shell.stage.open(ShopTable(shell, self.controller))

    def open(self) -> None:
        self.shell.stage.open(self)
        self.shell.stage.clock.begin(DEALT)
        self.shell.sound.follow(self.view)
        self._follow_view()

    @property
    def is_walking(self) -> bool:
        return self.is_exploring and not (self._is_list_focused or self.choices.is_in_submenu)

    @property
    def is_exploring(self) -> bool:
        return is_exploring(self.view.prompt)

    @property
    def can_travel(self) -> bool:
        return can_travel(self.view.prompt)

    def catch(self, key: str) -> bool:
        """Take a right click on a fighter or a tile of the field, which lists all that can be done to it."""
        point, controls = self.field.pointed, self.controls
        if key != RIGHT_CLICK or self.map.shows_whole or not (point and controls.scene):
            return False
        if controls.can_list(point):
            controls.select(point, is_in_list=True)
            return True
        # With nothing to go back from, a click that missed its target would open the game's menu.
        return not (controls.cursor or controls.has_focus)

    def act(self, action: str) -> None:
        self.controller.refusal = None
        action = "back" if action == "leave" else action
        is_on_the_field = self.controls.scene is not None and not self.map.shows_whole
        if not (action == "back" and self.choices.is_in_submenu and is_on_the_field) and self.act_on_map(action):
            return
        if self.act_on_dialogs(action) or (is_on_the_field and self.controls.act(action)):
            return
        if action == "travel" and self.view.map and self.can_travel:
            self.shell.stage.open(Travel(self.shell, self.controller, self.view.map))
        elif action == "menu" or (action == "back" and not (self._is_list_focused or self.choices.is_in_submenu)):
            self.open_menu()
        elif self.map.shows_whole:
            self.map.shows_whole = False  # The choices are out of sight, and none is made blindly.
        else:
            self._play(action)

    def draw_with_bars(self, canvas: Canvas) -> Rect:
        """Draw the board with the bars of turns and keys, and return where the map or the battle is."""
        board, foot = canvas.area.split_rows(-1)
        self._draw_keys(canvas, foot)
        return self.draw_board(canvas, self.draw_turn(canvas, board))

    def draw_turn(self, canvas: Canvas, board: Rect) -> Rect:
        """Draw whose turn it is, if that is in question, and return the room that is left for the board."""
        return board

    def open_menu(self) -> None:
        raise NotImplementedError

    def open_ending(self) -> None:
        raise NotImplementedError

    def listed(self, prompt: PromptView) -> PromptView:
        prompt = with_shop_table(with_screens(self.view, self._scene_rows.arranged(prompt)))
        return self.controls.listed(with_knacks(self.shell, self.view, prompt))

    def draw_advice(self, canvas: Canvas, log: Rect) -> Rect:
        is_advised = self.view.seat != GM and self.view.prompt and self.view.prompt.choices
        return hints.draw_hint(self.shell, canvas, log, self.view) if is_advised else log

    def note_over_choices(self) -> str:
        if self.controls.scene:
            return self.shell.word(f"hint.field.{mode}") if (mode := self.controls.mode) else ""
        route = route_to(self.view, self.controller.journey.destination)
        if route and self.choices.highlighted == self.controller.next_road():
            return self.shell.word("hint.bound", place=route.goal.name)
        return self.shell.word("hint.walking" if self.is_walking else "hint.listing") * self.is_exploring

    def go_to(self, point: Point) -> None:
        token = token_at(self.view.map, point) if self.view.map else None
        if self.can_travel and not (self.is_exploring or (token and token.roads)):
            return
        self.controller.refusal, self.map.shows_whole, self.map.cursor = None, False, None
        if token and token.roads and self.can_travel:
            self.controller.travel(point)
        elif token and token.command and (choice := offered(self.view.prompt, **token.command)):
            self.controller.choose(choice)
        elif self.is_exploring and self.view.map:
            self.controller.choose(walk_to(self.view.map, point))
        elif self.view.prompt:
            self.controller.refusal = Text("ui.cannot_travel")

    def _play(self, action: str) -> None:
        prompt = self.view.prompt
        if action in ("page_up", "page_down"):
            self.log.act(action)
        elif action == "confirm" and self.log.has_unread:
            self.log.act("page_down")
        elif action == "back" and self.choices.is_in_submenu:
            self.choices.back()
        elif action == "back":
            self._is_list_focused = False
        elif action in frequent.COMMANDS:
            self.controller.choose(frequent.choice_for(self.view, action))
        elif prompt is None:
            if action == "confirm":
                self._follow_view()
        elif self.is_exploring and (action == "switch" or (action == "confirm" and self.is_walking)):
            self._is_list_focused = self.is_walking
            self.choices.leave_submenus()
        elif self.is_walking and action in STEPS:
            self.controller.choose(offered(prompt, do="step", dx=STEPS[action][0], dy=STEPS[action][1]))
        else:
            self.choices.act(action)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        view, word = self.view, self.shell.word
        hint = "" if view.prompt else word("hint.over")
        usual = [action for action in ("explore", "end_turn", "auto") if frequent.choice_for(view, action)]
        usual = ["done" if action == "end_turn" and offered(view.prompt, do="done") else action for action in usual]
        actions = [
            *usual,
            *["travel"] * self.can_travel,
            *["look", "whole_map"] * bool(view.map),
            *[
                page
                for page in HERO_PAGES
                if view.party and (page != "traits" or any(one.traits for one in view.party))
            ],
            *["journal", "bestiary"] * bool(view.map),
            *self.multiplayer_actions,
            "help",
            "menu",
        ]
        if self.controls.scene:
            actions = [*self.controls.key_actions(), *usual, "look", "sheet", *self.multiplayer_actions, "help"]
            actions.append("leave" if self.controls.cursor else "menu")
        if self.map.cursor:
            hint, actions = word("hint.looking"), ["back"]
        elif self.map.shows_whole:
            hint = word("hint.whole" if self.can_travel else "hint.whole.look")
            actions = [*["travel"] * self.can_travel, "leave"]
        draw_key_bar(self.shell, canvas, rect, hint, actions)

    def on_applied(self, before: View, command: Command, news: Sequence[News]) -> None:
        if before.seat != GM:
            hints.mark_seen(self.shell, before, self.view)
        if before.battle or command["do"] in DONE_ONCE:
            self.choices.close_submenus()
        self.follow(before, news)
        self._follow_view()

    def follow(self, before: View, news: Sequence[News], *, is_heard: bool = True) -> None:
        self._scene_rows.note(news)
        super().follow(before, news, is_heard=is_heard)

    def _follow_view(self) -> None:
        self._is_list_focused, self.map.shows_whole, self.map.cursor = False, False, None
        self.controls.reset()
        self.show_prompt()

    def show_prompt(self) -> None:
        if self.view.prompt:
            self.choices.show(self.listed(self.view.prompt))
            self.choices.point_at(self.controller.next_road())
        elif self.view.outcome:
            self.open_ending()
