"""Lays out each drawing of a hold's rooms between two bare ones, to find its mistakes before any seed deals it."""

from engine.packs.content import Content
from engine.texts.messages import tr
from game.rules.castle.content import Adventure, Mark, WrittenRoom
from game.rules.castle.generation.drawings import Square
from game.rules.castle.generation.layout import layout_mistakes
from game.rules.core.units import Mistakes
from game.rules.land.content import Tile
from game.rules.wild.holds.building import placed_room
from game.rules.wild.holds.content import BACK, ONWARD, Master, RoomOfAHold, SetPiece, Theme, ThemeRoom

TRIAL = "trial hold"


def set_piece_mistakes(content: Content, name: str) -> Mistakes:
    piece = content[SetPiece][name]
    themes = [theme for key, theme in content[Theme].items() if piece.suits(key, theme)]
    for theme in themes:
        yield from _mistakes(content, theme, piece, (BACK, ONWARD) if piece.lies == "on_the_way" else (BACK,))


def theme_room_mistakes(content: Content, name: str) -> Mistakes:
    room = content[ThemeRoom][name]
    marks = () if room.role in ("gate", "plain") else (BACK,)
    yield from _mistakes(content, content[Theme][room.theme], room, marks, is_gate=room.role == "gate")


def master_mistakes(content: Content, name: str) -> Mistakes:
    master = content[Master][name]
    for key, room in (("hall", master.hall), ("wish", master.wish)):
        found = _mistakes(content, content[Theme][master.theme], room, (BACK,))
        yield from (((key, *path), message) for path, message in found)


def _mistakes(
    content: Content, theme: Theme, room: RoomOfAHold, door_marks: tuple[str, ...], *, is_gate: bool = False
) -> Mistakes:
    allowed = tr(" or ").join(f'"{mark}"' for mark in door_marks)
    for character, meaning in (theme.legend | room.legend).items():
        tile = content[Tile].get(Square(meaning, ()).tile or "")
        if tile and tile.size[0] != tile.size[1]:
            yield ("legend", character), tr("the seed turns a hold's rooms, so a landmark in one must be square")
            return
        if isinstance(meaning, Mark) and meaning.door and meaning.door not in door_marks:
            advice = tr("a door of this room is {}", allowed) if allowed else tr("the seed places this room's doors")
            yield ("legend", character), advice
            return
    placed = placed_room(room, theme, BACK, {"at": (1, 0), "doors": {ONWARD: "door"}, "bands": room.bands})
    rooms = {
        BACK: WrittenRoom(name="", text="", at=(0, 0), doors={TRIAL: "door"}),
        TRIAL: placed,
        ONWARD: WrittenRoom(name="", text="", at=(2, 0)),
    }
    trial = Adventure("", "", (0, 0), 0, "", TRIAL if is_gate else BACK, rooms, legend=theme.legend)
    for path, message in layout_mistakes(content.with_entries([(TRIAL, trial)]), TRIAL):
        yield path[2:], message
