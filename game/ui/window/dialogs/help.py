"""The keys, and how to read the screen."""

from engine.window.drawing.canvas import Canvas
from engine.window.widgets.prose import Line, Span, wrap
from engine.window.widgets.scroll import Scroll
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.look.dice import small_dice
from game.ui.window.look.icons import CROWN, INTENTS, SHIELD, SKULL, TICK
from game.ui.window.shell import Shell

WIDTH, KEY_WIDTH = 116, 31
TOPICS = {
    "choose": (),
    "back": (),
    "log": ("page_down",),
    "step": ("left", "down", "up", "right", "up_left", "up_right", "down_left", "down_right"),
    "switch": (),
    "click": (),
    "field": (),
    "field_click": (),
}
"""The topics that have fixed keys, each with the actions whose keys are listed after those."""
ACTIONS = (
    ("explore",),
    ("travel",),
    ("look",),
    ("next_hero", "take_back", "torch"),
    ("end_turn", "auto_round", "auto"),
    ("sheet", "things", "spells", "traits"),
    ("journal", "bestiary"),
    ("whole_map", "zoom_in", "zoom_out"),
    ("gm_screen", "chat", "seats", "point"),
    ("help", "language", "rules"),
    ("next_look", "music"),
    ("restart", "settings", "full_screen"),
)


class Help(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scroll = Scroll()

    def act(self, action: str) -> None:
        self._scroll.act(action)
        if action in ("back", "confirm"):
            self.close()

    def draw(self, canvas: Canvas) -> None:
        word, key, theme = self.shell.word, self.shell.key, canvas.theme
        topics = [
            (word(f"help.{topic}.keys", keys="".join(map(key, actions))), word(f"help.{topic}"))
            for topic, actions in TOPICS.items()
        ]
        topics += [
            (", ".join(map(key, actions)), " · ".join(word(f"action.{action}") for action in actions))
            for actions in ACTIONS
        ]
        lines: list[Line] = []
        for keys, meaning in topics:
            lines += wrap(
                [Span(f"{keys} ".ljust(KEY_WIDTH), theme.accent), Span(meaning, theme.ink)], WIDTH - 2, KEY_WIDTH
            )
        signs = ", ".join(f"{sign}\N{NO-BREAK SPACE}{word(f'intent.{kind}')}" for kind, sign in INTENTS.items())
        for paragraph in (
            [small_dice((3, 6), (2, 5)), Span(" " + word("help.dice"), theme.ink)],
            [Span(word("help.terms", crown=CROWN), theme.ink)],
            [Span(word("help.field_signs", signs=signs, skull=SKULL, shield=SHIELD, tick=TICK), theme.ink)],
            [Span(word("help.saving"), theme.ink)],
        ):
            lines += [(), *wrap(paragraph, WIDTH - 2)]
        self._scroll.draw(canvas, self.box(canvas, word("help"), WIDTH, len(lines)), lines)
