"""What a seat is shown. The window, the bots, the film and the network see this and nothing else of a game.

Risk points and damage are in printed units. A value that the seat may not know is None.
"""

from typing import Any, Literal

from msgspec import Struct

from engine.texts.catalogue import Text

Command = dict[str, Any]
Number = int | float
Spot = tuple[int, int]
UNSEEN = " "
FIRST_TILE = ord("0")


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


class SceneryView(Struct, frozen=True):
    """What the `room` of a battle is made of: the tiles `inside` it and `around` it, the commonest first."""

    room: str
    inside: tuple[LookView, ...]
    around: tuple[LookView, ...]
    is_outdoors: bool
    is_dark: bool


class QualityView(Struct):
    id: str
    name: Text
    score: int
    modifier: int


class TraitView(Struct, omit_defaults=True):
    """A quirk, a boon, a property of a find, a state, a wrath, a curse, a feat or an ending, as its `sort` says."""

    sort: str
    id: str
    name: Text
    about: Text
    theme: str = ""
    theme_name: Text | None = None
    is_curse: bool = False

    @property
    def icon(self) -> str:
        return f"{self.sort}_{self.id}"


class ItemView(Struct):
    """A thing that a hero holds. A bottle's `kind` is what it was said to be, or None if it is unnamed."""

    id: int
    kind: str | None
    name: Text
    detail: Text | None
    count: int
    worn: bool
    sort: str = "thing"
    properties: list[TraitView] = []
    colour: str | None = None


class SpellView(Struct):
    """A spell that a hero knows. `uses` is None if there is no limit."""

    id: str
    name: Text
    about: Text
    level: int
    uses: int | None


class HeroView(Struct):
    id: int
    name: Text
    hero_class: str
    class_name: Text
    level: int
    xp: int
    next_level_xp: int | None
    rp: Number
    max_rp: Number
    ac: int
    hit_bonus: int
    damage: tuple[Number, Number]
    coins: int
    conjured_coins: int
    capacity: int
    qualities: list[QualityView]
    items: list[ItemView]
    spells: list[SpellView]
    status: list[Text]
    fallen: bool
    is_leader: bool
    is_acting: bool
    seat: str = "player"
    at: Spot | None = None
    """Their tile, in a battle on the field."""
    traits: list[TraitView] = []
    badges: list[BadgeView] = []

    @property
    def items_worn_first(self) -> list[ItemView]:
        return sorted(self.items, key=lambda item: not item.worn)


class CandidateView(Struct):
    """A rolled person who may become a hero. `dice` are the four faces behind each quality."""

    number: int
    name: Text
    qualities: list[QualityView]
    dice: list[tuple[int, ...]]
    classes: list[str]
    quirk: TraitView | None = None


class IntentView(Struct, frozen=True):
    """What a hazard will do in its next turn if nobody moves. It walks the `way`, and has a blow for each of `targets`.

    `tiles` are those that its charge, breath or spell covers, or the one that it shoves a hero onto.
    """

    kind: Literal["strike", "shoot", "cast", "charge", "breath", "burrow", "shove", "force", "advance", "rest"]
    targets: tuple[int, ...]
    tiles: tuple[Spot, ...]
    way: tuple[Spot, ...]
    words: Text
    modifiers: "tuple[ModifierView, ...]" = ()
    """Those of its first blow. A preview leaves them out."""


class RiskView(Struct, frozen=True):
    """The `chance` that a hero falls in the hazards' next turn, and the mean `loss` of RP.

    Both are None while a closed card aims at them, and lower bounds if it `is_at_least`.
    """

    chance: float | None
    loss: float | None
    is_at_least: bool = False


class StandingView(Struct):
    """A fighter on the field. `trail` is the way that they last went, from the tile that they left."""

    id: int
    at: Spot
    trail: tuple[Spot, ...]
    tactic: str | None
    tactic_name: Text | None
    tactic_about: Text | None
    marks: list[Text]
    risk: RiskView | None = None
    guards: int | None = None
    is_waiting: bool = False
    """Whether this hero has yet to act in this round."""


