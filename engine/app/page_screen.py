"""The one screen of a small game: it turns keys into commands, and draws the page of each view."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.app.game_folder import GameFolder
from engine.app.page import Page
from engine.app.page_layout import BAD, THEME, draw_log, draw_map, draw_panel
from engine.app.playthrough import Playthrough, session_of
from engine.errors import EngineError, IllegalCommand
from engine.texts.catalogue import Catalogue, Text, text
from engine.turns.seats import PLAYER, offers_to
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen, Stage
from engine.window.widgets.prose import Line, Span, wrap

STEPS = {
    "up": ((0, -1), "up", "kp_8", "k"),
    "down": ((0, 1), "down", "kp_2", "j"),
    "left": ((-1, 0), "left", "kp_4", "h"),
    "right": ((1, 0), "right", "kp_6", "l"),
    "up_left": ((-1, -1), "home", "kp_7", "y"),
    "up_right": ((1, -1), "pageup", "kp_9", "u"),
    "down_left": ((-1, 1), "end", "kp_1", "b"),
    "down_right": ((1, 1), "pagedown", "kp_3", "n"),
}
WINDOW_KEYS = {
    "f5": "save",
    "f9": "load",
    "shortcut+n": "new",
    "f2": "language",
    "f11": "full_screen",
    "escape": "quit",
}
PANEL_WIDTH, LOG_HEIGHT, KEY_WIDTH = 36, 8, 9
LOG_LINES_READ = 10 * LOG_HEIGHT
# The window's own texts are in no pack, and so in no film.
_ENGLISH_AND_RUSSIAN = {
    "move": ("Arrows", "Стрелки"),
    "moves": ("Move", "Идти"),
    "diagonals": ("Move diagonally", "Идти наискось"),
    "save": ("Save", "Сохранить"),
    "load": ("Load", "Загрузить"),
    "new": ("New game", "Новая игра"),
    "language": ("Language", "Язык"),
    "full_screen": ("Full screen", "Весь экран"),
    "quit": ("Quit", "Выйти"),
    "seed": ("Seed {seed}", "Зерно {seed}"),
    "saved": ("Saved to {file}", "Сохранено в {file}"),
    "loaded": ("The save is loaded.", "Сохранение загружено."),
    "no_save": ("Nothing is saved yet.", "Сохранения ещё нет."),
    "failed": ("Error: {cause}", "Ошибка: {cause}"),
    "won": ("You have won", "Победа"),
    "lost": ("You have lost", "Поражение"),
    "over": ("The game is over", "Игра окончена"),
    "again": ("Enter begins a new game", "Enter — новая игра"),
}
WORDS = Catalogue(
    {
        language: {text_id: pair[index] for text_id, pair in _ENGLISH_AND_RUSSIAN.items()}
        for index, language in enumerate(("en", "ru"))
    }
)


class PageScreen(Screen):
    """The only screen of its `stage`. The game's own `keys` come before those that move."""

    def __init__(
        self,
        playthrough: Playthrough,
        folder: GameFolder,
        draw: Callable[[Any], Page],
        move: Callable[[int, int], object] | None,
        keys: Mapping[str, object],
        language: str,
    ) -> None:
        self.playthrough, self.language = playthrough, language
        self._folder, self._page_of, self._keys, self._moves = folder, draw, keys, move is not None
        self._commands = {action: move(*step) for action, (step, *_) in STEPS.items()} if move else {}
        self._commands |= {f"key {key}": command for key, command in keys.items()}
        self._notice: Line = ()
        bindings = {key: action for action, (_, *names) in STEPS.items() for key in names}
        bindings |= {"return": "again", "kp_enter": "again"} | {key: f"key {key}" for key in keys} | WINDOW_KEYS
        self.stage = Stage(THEME, bindings, {})
        self.stage.open(self)

    def word(self, words: Text) -> str:
        return session_of(self.playthrough).rules.catalogue.render(words, self.language)

    def act(self, action: str) -> None:
        self._notice = ()
        try:
            self._act(action)
        except IllegalCommand as refused:
            self._notice = [Span(self.word(refused.reason), THEME.accent)] if refused.reason else ()
        except EngineError as error:
            self.complain(error)

    def complain(self, error: EngineError) -> None:
        self._notice = [Span(self._own_text("failed", cause=str(error)), BAD)]

    def draw(self, canvas: Canvas) -> None:
        session = session_of(self.playthrough)
        page = self._page_of(self.playthrough.view())
        above, footer = canvas.area.split_rows(-1)
        left, right = above.split_columns(-PANEL_WIDTH)
        board, log = left.split_rows(-LOG_HEIGHT)
        draw_map(canvas, board.inset(1), page)
        legend = self._legend()
        panel = canvas.frame(right, [Span(self.word(Text("title")), THEME.accent, bold=True)]).split_rows(1)[1]
        panel, keys = panel.split_rows(panel.height - len(legend))
        draw_panel(canvas, panel, page, self.word)
        canvas.write_lines(keys, legend)
        canvas.rule(log.inset(1), [Span(self._own_text("seed", seed=session.world.seed), THEME.faint)])
        told, fresh = ([line for line in of if line.is_for(PLAYER)] for of in (session.log, session.world.news))
        notice = wrap(self._notice, log.width - 4)[: LOG_HEIGHT - 2] if self._notice else []
        log, notices = log.inset(2).split_rows(1)[1].split_rows(LOG_HEIGHT - 1 - len(notice))
        draw_log(canvas, log, told[-LOG_LINES_READ:], len(fresh), self.word)
        canvas.write_lines(notices, notice)
        hints = [self._hint(key, f"{self._own_text(action)}   ") for key, action in WINDOW_KEYS.items()]
        canvas.fill(footer, THEME.panel)
        canvas.write(footer.inset(2), [span for hint in hints for span in hint])
        if outcome := self.playthrough.outcome:
            self._draw_ending(canvas, board, outcome)

    def _act(self, action: str) -> None:
        if action == "quit":
            self.stage.quit()
        elif action == "language":
            spoken = session_of(self.playthrough).rules.catalogue.languages or [self.language]
            self.language = next((other for other in spoken if other > self.language), spoken[0])
        elif action == "save":
            self.playthrough.save(self._folder.save)
            self._notice = [Span(self._own_text("saved", file=str(self._folder.save)), THEME.accent)]
        elif action == "load":
            if is_saved := self._folder.save.exists():
                self._switch_to(self._folder.load())
            self._notice = [Span(self._own_text("loaded" if is_saved else "no_save"), THEME.accent)]
        elif action == "new" or (action in ("again", "key return") and self.playthrough.outcome):
            self._switch_to(self._folder.new())
        elif action in self._commands:
            self.playthrough.apply(self._commands[action])

    def _switch_to(self, playthrough: Playthrough) -> None:
        left, self.playthrough = self.playthrough, playthrough
        left.close()

    def _legend(self) -> list[Line]:
        """Return a line for each key whose command is on offer, with the offer's label."""
        offers = list(offers_to(session_of(self.playthrough).world, (PLAYER,)))
        lines: list[Line] = []
        if self._moves and offers:
            lines += [self._hint(self._own_text("move"), self._own_text("moves"), KEY_WIDTH)]
            lines += [self._hint("y u b n", self._own_text("diagonals"), KEY_WIDTH)]
        for key, command in self._keys.items():
            if offer := next((offer for offer in offers if offer.command == command), None):
                line = self._hint(key, self.word(offer.label), KEY_WIDTH)
                lines.append([span._replace(colour=THEME.faint) for span in line] if offer.barred else line)
        return lines

    def _draw_ending(self, canvas: Canvas, board: Rect, outcome: str) -> None:
        inside = canvas.frame(board.centred(40, 7), edge=THEME.accent)
        heading = self._own_text(outcome if outcome in ("won", "lost") else "over")
        canvas.write(inside.row(1), [Span(heading, BAD if outcome == "lost" else THEME.accent, bold=True)], "centre")
        canvas.write(inside.row(3), [Span(self._own_text("again"), THEME.dim)], "centre")

    def _hint(self, key: str, label: str, width: int = 0) -> Line:
        name = key.replace("shortcut+", "Ctrl+").replace("escape", "Esc").title()
        return [Span(f"{name} ".ljust(width), THEME.accent), Span(label, THEME.dim)]

    def _own_text(self, text_id: str, **args: str) -> str:
        return WORDS.render(text(text_id, **args), self.language)
