"""The one screen of a small game: it turns keys and clicks into commands, and draws the page of each view."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from engine.app.composing import Aiming, Choosing, Step, Typing, grouped, take_up
from engine.app.game_folder import GameFolder
from engine.app.keys import STEPS, WINDOW_KEYS, KeyMap, is_typed, key_label
from engine.app.page import Page
from engine.app.page_layout import BAD, THEME, draw_log, draw_panel, key_hint
from engine.app.page_map import PageMap
from engine.app.page_words import WORDS
from engine.app.playthrough import Playthrough, session_of
from engine.errors import EngineError, IllegalCommand
from engine.grid.points import Point
from engine.texts.catalogue import Text, text
from engine.turns.commands import Offer, command_from_plain
from engine.turns.seats import PLAYER, offers_to, waiting_prompt
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.input import DIGITS, PICK, RIGHT_CLICK
from engine.window.stage import Screen, Stage
from engine.window.widgets.prose import Line, Span, wrap

USUAL_KEYS = {
    **{key: action for action, (_, *names) in STEPS.items() for key in names},
    **{digit: PICK + digit for digit in DIGITS},
    **dict.fromkeys(("return", "kp_enter"), "confirm"),
    "tab": "switch",
    "escape": "back",
    RIGHT_CLICK: "cancel",
    "backspace": "erase",
    "delete": "erase_ahead",
    "equals": "zoom_in",
    "minus": "zoom_out",
}
OWN = "key "
"""Begins the action of a key that the game has at some prompt."""
PANEL_WIDTH, LOG_HEIGHT, KEY_WIDTH = 36, 8, 9
LOG_LINES_READ = 10 * LOG_HEIGHT


class Controls(NamedTuple):
    draw: Callable[[Any], Page]
    move: Callable[[int, int], object] | None
    keys: KeyMap


class PageScreen(Screen):
    """The only screen of its `stage`. The game's own keys come before the usual ones, but not within a `step`."""

    def __init__(self, playthrough: Playthrough, folder: GameFolder, controls: Controls, language: str) -> None:
        self.playthrough, self.language = playthrough, language
        self._folder, self._controls, self._map = folder, controls, PageMap(folder.pack)
        self._moves = {step: self._built(controls.move(*step)) for step, *_ in STEPS.values()} if controls.move else {}
        self._notice: Line = ()
        self.step: Step | None = None
        own = {key: OWN + key for key in controls.keys.names}
        typed = {key: own.pop(key) for key in list(own) if is_typed(key)}
        self.stage = Stage(THEME, USUAL_KEYS | own | WINDOW_KEYS, typed)
        self.stage.open(self)
        self._start_over()

    def word(self, words: Text) -> str:
        return session_of(self.playthrough).rules.catalogue.render(words, self.language)

    def own_text(self, text_id: str, **args: str) -> str:
        return WORDS.render(text(text_id, **args), self.language)

    def odds_of(self, offer: Offer) -> str:
        check = offer.odds() if offer.odds and not offer.barred else None
        if check is None or not self.playthrough.world.prepare(check).odds_known:
            return ""
        return f"{float(1 - (1 - check.chance) ** offer.attempts):.0%}"

    def start_and_size(self) -> tuple[Point, Point]:
        page = self._page()
        return page._followed or (0, 0), (page._width, page._height)

    def give(self, command: object) -> None:
        try:
            self.playthrough.apply(command)
        except IllegalCommand as refused:
            self.refuse(self.word(refused.reason) if refused.reason else "")
        except EngineError as error:
            self.complain(error)
        else:
            self._notice = ()
            self._start_over()

    def refuse(self, why: str) -> None:
        self._notice = [Span(why, THEME.accent)] if why else ()

    def complain(self, error: Exception) -> None:
        self._notice = [Span(self.own_text("failed", cause=str(error)), BAD)]

    def type(self, text: str) -> bool:
        if isinstance(self.step, Typing):
            self.step.field.type(text)
        return isinstance(self.step, Typing)

    def act(self, action: str) -> None:
        self._notice, key = (), action.removeprefix(OWN)
        if action == "confirm" and "return" in self._own_keys():
            key, action = "return", OWN + "return"
        if action.startswith(OWN) and not self.step and key in self._own_keys():
            self._press(self._own_keys()[key])
            return
        try:
            self._act(USUAL_KEYS.get(key, "") if action.startswith(OWN) else action)
        except EngineError as error:
            self.complain(error)

    def draw(self, canvas: Canvas) -> None:
        page = self._page()
        above, footer = canvas.area.split_rows(-1)
        left, right = above.split_columns(-PANEL_WIDTH)
        board, log = left.split_rows(-LOG_HEIGHT)
        self._draw_map(canvas, board, page)
        panel = canvas.frame(right, [Span(self.word(Text("title")), THEME.accent, bold=True)]).split_rows(1)[1]
        legend = self._legend()
        panel, keys = panel.split_rows(max(0, panel.height - len(legend)))
        draw_panel(canvas, panel, page, self.word)
        for number, (line, action) in enumerate(legend[: keys.height]):
            canvas.write(keys.row(number), line)
            canvas.spots.append(Spot(keys.row(number), partial(self.act, action)))
        self._draw_log(canvas, log)
        self._draw_footer(canvas, footer)
        if outcome := self.playthrough.outcome:
            self._draw_ending(canvas, board, outcome)
        elif self.step:
            self.step.draw(canvas, board)

    def _page(self) -> Page:
        return self._controls.draw(self.playthrough.view())

    def _start_over(self) -> None:
        """Read the offers anew. A prompt at which no key does anything opens the menu by itself."""
        self._offers = list(offers_to(self.playthrough.world, (PLAYER,)))
        self._others = grouped([offer for offer in self._offers if offer.command not in self._moves.values()])
        keyed = [offer for bound in (*self._own_keys().values(), *self._moves.values()) for offer in self._of(bound)]
        self._needs_the_menu = bool(self._others) and all(offer.barred for offer in keyed)
        self.step = Choosing(self, self._others) if self._needs_the_menu else None

    def _own_keys(self) -> dict[str, object]:
        """Return the game's keys at this prompt. Enter and Esc stay the window's while their command is not offered."""
        given = self._controls.keys.at(waiting_prompt(self.playthrough.world))
        keys = {key: self._built(bound) for key, bound in given.items()}
        return {key: bound for key, bound in keys.items() if key not in ("return", "escape") or self._of(bound)}

    def _built(self, command: object) -> object:
        """Return a command that may have been written as its dict."""
        with suppress(IllegalCommand):
            return command_from_plain(command, self.playthrough.world.registry.commands)
        return command

    def _of(self, bound: object) -> list[Offer]:
        """Return the offers of a command, or of a class of commands."""
        if isinstance(bound, type):
            return [offer for offer in self._offers if isinstance(offer.command, bound)]
        return [offer for offer in self._offers if type(offer.command) is type(bound) and offer.covers(bound)]

    def _press(self, bound: object) -> None:
        if not isinstance(bound, type):
            self.give(bound)
        elif not (groups := grouped(self._of(bound))):
            self.refuse(self.own_text("nothing"))
        elif groups[1:]:
            self.step = Choosing(self, groups)
        else:
            take_up(self, groups[0])

    def _act(self, action: str) -> None:
        is_in_a_step = self.step is not None and not (self._needs_the_menu and isinstance(self.step, Choosing))
        if action in WINDOW_KEYS.values():
            self._act_on_the_window(action)
        elif action in ("back", "cancel") and is_in_a_step:
            self._start_over()
        elif action == "back":
            self.stage.quit()
        elif action in ("zoom_in", "zoom_out"):
            self._map.zoom(1 if action == "zoom_in" else -1)
        elif action == "menu" or (action in ("switch", "confirm") and not self.step and not self.playthrough.outcome):
            self.step = Choosing(self, self._others) if self._others else None
        elif self.step:
            self.step.act(action)
        elif action == "confirm":
            self._switch_to(self._folder.new())
        elif action in STEPS and self._moves:
            self.give(self._moves[STEPS[action][0]])

    def _act_on_the_window(self, action: str) -> None:
        if action == "language":
            spoken = session_of(self.playthrough).rules.catalogue.languages or [self.language]
            self.language = next((other for other in spoken if other > self.language), spoken[0])
        elif action == "save":
            self.playthrough.save(self._folder.save)
            self.refuse(self.own_text("saved", file=str(self._folder.save)))
        elif action == "load":
            if is_saved := self._folder.save.exists():
                self._switch_to(self._folder.load())
            self.refuse(self.own_text("loaded" if is_saved else "no_save"))
        elif action == "new":
            self._switch_to(self._folder.new())

    def _switch_to(self, playthrough: Playthrough) -> None:
        left, self.playthrough = self.playthrough, playthrough
        left.close()
        self._start_over()

    def _click(self, tile: Point, start: Point | None) -> None:
        if isinstance(self.step, Aiming):
            self.step.choose(tile)
        elif self.step:
            self.act("cancel")
        elif start and self._controls.move:
            across, down = tile[0] - start[0], tile[1] - start[1]
            signs = (
                (by > 0) - (by < 0) if 2 * abs(by) > abs(other) else 0 for by, other in ((across, down), (down, across))
            )
            self.give(self._controls.move(*signs))

    def _draw_map(self, canvas: Canvas, board: Rect, page: Page) -> None:
        aiming = self.step if isinstance(self.step, Aiming) else None
        cursor, targets = (aiming.cursor, aiming.targets) if aiming else (None, [])
        try:
            camera = self._map.draw(canvas, board.inset(1, 1), page, cursor, targets)
        except ValueError as error:
            self.complain(error)
            return
        pointed = camera.tile_at(canvas.pointer)
        canvas.spots.append(Spot(board, wheel=lambda turns: self._map.zoom(-turns)))
        if pointed:
            hover = partial(setattr, aiming, "cursor", pointed) if aiming else None
            canvas.spots.append(Spot(board, partial(self._click, pointed, page._followed), hover))
        if (tile := cursor or pointed) and (name := page._names.get(tile)):
            canvas.write(board.row(-1).inset(2), [Span(self.word(name), THEME.ink)], "centre")

    def _draw_log(self, canvas: Canvas, log: Rect) -> None:
        session = session_of(self.playthrough)
        canvas.rule(log.inset(1), [Span(self.own_text("seed", seed=session.world.seed), THEME.faint)])
        told, fresh = ([line for line in of if line.is_for(PLAYER)] for of in (session.log, session.world.news))
        notice = wrap(self._notice, log.width - 4)[: LOG_HEIGHT - 2] if self._notice else []
        log, notices = log.inset(2).split_rows(1)[1].split_rows(LOG_HEIGHT - 1 - len(notice))
        draw_log(canvas, log, told[-LOG_LINES_READ:], len(fresh), self.word)
        canvas.write_lines(notices, notice)

    def _draw_footer(self, canvas: Canvas, footer: Rect) -> None:
        own, is_in_a_step = {} if self.step else self._own_keys(), self.step and not self._needs_the_menu
        buttons = [(key_label(key), action, action) for key, action in WINDOW_KEYS.items()]
        buttons.insert(0, ("" if "tab" in own else "Tab", "menu", "menu"))
        buttons += [] if "escape" in own else [("Esc", "back" if is_in_a_step else "quit", "back")]
        canvas.fill(footer, THEME.panel)
        x = footer.x + 1
        for key, label, action in buttons:
            x = (
                canvas.button(x, footer.y, key_hint(key, self.own_text(label)), partial(self.stage.act, action)).right
                + 1
            )

    def _legend(self) -> list[tuple[Line, str]]:
        """Return a line and an action for each key that does something now, with the label of its offer."""
        if self.step:
            keys = [
                (self.own_text(key) if key == "move" else key_label(key), label, key) for key, label in self.step.hints
            ]
            return [
                (key_hint(name, self.own_text(label), KEY_WIDTH), USUAL_KEYS.get(key, "")) for name, label, key in keys
            ]
        lines: list[tuple[Line, str]] = []
        if any(map(self._of, self._moves.values())):
            lines += [(key_hint(self.own_text("move"), self.own_text("moves"), KEY_WIDTH), "")]
            lines += [(key_hint("Y U B N", self.own_text("diagonals"), KEY_WIDTH), "")]
        for key, bound in self._own_keys().items():
            if offers := self._of(bound):
                label = offers[0].menu[0] if offers[1:] and offers[0].menu else offers[0].label
                line = key_hint(key_label(key), self.word(label), KEY_WIDTH)
                is_barred = all(offer.barred for offer in offers)
                lines.append(([span._replace(colour=THEME.faint) for span in line] if is_barred else line, OWN + key))
        return lines

    def _draw_ending(self, canvas: Canvas, board: Rect, outcome: str) -> None:
        inside = canvas.frame(rect := board.centred(40, 7), edge=THEME.accent)
        heading = self.own_text(outcome if outcome in ("won", "lost") else "over")
        canvas.write(inside.row(1), [Span(heading, BAD if outcome == "lost" else THEME.accent, bold=True)], "centre")
        canvas.write(inside.row(3), [Span(self.own_text("again"), THEME.dim)], "centre")
        canvas.spots.append(Spot(rect, partial(self.act, "new")))
