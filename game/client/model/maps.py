"""The land and the plans, and how anything is drawn."""

from typing import Literal

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.units import Command


class LookView(Struct, frozen=True):
    """How something is drawn: the picture of the first of `ids` that has one, or else a letter.

    A landmark's tile shows a `piece` of it, by column and row.
    """

    ids: tuple[str, ...]
    glyph: str
    colour: str
    background: str | None
    piece: tuple[int, int] | None = None


class BadgeView(Struct, frozen=True):
    """A status that a mod has given a fighter. Its `name` is among the fighter's `status` too."""

    name: Text
    look: LookView


class TileView(Struct, frozen=True):
    id: str
    name: Text
    look: LookView
    walkable: bool
    is_door: bool = False


class SiteView(Struct):
    levels: tuple[int, int]
    is_taken: bool
    needs_seals: bool
    seal_xp: int = 0


class TokenView(Struct, omit_defaults=True):
    """Something on the map. `command`, if any, is the legal command that leads to it.

    On the land `roads` has the ids of the next circles. `manner` is a band's aggression. The kind `token` is a mod's.
    """

    x: int
    y: int
    kind: Literal[
        "circle", "place", "site", "hazards", "chest", "thing", "coins", "door", "stairs", "exit", "follower", "token"
    ]
    name: Text
    look: LookView
    detail: Text | None = None
    command: Command | None = None
    id: int = 0
    roads: tuple[int, ...] = ()
    manner: int | None = None
    site: SiteView | None = None

    @property
    def point(self) -> tuple[int, int]:
        return self.x, self.y


class WalkWarning(Struct):
    """What to ask before a walk to a tile that is "1" in `rows`."""

    text: Text
    rows: list[str]


class FollowerView(Struct):
    """A companion, an animal or a cart. The rules give it no tile, so a screen draws it behind the party."""

    name: Text
    look: LookView


class DarkView(Struct, frozen=True):
    """The dark lies on the land for about `reach` tiles round this one."""

    x: int
    y: int
    reach: int


class OverlayView(Struct):
    """What a rule of the map draws over these tiles of a plan, such as a beam of light."""

    name: Text
    look: LookView
    points: list[tuple[int, int]]


class MapView(Struct):
    """The land or a plan. Character `c` of a row is tile `legend[ord(c) - FIRST_TILE]`, or `UNSEEN`.

    `setting` is the adventure that the party is in, or the terrain about it. `floor` tells one plan of it from another.
    In `lit`, "1" is in sight now.
    In `sky`, "1" is a known tile of a plan that the sky lights; a floor with no such room has no rows there.
    """

    kind: Literal["land", "plan"]
    legend: list[TileView]
    rows: list[str]
    lit: list[str]
    tokens: list[TokenView]
    party: tuple[int, int]
    setting: str = ""
    floor: str = ""
    warnings: list[WalkWarning] = []
    followers: list[FollowerView] = []
    sky: list[str] = []
    dark: list[DarkView] = []
    overlays: list[OverlayView] = []
    temple: tuple[int, int] | None = None
    """On the land, the nearest one while a hero lies fallen."""


class SceneryView(Struct, frozen=True):
    """What the `room` of a battle is made of: the tiles `inside` it and `around` it, the commonest first."""

    room: str
    inside: tuple[LookView, ...]
    around: tuple[LookView, ...]
    is_outdoors: bool
    is_dark: bool
