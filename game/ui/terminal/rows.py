"""A choice as one line of a list, and in full."""

from collections.abc import Container, Iterator

from engine.texts.catalogue import text
from game.client.choices import Entry, Submenu, is_barred, is_spent
from game.client.field_queries import field_of
from game.client.frequent import BEGIN
from game.client.model import ChoiceView, OddsView, View
from game.client.named_tiles import Previewer
from game.client.prose import percent
from game.ui.terminal import field_rows
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.log import need_of
from game.ui.terminal.surroundings import bearing


def row(io: LineIO, view: View, entry: Entry, heard: Container[str] = (), preview: Previewer | None = None) -> str:
    """Word a row, with what decides first, as a listener may skip the rest. Notes among `heard` are left out."""
    if isinstance(entry, Submenu):
        kind = io.word("row.list_barred" if is_barred(entry) else "row.list", n=len(entry.entries))
        return sentences(f"{io.say(entry.label)}, {kind}", _scores(io, view, entry))
    label = io.say(entry.label)
    if entry.barred:
        return sentences(label, io.word("row.barred", why=io.say(entry.barred)))
    if entry.command["do"] == "walk" and view.map:
        label += ", " + bearing(io, view.map, (entry.command["x"], entry.command["y"]))
    if is_spent(entry):
        label += ", " + io.word("row.asked" if "asked" in entry.tags else "row.visited")
    chance = io.word("row.chance", percent=percent(entry.odds.chance)) if entry.odds else None
    note = io.say(entry.detail) if entry.detail else None
    note = None if note is None or note in heard else note
    if preview and field_of(view) and entry != BEGIN:
        return field_rows.row(io, view, entry, preview(entry.command), chance, note)
    return sentences(label, chance, note)


def in_full(io: LineIO, view: View, entry: Entry, preview: Previewer | None = None) -> Iterator[str]:
    yield row(io, view, entry, preview=preview)
    if isinstance(entry, ChoiceView):
        if entry.barred and entry.detail:
            yield sentences(io.say(entry.detail))
        if entry.odds:
            yield _odds(io, entry.odds)
        if entry.warning:
            yield sentences(io.say(entry.warning))
        if preview and field_of(view) and entry != BEGIN and (shown := preview(entry.command)):
            yield from field_rows.in_full(io, view, entry, shown)


def _odds(io: LineIO, odds: OddsView) -> str:
    reasons = [
        io.word("odds.modifier", reason=one.reason, amount=one.amount) if one.amount else io.say(one.reason)
        for one in odds.modifiers
    ]
    return sentences(
        io.word("odds", ways=odds.ways, out_of=odds.out_of),
        need_of(io, odds.need, odds.on),
        io.word("odds.attempts", n=odds.attempts) if odds.attempts > 1 else None,
        io.word("odds.base", need=odds.base_need) if reasons and odds.base_need is not None else None,
        *reasons,
        io.phrase(text("odds.resisted", n=odds.resisted_at)) if odds.resisted_at is not None else None,
    )


def _scores(io: LineIO, view: View, menu: Submenu) -> str | None:
    """Word the qualities of the candidate whom this submenu would enlist."""
    for candidate in view.candidates:
        if candidate.name == menu.label:
            scores = ", ".join(f"{io.phrase(quality.name)} {quality.score}" for quality in candidate.qualities)
            return sentences(scores, io.say(candidate.quirk.name)) if candidate.quirk else scores
    return None
