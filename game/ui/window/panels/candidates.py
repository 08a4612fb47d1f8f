"""The people rolled for a new party, with the dice behind each quality."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.texts.catalogue import Text
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Span
from game.client.model import CandidateView
from game.rules.heroes.content import HeroClass
from game.ui.window.look.dice import small_dice, tumbling
from game.ui.window.look.palette import COOL, THEME
from game.ui.window.panels.hero_facts import modifier
from game.ui.window.panels.traits import trait_line
from game.ui.window.shell import Shell

KEPT_DIE = (205, 200, 195)
BLOCK_HEIGHT = 3
DEALT = "dealt"
FALL_SECONDS, STAGGER_SECONDS = 0.6, 0.18


def rows_for(candidates: Sequence[CandidateView]) -> int:
    return 1 + BLOCK_HEIGHT * len(candidates)


def draw_candidates(
    shell: Shell,
    canvas: Canvas,
    rect: Rect,
    candidates: Sequence[CandidateView],
    marked: CandidateView | None,
    clicked: Callable[[CandidateView], object],
) -> None:
    if not candidates:
        return
    classes = shell.rules_in_play.content[HeroClass]
    heading, rect = rect.inset(1).split_rows(1)
    width = (rect.width - 2) // max(1, len(candidates[0].qualities))
    for column, quality in enumerate(candidates[0].qualities):
        area = Rect(rect.x + 2 + column * width, heading.y, width, 1)
        canvas.write(area, [Span(shell.say(quality.name), THEME.accent)])
    height = BLOCK_HEIGHT + (rect.height // len(candidates) > BLOCK_HEIGHT)
    for index, candidate in enumerate(candidates[: rect.height // height]):
        block = Rect(rect.x, rect.y + index * height, rect.width, BLOCK_HEIGHT)
        ground = THEME.paper if height == BLOCK_HEIGHT and index % 2 else THEME.panel
        canvas.fill(block, THEME.selected if candidate is marked or canvas.is_pointed_at(block) else ground)
        progress = canvas.clock.progress(DEALT, FALL_SECONDS + index * STAGGER_SECONDS)
        fits = ", ".join(
            shell.phrase(Text(classes[name].name)) if name in classes else name
            for name in candidate.classes
            if progress == 1
        )
        name = Span(shell.say(candidate.name), THEME.bright, True)
        mark = Span("▶ " if candidate is marked else "  ", THEME.accent)
        quirk = [Span(f" · {shell.say(candidate.quirk.name)}", COOL)] if candidate.quirk else []
        canvas.write(block, [mark, name, *quirk, Span(f"  {fits}", THEME.dim)])
        if candidate.quirk and canvas.is_pointed_at(block):
            canvas.tip = [trait_line(shell, candidate.quirk)]
        for column, (quality, faces) in enumerate(zip(candidate.qualities, candidate.dice, strict=False)):
            shown = [tumbling(6, face, progress, at + column) for at, face in enumerate(sorted(faces, reverse=True))]
            dice = [small_dice((6,), (face,), KEPT_DIE) for face in shown]
            if progress == 1:
                dice[-1] = Span(f"({shown[-1]})", THEME.faint)
            score = [Span(f"{quality.score} ", THEME.ink, True), modifier(shell, quality)] if progress == 1 else []
            canvas.write_lines(Rect(block.x + 2 + column * width, block.y + 1, width, 2), [score, dice])
        canvas.spots.append(Spot(block, partial(clicked, candidate)))
