"""Heroes' risks on the field in words, and what a choice would change in them."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.grid.points import Point
from game.client.field_queries import (
    Threat,
    field_of,
    marked_tiles,
    names_of,
    threats_after,
    threats_now,
)
from game.client.model import PreviewView, RiskView, View
from game.client.prose import percent
from game.ui.terminal.line_io import LineIO

LEAST_LOSS_TOLD = 0.5
"""A change in a mean loss of fewer RP than this is not worth a listener's time."""


def chance_of(io: LineIO, risk: RiskView) -> str:
    if risk.chance is None:
        return io.word("field.unknown")
    is_a_bound = risk.is_at_least and 0.01 <= risk.chance < 1
    return io.word("field.at_least", percent=percent(risk.chance)) if is_a_bound else percent(risk.chance)


def threat_line(io: LineIO, threat: Threat) -> str:
    """Word all that a hero faces."""
    blows, risk = threat
    parts = [io.word("field.blows", n=blows), io.word("field.risk", risk=chance_of(io, risk))]
    parts += [io.word("field.loss", rp=round(risk.loss, 1))] if risk.loss else []
    return ", ".join([*parts, *[io.word("field.may_hide")] * risk.is_at_least])


def price_of_the_way(io: LineIO, view: View, preview: PreviewView) -> Iterator[str]:
    """Word the free blows and the fire on the way, and a marked tile at its end."""
    field, names = field_of(view), names_of(view)
    if preview.free_blows:
        who = [names[hazard] for hazard in preview.free_blows]
        yield io.word("field.free_blows", n=len(who), who=who)
    burning: set[Point] = {tile for one in field.surfaces if one.id == "fire" for tile in one.tiles} if field else set()
    if burning.intersection(preview.way):
        yield io.word("field.through_fire")
    if preview.way and preview.way[-1] in marked_tiles(preview.intents):
        yield io.word("field.ends_marked")


def changes(io: LineIO, view: View, preview: PreviewView, *, briefly: bool = False) -> Iterator[str]:
    """Word how each hero's lot would change, the acting hero's first.

    `briefly` keeps to the chances to fall, and to more blows at the acting hero.
    """
    field, now, names = field_of(view), threats_now(view), names_of(view)
    acting = field.acting if field else None
    for hero, threat in sorted(threats_after(preview).items(), key=lambda pair: pair[0] != acting):
        if old := now.get(hero):
            only_falls = briefly and not (hero == acting and threat.blows > old.blows)
            if parts := list(_differences(io, old, threat, only_falls)):
                yield io.word("field.of", who=names[hero], what=", ".join(parts))


def _differences(io: LineIO, old: Threat, new: Threat, only_falls: bool) -> Iterator[str]:
    if old.blows != new.blows and not only_falls:
        yield io.word("field.instead", new=io.word("field.blows", n=new.blows), old=old.blows)
    was, will_be = (chance_of(io, replace(one.risk, is_at_least=False)) for one in (old, new))
    # That an unknown risk comes or goes with a closed card's blows says nothing new.
    if was != will_be and (old.risk.chance or new.risk.chance or old.blows == new.blows):
        yield io.word("field.instead", new=io.word("field.risk", risk=chance_of(io, new.risk)), old=was)
    elif old.blows == new.blows and not only_falls and _loss_differs(old.risk, new.risk):
        loss = io.word("field.loss", rp=round(new.risk.loss or 0, 1))
        yield io.word("field.instead", new=loss, old=round(old.risk.loss or 0, 1))


def _loss_differs(old: RiskView, new: RiskView) -> bool:
    return old.loss is not None and new.loss is not None and abs(new.loss - old.loss) >= LEAST_LOSS_TOLD
