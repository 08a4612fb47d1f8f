"""The people rolled for a new party, with the dice behind each quality."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.texts import Text
from engine.window.canvas import Canvas, Spot
from engine.window.geometry import Rect
from engine.window.prose import Span
from game.content.heroes import HeroClass
from game.ui.look.dice import small_dice
from game.ui.look.palette import BAD, GOOD, THEME
from game.ui.shell import Shell
from game.view.model import CandidateView, QualityView

KEPT_DIE, DROPPED_DIE = (205, 200, 195), (85, 82, 90)
BLOCK_HEIGHT = 3


def modifier(shell: Shell, quality: QualityView) -> Span:
    text = shell.word("signed", n=quality.modifier) if quality.modifier else ""
    return Span(text, GOOD if quality.modifier > 0 else BAD)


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
        place = Rect(rect.x + 2 + column * width, heading.y, width, 1)
        canvas.write(place, [Span(shell.say(quality.name), THEME.accent)])
    height = BLOCK_HEIGHT + (rect.height // len(candidates) > BLOCK_HEIGHT)
    for index, candidate in enumerate(candidates[: rect.height // height]):
        block = Rect(rect.x, rect.y + index * height, rect.width, BLOCK_HEIGHT)
        ground = THEME.paper if height == BLOCK_HEIGHT and index % 2 else THEME.panel
        canvas.fill(block, THEME.selected if candidate is marked or canvas.is_pointed_at(block) else ground)
        fits = ", ".join(shell.phrase(Text(classes[name].name)) for name in candidate.classes)
        name = Span(shell.say(candidate.name), THEME.bright, True)
        canvas.write(
            block, [Span("▶ " if candidate is marked else "  ", THEME.accent), name, Span(f"  {fits}", THEME.dim)]
        )
        for column, (quality, faces) in enumerate(zip(candidate.qualities, candidate.dice, strict=False)):
            kept = sorted(faces, reverse=True)
            dice = [small_dice((6,), (face,), KEPT_DIE if at < 3 else DROPPED_DIE) for at, face in enumerate(kept)]
            score = [Span(f"{quality.score} ", THEME.ink, True), modifier(shell, quality)]
            canvas.write_lines(Rect(block.x + 2 + column * width, block.y + 1, width, 2), [score, dice])
        canvas.spots.append(Spot(block, partial(clicked, candidate)))
