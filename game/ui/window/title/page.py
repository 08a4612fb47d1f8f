"""How the title looks. It needs no rules, so it can be drawn before they are loaded."""

from collections.abc import Sequence

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Span, wrap
from game.ui.window.look import pictures
from game.ui.window.look.gallery import Gallery
from game.ui.window.title.cover import TitleWords

PLATE = "title"
MENU_WIDTH, MOST_NOTE_LINES = 40, 7


def draw_title(canvas: Canvas, gallery: Gallery, words: TitleWords, menu: Menu, rows: Sequence[Row]) -> None:
    theme = canvas.theme
    canvas.picture(canvas.area, pictures.plate, gallery, (PLATE,), 1.0)
    side = canvas.area.split_columns(canvas.area.width * 9 // 20)[0].inset(2)
    name, below = side.split_rows(side.height // 3)
    canvas.picture(name.split_rows(2)[1], pictures.lettering, gallery, words.name.upper())
    place = below.centred(MENU_WIDTH, below.height).split_rows(1)[1].split_rows(len(rows))[0]
    canvas.picture(place.inset(-2, -1), pictures.card, gallery, "plain")
    menu.draw(canvas, place, rows)
    if words.note:
        lines = wrap([Span(words.note, theme.ink)], MENU_WIDTH)
        note = Rect(place.x, place.bottom + 2, place.width, min(len(lines), MOST_NOTE_LINES))
        canvas.fill(note.inset(-1), theme.paper, opacity=170)
        canvas.write_lines(note, lines, "centre")
    foot = canvas.area.row(-1)
    canvas.fill(foot, theme.paper, opacity=190)
    canvas.write(foot, [Span(words.credits, theme.dim)], "centre")
