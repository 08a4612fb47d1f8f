"""Stamps for one moment of a timeline."""

import math
from collections.abc import Iterator

from engine.grid.points import Point
from engine.window.drawing.layers import Stamp
from game.ui.window.field import paints
from game.ui.window.field.intents import heading
from game.ui.window.field.magic import MAGIC
from game.ui.window.field.scene import Figure
from game.ui.window.field.timeline import Act, Place, Timeline, along
from game.ui.window.field.tokens import Stamper

FLASH = 0.25
"""The share of a hurt for which the fighter is lit up."""


def figures_in_motion(timeline: Timeline, now: float) -> Iterator[tuple[Figure, Place, paints.Mood, float]]:
    """Yield each fighter as they are at this moment, with their place, mood and opacity."""
    after = timeline.after.figures if timeline.after else {}
    for who, figure in timeline.cast.items():
        x, y = timeline.place_of(who, now)
        hurt, fall = timeline.has_begun("hurt", who, now), timeline.has_begun("fall", who, now)
        gone = min(1, fall.share(now)) if fall else 0
        if hurt and hurt.share(now) < 2 * FLASH:
            x += 0.07 * math.sin(hurt.share(now) * 40)
        is_lit = hurt is not None and hurt.share(now) < FLASH
        if gone < 1:
            shown = after.get(who, figure) if hurt or now >= timeline.fighting_ends else figure
            yield shown, (x, y + 0.3 * gone**2), "struck" if is_lit else "well", 1 - gone


def not_yet_laid(timeline: Timeline, now: float) -> list[Point]:
    return [tile for act in timeline.acts if act.kind == "flare" and now < act.start for tile in act.path]


def effects(stamper: Stamper, timeline: Timeline, now: float) -> Iterator[Stamp]:
    """Yield the shots in the air, the sparks, and the figures that float up."""
    for act in timeline.acts:
        if 0 <= (share := act.share(now)) < 1:
            yield from _effect(stamper, timeline, act, share)


def _effect(stamper: Stamper, timeline: Timeline, act: Act, share: float) -> Iterator[Stamp]:
    inks, side, word = stamper.inks, stamper.side, stamper.shell.word
    if act.kind == "shot":
        ink, arc = inks.foe if timeline.cast[act.who].side == "hazard" else inks.chosen, math.dist(*act.path) * 0.3
        for lag in (0.18, 0.12, 0.06, 0):
            flown = max(0, share - lag)
            at = stamper.pixel(along(act.path, flown), 0, -arc * flown * (1 - flown))
            if lag:
                yield Stamp(paints.dot, (ink, inks.rim, side // 8 + 2), *at, 1 - 4 * lag)
            else:
                yield Stamp(paints.arrowhead, (heading(*act.path), ink, inks.rim, side * 7 // 16), *at)
    elif act.kind in MAGIC:
        yield from MAGIC[act.kind](
            stamper, act, share, inks.foe if timeline.cast[act.who].side == "hazard" else inks.friend
        )
    elif act.kind == "flare":
        for tile in act.path:
            yield Stamp(paints.burst, (inks.chosen, inks.foe, side), *stamper.pixel(tile), 1 - share)
    elif act.kind in ("hurt", "miss"):
        is_hurt, rise = act.kind == "hurt", -0.25 - 0.6 * (1 - (1 - share) ** 2)
        if is_hurt and share < FLASH:
            spark = inks.chosen, inks.foe, side * 3 // 4
            yield Stamp(paints.burst, spark, *stamper.pixel(act.path[0]), 1 - 2 * share)
        words = word("signed", n=-act.amount) if is_hurt else word("field.miss")
        ink = inks.light if not is_hurt else inks.chosen if timeline.cast[act.who].side == "hazard" else inks.foe
        subject = words, ink, inks.rim, max(13, side // (2 if is_hurt else 3))
        yield Stamp(paints.figure, subject, *stamper.pixel(act.path[0], 0, rise), min(1, 4 * (1 - share)))
