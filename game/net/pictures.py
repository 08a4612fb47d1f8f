"""The pictures of a host's mods: which to send with a view, and how a guest takes them in."""

import base64
import re
import struct
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from engine.packs.content import Content
from engine.packs.files.pictures import EMBEDDED, LONGEST_SIDE
from game.client.content.art import Icon, Palette, Plate, Portrait, Props, Sprite

T = TypeVar("T")
KINDS: dict[str, type[Any]] = {
    "sprites": Sprite,
    "props": Props,
    "portraits": Portrait,
    "icons": Icon,
    "plates": Plate,
    "palettes": Palette,
}
MOST_BYTES_AN_UPDATE, MOST_BYTES_KEPT, MOST_PIXELS_KEPT = 2 * 2**20, 32 * 2**20, 32 * 2**20
MOST_DRAWINGS = 64
_WORD = re.compile(rb'"([^"\\]{1,200})"')
Sent = tuple[str, str, msgspec.Raw]


class ModPictures:
    """The pictures in which a host's content differs from the plain game's."""

    def __init__(self, content: Content, plain: Content) -> None:
        self._entries = {
            (collection, name): entry
            for collection, kind in (KINDS if content is not plain else {}).items()
            for name, entry in content[kind].items()
            if entry != plain[kind].get(name)
        }

    def named_in(self, shown: object, sent: set[tuple[str, str]]) -> Iterator[Sent]:
        """Yield those that are named in what a guest is shown, and add them to `sent`. No other gives itself away."""
        if len(sent) == len(self._entries):
            return
        words, room = {word.decode() for word in _WORD.findall(msgspec.json.encode(shown))}, MOST_BYTES_AN_UPDATE
        due = [key for key in self._entries if not words.isdisjoint(_names_of(key[1]))]
        for key in due:
            if (
                key in self._entries
                and key not in sent
                and len(data := msgspec.json.encode(entry := self._entries[key])) <= room
            ):
                room -= len(data)
                sent.add(key)
                due += (
                    [("sprites", name) for name in (entry.on, entry.else_on) if name]
                    if isinstance(entry, Sprite)
                    else []
                )
                yield *key, msgspec.Raw(data)


def _names_of(picture: str) -> tuple[str, str, str]:
    """Return the ids by which a view may mean it: its own, that of a trait or spell, or that of a room."""
    return picture, picture.partition("_")[2] or picture, picture.rpartition(".")[2]


class GuestArt:
    """A guest's own content, with the pictures that a host has sent laid over it."""

    def __init__(self) -> None:
        self._entries: dict[type, dict[str, Any]] = {kind: {} for kind in KINDS.values()}
        self._bytes = self._pixels = 0
        self.count = 0

    def take(self, collection: str, name: str, data: msgspec.Raw) -> None:
        """Keep a picture. One that is faulty or past a limit is left out, and is drawn as its letter."""
        self._bytes += len(data)
        if self._bytes > MOST_BYTES_KEPT or collection not in KINDS:
            return
        try:
            entry = msgspec.json.decode(data, type=KINDS[collection])
            drawings = [one for key in ("drawings", "face", "sideways") for one in getattr(entry, key, ())]
            sides = [_sides_of(one) for one in (*drawings, *filter(None, [getattr(entry, "drawing", None)]))]
            self._pixels += sum(width * height for width, height in sides)
            is_small = len(sides) <= MOST_DRAWINGS and all(max(pair) <= LONGEST_SIDE for pair in sides)
            if is_small and self._pixels <= MOST_PIXELS_KEPT and not any(entry.mistakes()):
                self._entries[KINDS[collection]][name] = entry
                self.count += 1
        except (
            msgspec.MsgspecError,
            ValueError,
            OSError,
            SyntaxError,
            IndexError,
            struct.error,
        ):  # Pillow raises them all.
            return

    def over(self, content: Content) -> "_Overlaid":
        sprites = ChainMap(self._entries[Sprite], dict(content[Sprite]))
        known = {
            name: replace(
                one, on=one.on if one.on in sprites else None, else_on=one.else_on if one.else_on in sprites else None
            )
            for name, one in self._entries[Sprite].items()
        }
        entries = {kind: {**content[kind], **own} for kind, own in (self._entries | {Sprite: known}).items()}
        return _Overlaid(content, entries)


class _Overlaid:
    def __init__(self, content: Content, entries: Mapping[type, Mapping[str, Any]]) -> None:
        self._content, self._entries = content, entries

    def __getitem__(self, kind: type[T]) -> Mapping[str, T]:
        return self._entries[kind] if kind in self._entries else self._content[kind]


def _sides_of(drawing: str) -> tuple[int, int]:
    """Return a drawing's size. That of a PNG is read from its head, before anything is inflated."""
    if not drawing.startswith(EMBEDDED):
        rows = drawing.split()
        return max(map(len, rows), default=0), len(rows)
    width, height = struct.unpack(">II", base64.b64decode(drawing[len(EMBEDDED) :][:32])[16:24])
    return width, height
