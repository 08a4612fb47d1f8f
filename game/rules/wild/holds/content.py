"""What holds are made of. Their scenes are written for level 0, and are played at the `scale` of the hold's level."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from engine.packs.content import Within, Words, collection
from engine.scenes.verbs import PassageId
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.castle.content import (
    EdgeId,
    Gap,
    Legend,
    RoomInside,
    Scale,
    WrittenBand,
    WrittenFixture,
    WrittenThing,
    legend_mistakes,
)
from game.rules.combat.content import CardChanges
from game.rules.core.units import Amount, CardId, ItemId, Mistakes, PartyId, Range, TileId
from game.rules.wild.components import ThemeId

Percent = Annotated[int, Within(0, 1000)]
Role = Literal["gate", "key", "vault", "plain"]
ANY_LEVEL = (0, 1000)
BACK, ONWARD = "back", "onward"
"""What the door marks of a drawing may name: the way towards the gate, and the other way."""


@collection("hold_levels")
@frozen
class HoldLevel:
    """How hard a hold is for heroes of `level`, and what it pays.

    `danger` is the XP of an ordinary band. Its vault has one of the `treasures`, and `party` plays it alone.
    """

    level: Amount
    danger: Amount
    scale: Scale
    seal_xp: Amount
    treasures: tuple[ItemId, ...]
    party: PartyId
    special_attacks: bool = True


@frozen
class HoldBand(WrittenBand):
    """A band whose `hazards`, unless it names them, are chosen to make `strength` per cent of the level's danger.

    They are at `most` so many of the garrison, or of the one of `cards` that suits, changed as `each` says.
    An `escort` of so many per cent more is drawn from the garrison.
    """

    hazards: dict[CardId, Annotated[int, Within(1, 500)]] = field(default_factory=dict)
    cards: tuple[CardId, ...] = ()
    strength: Percent = 100
    most: Annotated[int, Within(1, 20)] = 5
    each: CardChanges | None = None
    escort: Percent = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomOfAHold(RoomInside):
    """A room that the seed places. Its `edge` and `ground` are the theme's unless it names its own."""

    edge: EdgeId | None = None
    ground: TileId | None = None
    bands: dict[str, HoldBand] = field(default_factory=dict)

    def fixtures(self) -> dict[str, WrittenFixture]:
        return {**self.bands, **self.chests, **self.things}

    def mistakes(self) -> Mistakes:
        yield from legend_mistakes(self.legend)
        for name, fixture in self.fixtures().items():
            if fixture.twist:
                yield (name, "twist"), tr("a hold has no twists; raise a flag by `one_of` in the scene, and write `if`")
        for name in (name for name, band in self.bands.items() if band.under):
            yield (name, "under"), tr("a hold has no twists; write a second band with `if`")


@collection("hold_rooms")
@dataclass(frozen=True, slots=True, kw_only=True)
class ThemeRoom(RoomOfAHold):
    """A room of a theme. A hold has one `gate`, one room with the `key`, one `vault`, and some that are `plain`.

    The first chest of a vault also holds the level's treasure. The seed may add a band or a trace to a plain room.
    """

    theme: ThemeId
    role: Role = "plain"


@collection("set_pieces")
@dataclass(frozen=True, slots=True, kw_only=True)
class SetPiece(RoomOfAHold):
    """A situation in a room, for holds of these `levels` whose theme has one of its `settings`.

    It lies `on_the_way` round the loop, or in a `nook` beside it. If it `bars` the way, its onward door is barred until
    a scene says `unbar`. One that `gives` something is dealt only together with one that `uses` the same.
    """

    settings: tuple[str, ...]
    lies: Literal["on_the_way", "nook"]
    bars: bool = False
    gives: str | None = None
    uses: str | None = None
    levels: Range = ANY_LEVEL

    def suits(self, key: str, theme: "Theme") -> bool:
        return not {key, *theme.settings}.isdisjoint(self.settings)

    def mistakes(self) -> Mistakes:
        yield from RoomOfAHold.mistakes(self)
        if self.bars and self.lies == "nook":
            yield ("bars",), tr("a nook has no onward door to bar")
        if self.gives and self.uses:
            yield ("uses",), tr("a piece either gives something or uses it")


@frozen
class Garrison:
    """Cards that belong together, for holds of these `levels`."""

    cards: tuple[CardId, ...]
    levels: Range = ANY_LEVEL


@collection("hold_themes")
@frozen
class Theme:
    """A kind of hold. Its id is that of the site, and so finds its look, region, palette and plate.

    It takes the set pieces of its `settings`, and those that name its id. Its rooms are joined by any of its `doors`,
    and lie in the `surround`, at least `gap` tiles apart. The vault opens only to the `key`, and plays `locked` until
    then.
    """

    name: Words
    garrisons: tuple[Garrison, ...]
    key: ItemId
    locked: PassageId
    settings: tuple[str, ...] = ()
    edge: EdgeId = "masonry"
    ground: TileId = "floor"
    surround: TileId | tuple[TileId, ...] = "void"
    doors: tuple[Literal["open", "door"], ...] = ("open", "door")
    gap: Gap = 0
    legend: Legend = field(default_factory=dict)
    how_many: ClassVar[Within] = Within(0, 1000)

    def mistakes(self) -> Mistakes:
        yield from legend_mistakes(self.legend)
        if not self.doors:
            yield ("doors",), tr("expected at least one kind of door")
        for number in (number for number, garrison in enumerate(self.garrisons) if not garrison.cards):
            yield ("garrisons", number, "cards"), tr("expected at least one card")


@collection("masters")
@frozen
class Master:
    """Whoever keeps a hold's seal, and their story, which gives the hold its `name`, `about` and `epilogue`.

    The seal is in the `hall`, and what they `wish` for in another room. The first of the `traces` lies at the gate,
    and the others in plain rooms. Scenes name the two rooms as `ID_hall` and `ID_wish`.
    """

    theme: ThemeId
    name: Words
    about: Words
    hall: RoomOfAHold
    wish: RoomOfAHold
    traces: dict[str, WrittenThing] = field(default_factory=dict)
    epilogue: PassageId | None = None

    def mistakes(self) -> Mistakes:
        for key, room in (("hall", self.hall), ("wish", self.wish)):
            yield from (((key, *path), message) for path, message in room.mistakes())
