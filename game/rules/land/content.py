"""The land: its tiles, its inns, its road encounters, and what wins it."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal, get_args

from engine.packs.content import Content, Within, Words, collection
from engine.scenes.verbs import Conditions, PassageId
from engine.values.frozen import frozen
from game.rules.core.units import Amount, CardId, PartyId, PlaceId, Range, SurfaceId, TileId

Terrain = Literal["meadow", "forest", "hills", "marsh"]
PLAN_TILES = ("void", "wall", "floor", "stairs", "stairs_up", "stairs_down", "exit", "way_out", "pillar")
WRECKAGE = "rubble"
TERRAINS: tuple[str, ...] = get_args(Terrain)
ROAD_TILES = ("road", "bridge", "river_ford")
LAND_TILES = (*TERRAINS, "river", *ROAD_TILES, "lake", "mountains")


@collection("tiles")
@frozen
class Tile:
    """A kind of square on a map. One that is not `clear` blocks sight.

    In a drawn room, a `wall` is not a part of the room. Walking into one that `opens_to` another turns it into that.
    With a `size` it is a landmark, which covers so many squares across and down. Its `surface` is what it does in a
    battle on the field.
    """

    name: Words
    walkable: bool = False
    clear: bool = True
    wall: bool = False
    opens_to: TileId | None = None
    size: tuple[Annotated[int, Within(1, 6)], Annotated[int, Within(1, 6)]] = (1, 1)
    surface: SurfaceId | None = None
    needed: ClassVar[tuple[str, ...]] = (*PLAN_TILES, *LAND_TILES, WRECKAGE)
    how_many: ClassVar[Within] = Within(1, 4096)


@collection("looks")
@frozen
class Appearance:
    """How the tile, card, place or adventure with the same id is drawn. Colours are `#rrggbb`."""

    glyph: str
    colour: str
    background: str | None = None
    cosmetic: ClassVar[bool] = True


@collection("regions")
@frozen
class Region:
    """A stretch of the land that shows its own `tiles` in place of the plain ones. Encounters go by the plain ones.

    It lies within `reach` tiles of the site or settlement with its id, where the land leans to its `terrain`. Other
    settlements take the region `place`. Those that are `wild` share out the rest of the land. With `ford`, the
    river by its site is forded and not bridged.
    """

    tiles: dict[Literal["meadow", "forest", "hills", "marsh", "mountains"], TileId] = field(default_factory=dict)
    terrain: Terrain | None = None
    reach: Annotated[int, Within(1, 30)] = 5
    wild: bool = False
    ford: bool = False
    how_many: ClassVar[Within] = Within(0, 1000)


@collection("places")
@frozen
class WrittenSettlement:
    """A stop on the road with people in it. Its scene plays on each arrival."""

    name: Words
    scene: PassageId


@collection("encounters")
@frozen
class Encounter:
    """Somebody or something met on the road. `text` opens it and `scene` goes on.

    It is met only on its `terrain` (any, if none is given), within `distance` moves of the start, while so many omens
    of the `dark` have come, and once the flag `after` is set. It is drawn only while `if` holds and `unless` does not.
    `hazards` are what the staff of wisdom foresees.
    """

    name: Words
    time: Literal["day", "night", "any"]
    text: Words
    scene: PassageId
    terrain: tuple[Terrain, ...] = ()
    distance: Range = (0, 1000)
    after: str | None = None
    dark: Range = (0, 1000)
    hazards: tuple[CardId, ...] = ()
    if_: Conditions = ()
    unless: Conditions = ()


@frozen
class Omen:
    """A sign of the dark. On its `day` the counter `dark` grows by one and `scene` plays. `about` is known before."""

    day: Amount
    name: Words
    about: Words
    scene: PassageId


@collection("campaigns")
@frozen
class Campaign:
    """A game on the whole land: `[campaigns.main]`. `last_goal` replaces `goal` once the party has its `seals`.

    `won_alone` ends a single adventure when its seal is taken.
    """

    start: PlaceId
    inns: tuple[PlaceId, ...]
    seals: Amount
    party: PartyId
    goal: Words
    last_goal: Words
    opening: PassageId
    lost: PassageId
    won_alone: PassageId
    on_seal: PassageId | None = None
    omens: tuple[Omen, ...] = ()
    needed: ClassVar[tuple[str, ...]] = ("main",)


def campaign_of(content: Content) -> Campaign:
    return content[Campaign]["main"]
