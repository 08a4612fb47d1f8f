"""A choice on the field as a row: its target's state, the price of the way there, and what it does to the risks."""

from collections.abc import Iterator

from game.client.field_queries import field_of, hazards_on_field, names_of, places_of, surfaces_at
from game.client.model import ChoiceView, PreviewView, View
from game.client.named_tiles import ANY_TILE
from game.ui.terminal.field_menu import offset
from game.ui.terminal.field_risks import changes, price_of_the_way
from game.ui.terminal.line_io import LineIO, sentences
from game.ui.terminal.surroundings import state_of

ATTACKS = ("strike", "shoot")
DONE_FOR_THE_NOTE = ("shove", "topple")
"""The commands whose note says what comes of them, and differs from row to row."""
DONE_FOR_THE_RISK = ("move", "guard", "swap", "shut")
"""The commands that are given for what they do to the risks, so that it is worth saying when they do nothing."""


def row(
    io: LineIO, view: View, choice: ChoiceView, preview: PreviewView | None, chance: str | None, note: str | None
) -> str:
    """Word a choice. Of an attack, which is in every top list, the changes are told briefly."""
    field, do, label = field_of(view), choice.command["do"], io.say(choice.label)
    assert field
    if ANY_TILE in choice.tags:
        return sentences(
            label if do == "throw_torch" else f"{label}, {io.word('field.steps', n=field.steps_left)}", note
        )
    target = next((one for one in hazards_on_field(view) if one.id == choice.command.get("target")), None)
    label = ", ".join([label, *(state_of(io, target) if target and do in ATTACKS else ())])
    if preview is None:
        return sentences(label, chance, note)
    told = list(changes(io, view, preview, briefly=do in ATTACKS))
    told = told or [io.word("field.no_change")] * (do in DONE_FOR_THE_RISK)
    covered = _covered(io, view, choice, preview)
    before, after = (note, None) if do in DONE_FOR_THE_NOTE else (None, note)
    return sentences(label, chance, before, *price_of_the_way(io, view, preview), *covered, *told, after)


def shares_its_note(choice: ChoiceView) -> bool:
    """Return whether a row's note, such as the weapon's, need not be said again."""
    return choice.command["do"] not in DONE_FOR_THE_NOTE and "far" not in choice.tags


def in_full(io: LineIO, view: View, choice: ChoiceView, preview: PreviewView) -> Iterator[str]:
    """Word what a row leaves out: the walk before the deed, and all that an attack changes."""
    if ANY_TILE in choice.tags or view.map is None:
        return
    if preview.way and choice.command["do"] != "move":
        yield sentences(io.word("field.walks", where=offset(view.map.party, preview.way[-1])))
    if choice.command["do"] in ATTACKS and (told := list(changes(io, view, preview))):
        yield sentences(*told)


def _covered(io: LineIO, view: View, choice: ChoiceView, preview: PreviewView) -> Iterator[str]:
    """Word whom a spell's shape takes in, if it is more than its target, or the ground that the torch falls on."""
    field = field_of(view)
    if field and choice.command["do"] == "throw_torch":
        there = [surface.name for tile in preview.tiles for surface in surfaces_at(field, tile)]
        yield from [io.word("field.there", surfaces=there)] if there else ()
    names, hazards = names_of(view), {one.id for one in hazards_on_field(view)}
    within = [one for one, at in places_of(view).items() if at in preview.tiles and one in hazards]
    if choice.command["do"] == "cast" and within and within != [choice.command.get("target")]:
        yield io.word("field.catches", who=[names[one] for one in within])
