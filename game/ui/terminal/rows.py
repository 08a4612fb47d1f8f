"""A choice as one line of a list, and in full."""

from collections.abc import Container, Iterator

from game.client.choices import Entry, Submenu, is_barred
from game.client.model import ChoiceView, OddsView, View
from game.client.prose import percent
from game.ui.terminal.surroundings import bearing
from game.ui.terminal.telling import need_of
from game.ui.terminal.voice import Voice, sentences


def row(voice: Voice, view: View, entry: Entry, heard: Container[str] = ()) -> str:
    """What decides comes first, as a listener may skip the rest. Notes that are among `heard` are left out."""
    if isinstance(entry, Submenu):
        kind = voice.own("row.list_barred" if is_barred(entry) else "row.list", n=len(entry.entries))
        return sentences(f"{voice.say(entry.label)}, {kind}", _scores(voice, view, entry))
    label = voice.say(entry.label)
    if entry.barred:
        return sentences(label, voice.own("row.barred", why=voice.say(entry.barred)))
    if entry.command["do"] == "walk" and view.map:
        label += ", " + bearing(voice, view.map, (entry.command["x"], entry.command["y"]))
    chance = voice.own("row.chance", percent=percent(entry.odds.chance)) if entry.odds else None
    note = voice.say(entry.detail) if entry.detail else None
    return sentences(label, chance, None if note is None or note in heard else note)


def in_full(voice: Voice, view: View, entry: Entry) -> Iterator[str]:
    yield row(voice, view, entry)
    if isinstance(entry, ChoiceView):
        if entry.barred and entry.detail:
            yield sentences(voice.say(entry.detail))
        if entry.odds:
            yield _odds(voice, entry.odds)
        if entry.warning:
            yield sentences(voice.say(entry.warning))


def _odds(voice: Voice, odds: OddsView) -> str:
    reasons = [voice.own("odds.modifier", reason=one.reason, amount=one.amount) for one in odds.modifiers]
    return sentences(
        voice.own("odds", ways=odds.ways, out_of=odds.out_of),
        need_of(voice, odds.need, odds.on),
        voice.own("odds.attempts", n=odds.attempts) if odds.attempts > 1 else None,
        voice.own("odds.base", need=odds.base_need) if reasons and odds.base_need is not None else None,
        *reasons,
    )


def _scores(voice: Voice, view: View, menu: Submenu) -> str | None:
    """Of the candidate whom this list would enlist."""
    for candidate in view.candidates:
        if candidate.name == menu.label:
            return ", ".join(f"{voice.phrase(quality.name)} {quality.score}" for quality in candidate.qualities)
    return None
