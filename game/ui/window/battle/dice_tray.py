"""The dice of the last command, large, and falling."""

from collections.abc import Sequence

from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, wrap
from game.ui.window.battle.odds import result, working
from game.ui.window.look.dice import SMALL_DICE, large_die, tumbling
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell

ROLLED = "rolled"
FALL_SECONDS = 0.5
TRAY_HEIGHT, ROLL_WIDTH, MOST_DICE = 3, 36, 4
TURNS = 14
"""How many angles a falling die is drawn at."""


def rolls_to_show(news: Sequence[News], *, any_roll: bool) -> list[News]:
    """Return the checks among these lines; or if there are none, with `any_roll`, the rolls for amounts."""
    checks = [line for line in news if line.roll and line.roll.success is not None]
    return checks or [line for line in news if line.roll and any_roll]


def draw_dice_tray(shell: Shell, canvas: Canvas, rect: Rect, rolls: Sequence[News], *, are_new: bool = True) -> None:
    """Draw the first roll, which is the player's own, and as many of the last as have room."""
    canvas.fill(rect, THEME.paper)
    progress = canvas.clock.progress(ROLLED, FALL_SECONDS) if are_new else 1
    for slots in range(min(len(rolls), max(1, rect.width // ROLL_WIDTH)), 0, -1):
        shown, width = [rolls[0], *rolls[len(rolls) - slots + 1 :]], rect.width // slots - 2
        texts = [_words(shell, line, width - len(_dice(line)) * _die_width(line) - 1) for line in shown]
        if slots == 1 or all(len(text) <= rect.height for text in texts):
            for index, (line, text) in enumerate(zip(shown, texts, strict=True)):
                area = Rect(rect.x + 1 + index * (width + 2), rect.y, width, rect.height)
                _draw_roll(canvas, area, line, text, progress)
            return


def _dice(line: News) -> list[tuple[int, int]]:
    pairs = zip(line.roll.sides, line.roll.faces, strict=False) if line.roll else ()
    return [die for die in pairs if die in SMALL_DICE][:MOST_DICE]


def _die_width(line: News) -> int:
    return 5 if len(_dice(line)) <= 2 else 3


def _words(shell: Shell, line: News, width: int) -> list[Line]:
    outcome = working(line.roll) + result(shell, line.text, line.roll) if line.roll else []
    told = wrap([Span(shell.say(line.text), THEME.ink)], width)
    return told + ([outcome] if length(outcome) <= width else wrap(outcome, width))


def _draw_roll(canvas: Canvas, rect: Rect, line: News, text: list[Line], progress: float) -> None:
    left = 1 - int(progress * TURNS) / TURNS
    for index, (sides, face) in enumerate(_dice(line)):
        area, rect = rect.split_columns(_die_width(line))
        angle = round(left**2 * 300) * (1 if index % 2 else -1) % 90
        hop = -round(abs((left * 2.5 + 0.5) % 1 * 2 - 1) * left * canvas.metrics.cell_height * 0.5)
        canvas.picture(area, large_die, sides, tumbling(sides, face, progress, index), angle, shift=(0, hop))
    canvas.write_lines(rect.split_columns(1)[1], text if progress == 1 else text[:-1])
