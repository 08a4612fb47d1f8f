"""The lists of a turn on the field: a short top list, and tiles by their names or by direction."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.grid.points import Point, steps_between
from engine.texts.catalogue import Text, text
from game.client.choices import Entry, Submenu, is_flight
from game.client.model import ChoiceView, View
from game.client.named_tiles import ANY_TILE, Previewer, command_at, named_tiles, tiles_for
from game.ui.terminal.surroundings import COMPASS, heading

RARE = ("swap", "throw_torch", "throw", "switch")
OF_A_HAZARD = ("gm.strike", "gm.move", "gm.hold", "gm.rout")
TELLING_SHOVES = {"drowns", "deep", "harm"}
"""The tags of the shoves that a sighted player would see at a glance. They are never hidden in an inner list."""


def takes_any_tile(entry: Entry) -> bool:
    return isinstance(entry, ChoiceView) and ANY_TILE in entry.tags and not entry.barred


def shorten(top: Submenu) -> None:
    """Rearrange a hero's top list, which is heard several times a round: what is seldom wanted goes inside."""
    far, rare, auto = (Submenu(Text(f"terminal.field.menu.{name}")) for name in ("far", "rare", "auto"))
    kept: list[Entry] = []
    for entry in top.entries:
        first = next(_choices(entry))
        if first.command["do"] in RARE or is_flight(entry):
            rare.entries.append(_unwrapped(entry))
        elif first.command["do"] == "auto":
            auto.entries.append(entry)
        elif entry is first and "far" in first.tags:
            if not far.entries:
                kept.append(far)
            far.entries.append(entry)
        else:
            kept += _with_telling_shoves(entry)
    kept = [far.entries[0] if entry is far and len(far.entries) == 1 else entry for entry in kept]
    kept = [entry for entry in kept if not all(one.barred and "far" in one.tags for one in _choices(entry))]
    kept.sort(key=lambda entry: not _is_an_attack(entry))
    top.entries = [*kept, *(menu for menu in (rare, auto) if menu.entries)]


def put_the_hazard_first(top: Submenu) -> None:
    """Put what the acting hazard can do straight after the game master's first row, which goes by the book."""
    first, *rest = top.entries
    top.entries = [first, *sorted(rest, key=lambda entry: next(_choices(entry)).command["do"] not in OF_A_HAZARD)]


def tile_menu(view: View, choice: ChoiceView, preview: Previewer) -> Submenu:
    """Return the tiles of a choice that takes any: the named ones, and then all of them by direction."""
    assert view.map
    start, by_direction = view.map.party, Submenu(Text("terminal.field.menu.direction"))

    def row(tile: Point, label: Text) -> ChoiceView:
        return replace(choice, command=command_at(choice, tile), label=label, detail=None, fields=[], tags=())

    tiles = sorted(tiles_for(view, choice), key=lambda tile: (steps_between(start, tile), _squared(start, tile)))
    for point in COMPASS:
        name = Text(f"heading.{point}")
        if rows := [row(tile, offset(start, tile)) for tile in tiles if heading(start, tile) == name]:
            by_direction.entries.append(Submenu(name, [*rows]))
    named = [
        row(tile, text("terminal.field.named", names=names, where=offset(start, tile)))
        for tile, names in named_tiles(view, choice, preview)
    ]
    return Submenu(choice.menu[-1] if choice.menu else choice.label, [*named, by_direction])


def offset(start: Point, end: Point) -> Text:
    """Word exactly where one tile is from another: "2 steps north-east", or "3 north and 1 east"."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    if not across or not down or across == down:
        return text("terminal.bearing", n=max(across, down), heading=heading(start, end))
    legs = sorted([(down, heading(start, (x, end[1]))), (across, heading(start, (end[0], y)))], key=lambda leg: -leg[0])
    return text("terminal.field.offset", n=legs[0][0], heading=legs[0][1], m=legs[1][0], aside=legs[1][1])


def _squared(start: Point, end: Point) -> int:
    return (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2


def _choices(entry: Entry) -> Iterator[ChoiceView]:
    if isinstance(entry, ChoiceView):
        yield entry
    else:
        for inner in entry.entries:
            yield from _choices(inner)


def _is_an_attack(entry: Entry) -> bool:
    return any(one.command["do"] in ("strike", "shoot") and "far" not in one.tags for one in _choices(entry))


def _unwrapped(entry: Entry) -> Entry:
    """Return a list's only row under the list's name, or else the list."""
    if isinstance(entry, Submenu) and len(entry.entries) == 1 and isinstance(only := entry.entries[0], ChoiceView):
        return _out_of(entry, only)
    return entry


def _out_of(menu: Submenu, choice: ChoiceView) -> ChoiceView:
    return replace(choice, label=text("terminal.field.within", menu=menu.label, label=choice.label))


def _with_telling_shoves(entry: Entry) -> list[Entry]:
    if isinstance(entry, ChoiceView):
        return [entry]
    telling = [one for one in entry.entries if isinstance(one, ChoiceView) and TELLING_SHOVES.intersection(one.tags)]
    rest = Submenu(entry.label, [one for one in entry.entries if one not in telling])
    return [*(_out_of(entry, one) for one in telling), *([_unwrapped(rest)] if rest.entries else [])]