class SurfaceView(Struct, frozen=True):
    """A kind of ground, and where it is. Unless it `is_laid` over them, the map's tiles show it."""

    id: str
    name: Text
    about: Text
    look: LookView
    tiles: tuple[Spot, ...]
    is_laid: bool


class MoveView(Struct, frozen=True):
    """A tile that the acting fighter can walk to by `way`, at the price of so many free blows and burns."""

    way: tuple[Spot, ...]
    perils: int


class BattlefieldView(Struct):
    """What a battle on the field adds to the map. `acting` is the fighter whose `moves` and `steps_left` these are."""

    tiles: tuple[Spot, ...]
    ways_out: tuple[Spot, ...]
    surfaces: list[SurfaceView]
    fighters: list[StandingView]
    acting: int | None
    steps_left: int
    moves: list[MoveView]
    torch_tiles: tuple[Spot, ...]


class PreviewView(Struct):
    """How things would stand if a command succeeded and killed nobody.

    The hero walks the `way`, on which those in `free_blows` strike, and acts on `tiles`. The risks count the way too.
    `lines_to` has the hazards that the hero could then aim at, and `lines_from` those that could aim at the hero, each
    with whether the line goes through cover.
    """

    way: tuple[Spot, ...]
    free_blows: tuple[int, ...]
    tiles: tuple[Spot, ...]
    intents: dict[int, IntentView]
    risks: dict[int, RiskView]
    lines_to: dict[int, bool] = {}
    lines_from: dict[int, bool] = {}


class FighterView(Struct):
    """A hazard, or an ally such as a phantom. `wounds` is the damage it has been seen to take."""

    id: int
    card: str | None
    name: Text
    about: Text | None
    look: LookView
    wounds: Number
    rp: Number | None
    max_rp: Number | None
    ac: int | None
    facts: list[Text]
    status: list[Text]
    standing: bool
    at: Spot | None = None
    intent: IntentView | None = None
    badges: list[BadgeView] = []


class BattleView(Struct):
    """A battle, whose round 0 is the talk and the volley.

    `risk` is the chance that a hero falls in the hazards' next turn, as they stand now. If the party's own blows can
    raise it, `provoked_risk` says to what and `provoked_by` how. With `risk_is_at_least` both are lower bounds, as a
    closed card may hide a special attack.
    """

    round: int
    hazards: list[FighterView]
    allies: list[FighterView]
    risk: float | None
    risk_is_at_least: bool = False
    provoked_risk: float | None = None
    provoked_by: Text | None = None
    field: BattlefieldView | None = None

    @property
    def fighters(self) -> list[FighterView]:
        return [*self.hazards, *self.allies]

    @property
    def highest_risk(self) -> float:
        return self.provoked_risk or self.risk or 0


class ModifierView(Struct, frozen=True):
    """A bonus to a roll. One whose `amount` is 0 changes it in the way that its `reason` says."""

    reason: Text
    amount: int


class OddsView(Struct):
    """A check's odds: in `ways` of `out_of`, one of its `attempts` is `need` or more, or else is `on`.

    A spell that hits still fails if its target then rolls `resisted_at` or more, and the ways count both rolls.
    """

    ways: int
    out_of: int
    chance: float
    sides: tuple[int, ...]
    base_need: int | None
    need: int | None
    on: tuple[int, ...] | None
    modifiers: list[ModifierView]
    attempts: int = 1
    resisted_at: int | None = None


class FieldView(Struct):
    """A field of the command that the player fills in. For text, the bounds are its length."""

    name: str
    label: Text
    type: Literal["number", "text"]
    low: int
    high: int


class ChoiceView(Struct):
    """One offer: see `engine.turns.commands.Offer`. A `barred` one is shown with that reason and is not legal."""

    command: Command
    label: Text
    menu: list[Text]
    detail: Text | None
    warning: Text | None
    barred: Text | None
    odds: OddsView | None
    fields: list[FieldView]
    tags: tuple[str, ...] = ()


