"""Banners for the great moments. They wait for nothing, and go with the next command or a click."""

from collections.abc import Callable, Sequence

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span, shortened, wrap
from game.client.moments import Moment
from game.ui.window.look import pictures
from game.ui.window.look.heroes import look_of_hero
from game.ui.window.look.palette import BAD, COOL, GOOD, THEME
from game.ui.window.shell import Shell

UNFURLED = "unfurled"
UNFURL_SECONDS = 0.35
MOMENT_ROWS, PICTURE_WIDTH, LEAST_WORDS_WIDTH = 5, 8, 34
INKS = {"fall": BAD, "seal": THEME.accent, "find": COOL, "boon": THEME.accent, "level": GOOD}


def draw_moments(
    shell: Shell, canvas: Canvas, rect: Rect, moments: Sequence[Moment], dismiss: Callable[[], object]
) -> None:
    """Draw the banners at the top of `rect`, each unfurling from its middle."""
    for place, moment in enumerate(moments):
        banner = Rect(rect.x, rect.y + place * MOMENT_ROWS, rect.width, MOMENT_ROWS)
        progress = canvas.clock.progress(UNFURLED, UNFURL_SECONDS * (1 + place))
        canvas.frame(banner.centred(max(6, round(banner.width * progress)), MOMENT_ROWS), edge=INKS[moment.kind])
        if progress == 1:
            _draw_inside(shell, canvas, banner.inset(2, 1), moment)
        canvas.spots.append(Spot(banner, dismiss))


def _draw_inside(shell: Shell, canvas: Canvas, rect: Rect, moment: Moment) -> None:
    icon, rect = rect.split_columns(PICTURE_WIDTH)
    canvas.picture(icon, pictures.icon, shell.gallery, (moment.icon, "spell"))
    for hero in moment.heroes[: max(rect.width - LEAST_WORDS_WIDTH, 0) // PICTURE_WIDTH][:2]:
        rect, face = rect.split_columns(-PICTURE_WIDTH)
        canvas.picture(
            face, pictures.portrait, shell.gallery, look_of_hero(shell, hero), "fallen" if hero.fallen else "well"
        )
    words = rect.inset(1)
    title = shortened([Span(shell.say(moment.title).upper(), INKS[moment.kind], True)], words.width)
    lines = wrap([Span(shell.say(moment.line), THEME.ink)], words.width)
    if len(lines) >= words.height:  # The log has the rest.
        lines[words.height - 2] = shortened([*lines[words.height - 2], Span(" " * words.width, THEME.ink)], words.width)
    canvas.write_lines(words, [title, *lines][: words.height])
