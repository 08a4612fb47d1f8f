"""What packs may write for the field: kinds of ground, ways of fighting, and grounds for battles off a plan."""

from dataclasses import field
from typing import Annotated, ClassVar

from engine.packs.content import Within, Words, collection
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.core.units import Amount, Harm, Headcount, Mistakes, RpRange, SurfaceId, TileId

Tiles = Annotated[int, Within(0, 12)]
FIRE, SMOKE, DARKNESS, ASH = "fire", "smoke", "darkness", "ash"
INDOORS, OUTDOORS = "indoors", "meadow"
OF_HAZARDS = (
    "shoots", "casts", "lays", "charges", "burrows", "withdraws", "holds_post", "packs", "commands", "shoves",
)  # fmt: skip
OF_HEROES = ("pins", "shoves_from", "guards_freely")
"""The keys of a tactic that do nothing for the other side."""


@collection("surfaces")
@frozen
class Surface:
    """A kind of ground. A tile may have one, and another may be laid over it for as many rounds as it `lasts`."""

    name: Words
    about: Words
    cost: Annotated[int, Within(1, 12)] = 1
    is_deep: bool = False
    bars: bool = False
    holds: bool = False
    slides: bool = False
    blocks_lines: bool = False
    hides: bool = False
    hinders: int = 0
    exposes: int = 0
    harm: RpRange | None = None
    harm_kind: Harm | None = None
    drowns: Amount = 0
    topples: RpRange | None = None
    burns: bool = False
    lasts: Amount = 0
    leaves: SurfaceId | None = None
    turns: dict[SurfaceId, SurfaceId] = field(default_factory=dict)
    needed: ClassVar[tuple[str, ...]] = (FIRE, SMOKE, DARKNESS, ASH)

    def mistakes(self) -> Mistakes:
        if self.drowns and not self.is_deep:
            yield ("drowns",), tr("only deep ground drowns; add `is_deep = true`")
        if self.harm_kind and not self.harm:
            yield ("harm_kind",), tr("there is no `harm` for it to be the kind of")
        if self.leaves and not (self.lasts or self.topples):
            yield ("leaves",), tr("a surface leaves another only if it `lasts` some rounds, or `topples`")


@collection("tactics")
@frozen
class Tactic:
    """How the hazards of a card, or the heroes of a class, fight on the field."""

    name: Words
    about: Words
    pace: Tiles = 4
    ignores: tuple[SurfaceId, ...] = ()
    slips: bool = False
    passes: bool = False
    shields: bool = False
    is_steady: bool = False
    stalks: bool = False
    backstabs: bool = False
    # Of hazards only.
    shoots: Tiles = 0
    casts: Tiles = 0
    lays: SurfaceId | None = None
    charges: Tiles = 0
    burrows: bool = False
    withdraws: Tiles = 0
    holds_post: bool = False
    packs: bool = False
    commands: bool = False
    shoves: bool = False
    # Of heroes only.
    pins: bool = False
    shoves_from: Tiles = 0
    guards_freely: bool = False

    def mistakes(self) -> Mistakes:
        if self.shoots and self.casts:
            yield ("casts",), tr("a hazard either `shoots` or `casts`, not both")


@collection("battlegrounds")
@frozen
class Battleground:
    """What the seed makes a field from where there is no plan. Its id is a terrain of the land, or `indoors`.

    `pools` are tiles that lie together, with the size of each pool; `scatter` are single ones, with their count.
    """

    ground: TileId
    road: TileId | None = None
    pools: tuple[tuple[TileId, Headcount], ...] = ()
    scatter: dict[TileId, Headcount] = field(default_factory=dict)
    needed: ClassVar[tuple[str, ...]] = (INDOORS, OUTDOORS)
