"""What only the game master is shown."""

from msgspec import Struct

from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.model.maps import MapView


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


class OutcomeView(Struct):
    """What would be told up to the next question, and what that is. `case` names the dice that it supposes."""

    case: Text | None
    lines: list[News]
    then: Text | None


class BranchView(Struct):
    label: Text
    outcomes: list[OutcomeView]


class PageView(Struct):
    """The book as it lies open: what would come of each choice or of turning the page, and this castle's secrets."""

    branches: list[BranchView] = []
    notes: list[Text] = []
    twists: list[Text] = []


class GmBookView(Struct):
    """The floors of the castle that the party is in, and every thing that the game master can give."""

    floors: list[FloorView]
    goods: list[GoodsView]
