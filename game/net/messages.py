"""What a guest and a host say to each other, as JSON. Both must have the same `VERSION` of it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, field

from engine.texts.catalogue import Text
from engine.turns.commands import Bounds
from engine.turns.news import News
from game.client.model import ChronicleView, FighterView, GmBookView, PageView, PreviewView, View

VERSION = 4
NAME, CHAT = Bounds(1, 16), Bounds(1, 300)
Wish = Literal["player", "gm", "spectator"]
Topic = Literal["bestiary", "gm_book", "page", "chronicle"]
Count = Annotated[int, Meta(ge=0, lt=2**53)]
Place = Annotated[int, Meta(ge=0, lt=1000)]
RUN_PART, LARGEST_RUN_SENT = 4 * 2**20, 24 * 2**20


class Hello(Struct, tag_field="say", tag="hello"):
    """The first message. `token` is the guest's own secret, by which the host knows them again."""

    version: int
    name: str
    token: Annotated[str, Meta(min_length=16, max_length=128)]
    wish: Wish = "player"


class Request(Struct, tag_field="say", forbid_unknown_fields=True):
    """A guest's message, which is answered by a `Reply` with its `number`."""

    number: Count


class GiveCommand(Request, tag="command"):
    """A command. `after` is how many the guest has seen; with any other count it is repeated or stale."""

    after: Count
    command: dict[str, Any]


class AskPreview(Request, tag="preview"):
    """A question of what a command would do on the field, after so many commands. It changes nothing."""

    after: Count
    command: dict[str, Any]


class Chat(Request, tag="chat"):
    words: str


class AskAbout(Request, tag="ask"):
    topic: Topic


class Sit(Request, tag="sit"):
    """A request for a free seat, leaving any other; or with none, to be a spectator."""

    seat: str | None


class Assign(Request, tag="assign"):
    """The host's request to give a seat to a person or to the bot, or else to free it."""

    seat: str
    name: str | None = None
    to_bot: bool = False


class BeginGame(Request, tag="begin"):
    pass


class PointAt(Request, tag="point"):
    """A tile of the map to show to everybody, until the party moves."""

    x: Place
    y: Place


class Vote(Request, tag="vote"):
    """A player's wish among what the leader is choosing between, by its place in the prompt's `theirs`."""

    after: Count
    choice: Place


class TakeBack(Request, tag="take_back"):
    after: Count
    commands: Count


class AskRun(Request, tag="run"):
    """A request for a part of the run, once the game is over."""

    part: Place


AnyRequest = GiveCommand | AskPreview | Chat | AskAbout | Sit | Assign | BeginGame | PointAt | Vote | TakeBack | AskRun


class Reply(Struct, omit_defaults=True):
    """The answer to a request, or with number 0 to an unreadable one. `refused` is a code, and `why` its words."""

    number: int
    refused: str | None = None
    why: Text | None = None
    bestiary: list[FighterView] = []
    gm_book: GmBookView | None = None
    chronicle: ChronicleView | None = None
    preview: PreviewView | None = None
    page: PageView | None = None
    run: bytes = b""


class SeatView(Struct):
    seat: str
    name: str | None
    is_bot: bool
    is_present: bool


class RosterView(Struct):
    """Who sits where. `present` is everybody who is connected, in a seat or not.

    `pointers` are who points at which tile, and `votes` who wishes for the choice with which label.
    """

    you: str
    is_host: bool
    may_begin: bool
    has_begun: bool
    seats: list[SeatView]
    present: list[str]
    pointers: list[tuple[str, int, int]] = []
    votes: list[tuple[str, Text]] = []
    is_waiting_for_a_hero: bool = False

    @property
    def own_seats(self) -> list[str]:
        return [one.seat for one in self.seats if one.name == self.you]


class Update(Struct, omit_defaults=True):
    """All that the host ever sends. `view` is there if it has changed, and `wording` has the texts that are new.

    `talk` is chat, and who has come and gone. If it `starts_afresh`, its news and talk replace all earlier ones.
    """

    roster: RosterView = field(name="company")
    commands: int = 0
    view: View | None = None
    starts_afresh: bool = False
    news: list[News] = []
    talk: list[News] = []
    replies: list[Reply] = []
    wording: dict[str, dict[str, str]] = {}
    pictures: list[tuple[str, str, Raw]] = []
    """Those of the host's mods that are new to this guest: each one's collection, id and entry."""


class Refused(Exception):
    """A request that is not granted. With no reason of its own, it is the text `ui.net.CODE`."""

    def __init__(self, code: str, why: Text | None = None) -> None:
        super().__init__(code)
        self.code, self.why = code, why or Text(f"ui.net.{code}")