class PromptView(Struct):
    """A question for `seat`. If that is another seat, `theirs` is what it is choosing between for the party."""

    kind: str
    seat: str
    title: Text
    choices: list[ChoiceView]
    theirs: list[Text] = []

    def choices_like(self, command: Command) -> list[ChoiceView]:
        """Return the choices of this command's kind. If it has fields, choices that differ in them may be left out."""
        return [choice for choice in self.choices if choice.command["do"] == command["do"]]


class EntryView(Struct):
    kind: Literal["quest", "settled", "rumour"]
    day: int
    text: Text


class OmenView(Struct):
    day: int
    name: Text
    about: Text


class SignView(Struct):
    name: Text
    about: Text


class DeedView(Struct):
    day: int
    kind: Literal["seal", "dead", "petrified"]
    place: Text
    hero: Text | None
    by: Text | None


class TallyView(Struct):
    """One side's rolls. `deviation` is the standard deviation of the number won."""

    rolled: int
    won: int
    expected: float
    deviation: float


class ChronicleView(Struct):
    deeds: list[DeedView]
    battles: int
    hazards_felled: int
    party: TallyView
    hazards: TallyView
    ending: TraitView | None = None
    feats: list[TraitView] = []
    score: int | None = None
    """Only a finished game on the whole land has an ending and a score."""
    build: Text | None = None
    """What kind of party it was, by its boons."""


class PanelRow(Struct, frozen=True):
    """A label, and beside it a `value`, a `gauge` of so many out of so many, or the value written on the gauge.

    A gauge is coloured as risk points are, red when it is low.
    """

    label: Text
    value: Text | None = None
    gauge: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.label, Text) or not isinstance(self.value, Text | None):
            raise TypeError('the label and the value of a row are made with text("ID")')
        if self.gauge is not None and list(map(type, self.gauge)) != [int, int]:
            raise TypeError("a gauge is two whole numbers")


class Panel(Struct, frozen=True):
    """A mod's corner of the screen. It is data, so the window, the text mode and replays without the mod show it."""

    title: Text
    rows: list[PanelRow]

    def __post_init__(self) -> None:
        if not isinstance(self.title, Text):
            raise TypeError('the title of a panel is made with text("ID")')
        if not isinstance(self.rows, list) or not all(isinstance(row, PanelRow) for row in self.rows):
            raise TypeError("the rows of a panel are a list of PanelRow")


class RoomView(Struct):
    x: int
    y: int
    name: Text
    text: Text
    facts: list[Text]
    is_visited: bool
    number: int


class FloorView(Struct):
    """A floor in the game master's book. Without the party, the map's `party` is only a place to look at."""

    map: MapView
    has_party: bool
    rooms: list[RoomView]


class GoodsView(Struct):
    id: str
    name: Text
    detail: Text | None
    price: int | None
    stacks: bool


class GmBookView(Struct):
    """The floors of the castle that the party is in, and every thing that the game master can give."""

    floors: list[FloorView]
    goods: list[GoodsView]


class View(Struct):
    """All that one seat is shown. `prompt` is None once the game is over, and `map` while the party is made."""

    seat: str
    outcome: str | None
    place: Text
    goal: Text
    day: int
    moves_left: int
    night: bool
    seals: list[Text]
    seals_needed: int
    party: list[HeroView]
    candidates: list[CandidateView]
    map: MapView | None
    battle: BattleView | None
    prompt: PromptView | None
    options: dict[str, str] = {}
    companions: list[Text] = []
    journal: list[EntryView] = []
    omens: list[OmenView] = []
    panels: list[Panel] = []
    scenery: SceneryView | None = None
    sign: SignView | None = None
    burdens: list[TraitView] = []
    boons_on_offer: list[TraitView] = []

    def journal_entries(self, kind: str) -> list[EntryView]:
        """Return the entries of one kind, latest first."""
        return [entry for entry in reversed(self.journal) if entry.kind == kind]
