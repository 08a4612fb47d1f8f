"""The book on the game master's screen: what would come of each choice, and the castle's notes and twists."""

from collections.abc import Iterator

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, wrap
from engine.window.widgets.scroll import Scroll
from game.client.model import BranchView, PageView
from game.client.prose import line_of
from game.ui.window.dialogs.boxes import Dialog
from game.ui.window.look.palette import COOL, NEWS, THEME
from game.ui.window.shell import Shell

WIDTH, HEIGHT = 100, 32
INDENT = Span("  ", THEME.ink)
BRIEF_LINES = 2
"""What the panel shows of each paragraph of the story, so that all the choices are in sight."""


def branch_lines(shell: Shell, branch: BranchView, width: int, *, is_brief: bool) -> Iterator[Line]:
    yield from wrap([Span(f"▶ {shell.say(branch.label)}", COOL, True)], width, hang=2)
    for outcome in branch.outcomes:
        spans = [Span(shell.say(outcome.case), THEME.accent)] if outcome.case else []
        spans += [Span(shell.say(line_of(line)), NEWS.get(line.kind, THEME.dim)) for line in outcome.lines]
        spans += [Span(shell.word("page.then", question=outcome.then), THEME.faint)] if outcome.then else []
        for span in spans or [Span(shell.word("page.nothing"), THEME.faint)]:
            lines = wrap([span], width - 4)
            if is_brief and len(lines) > BRIEF_LINES:
                lines[BRIEF_LINES - 1 :] = [[*lines[BRIEF_LINES - 1], Span(" …", THEME.faint)]]
            yield from ([INDENT, *line] for line in lines)


def draw_branches(shell: Shell, canvas: Canvas, rect: Rect, page: PageView, scroll: Scroll) -> None:
    canvas.fill(rect, THEME.panel)
    canvas.rule(rect.row(0), [Span(shell.word("page.panel"), NEWS["note"])])
    body = rect.split_rows(1)[1].inset(1)
    for is_brief in (False, True):
        lines = [line for one in page.branches for line in branch_lines(shell, one, body.width - 1, is_brief=is_brief)]
        if len(lines) <= body.height:
            break
    scroll.draw(canvas, body, lines)


class Page(Dialog):
    """All of the page, in full."""

    def __init__(self, shell: Shell, page: PageView) -> None:
        super().__init__(shell)
        self._page, self._scroll = page, Scroll()

    def act(self, action: str) -> None:
        super().act(action)
        self._scroll.act(action)

    def draw(self, canvas: Canvas) -> None:
        shell, page = self.shell, self._page
        body = self.box(canvas, shell.word("page"), WIDTH, HEIGHT)
        lines = [
            line for one in page.branches for line in (*branch_lines(shell, one, body.width - 2, is_brief=False), ())
        ]
        for title, paragraphs in (("page.twists", page.twists), ("page.notes", page.notes)):
            lines += [[Span(shell.word(title), THEME.accent, True)]] * bool(paragraphs)
            for paragraph in paragraphs:
                lines += [*wrap([Span(shell.say(paragraph), THEME.ink)], body.width - 2), ()]
        self._scroll.draw(canvas, body, lines or wrap([Span(shell.word("page.empty"), THEME.dim)], body.width))
