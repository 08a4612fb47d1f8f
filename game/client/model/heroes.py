"""The heroes and the candidates."""

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.maps import BadgeView
from game.client.model.units import Number, Spot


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
