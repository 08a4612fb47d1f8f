"""A guest's side of a game on another machine. It runs no rules and no mod, and knows only what it is sent."""

import contextlib
import hmac
import itertools
import queue
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from filelock import FileLock

from engine.errors import IllegalCommand, NetworkError, WriteError
from engine.net.client import Client
from engine.net.links import new_secret, secret_in
from engine.storage.writing import replace_file
from engine.texts.catalogue import Text, parse_wording
from engine.turns.news import News
from game.client.model import ChronicleView, Command, FighterView, GmBookView, PageView, PreviewView, View
from game.client.view_validation import check_map, check_view, fits
from game.net.messages import (
    LARGEST_RUN_SENT,
    RUN_PART,
    VERSION,
    AskAbout,
    AskPreview,
    AskRun,
    GiveCommand,
    Hello,
    Reply,
    Request,
    RosterView,
    TakeBack,
    Topic,
    Update,
    Wish,
)
from game.net.pictures import GuestArt
from game.net.previews import Previews

KEY_FILE = "guest.key"
ANSWER_SECONDS = 10
MOST_TRIES = 3
OWN_TEXTS = ("#", "ui.")
"""The grammar and the window's words, which no host may change."""
OF_THE_MOMENT = ("gm.skip", "gm.choose", "gm.turn_to")
UNREAD_KEPT, MOST_TEXTS = 1000, 200_000


def token_for(home: Path, link: str, name: str) -> str:
    """Return the guest's secret for this machine, table and name. It is of no use to the host of another table."""
    message = f"{secret_in(link)} {name}".encode(errors="replace")
    return hmac.new(_machine_key(home / KEY_FILE), message, "sha256").hexdigest()


def _machine_key(file: Path) -> bytes:
    """Read the key, or make one. If it cannot be written, a seat is kept only while the program runs."""
    with contextlib.ExitStack() as locked:
        with contextlib.suppress(OSError):  # Two windows that start at once must end up with the same key.
            locked.enter_context(FileLock(f"{file}.lock", timeout=ANSWER_SECONDS))
        with contextlib.suppress(OSError):
            return file.read_bytes()
        key = new_secret().encode()
        with contextlib.suppress(WriteError):
            replace_file(file, key, keep=True)
        return key


class Guest:
    """A seat at a host's table. Raises `NetworkError` if it is not let in.

    What the host sends waits until `catch_up`, or a request's reply.
    """

    roster: RosterView

    def __init__(self, link: str, name: str, token: str, wish: Wish = "player") -> None:
        self.client = Client(link, msgspec.json.encode(Hello(VERSION, name, token, wish)))
        self.error: NetworkError | None = None
        """Why the connection is down, while it is."""
        self.commands = 0
        self.seen: View | None = None
        self.wording: dict[str, dict[str, str]] = {}
        self.art = GuestArt()
        self.talk: list[News] = []
        self.starts_afresh = False
        """Whether the unread lines replace all earlier ones. Whoever shows them clears it."""
        self._unread: list[News] = []
        self._answers: dict[Topic, Reply] = {}
        self.previews = Previews(self._ask_for_preview, lambda: self.client.wake())
        self._numbers = itertools.count(1)
        try:
            self._wait_for(lambda _update: True)
        except NetworkError:
            self.close()
            raise

    def catch_up(self, seconds: float = 0) -> bool:
        """Take in what the host has sent, waiting so long for the first message. Return whether there was any."""
        has_any = False
        with contextlib.suppress(queue.Empty):
            while True:
                self._take(self.client.inbox.get(timeout=0 if has_any else seconds))
                has_any = True
        self.previews.ask_if_due()
        return has_any

    def log(self) -> list[News]:
        """Return the news and talk that have come since this was last called."""
        lines, self._unread = self._unread, []
        return lines

    def view(self) -> View:
        assert self.seen, "there is no view in the lobby"
        return self.seen

    def apply(self, command: Command) -> list[News]:
        """Give a command and return the news. If it crossed with another's and still means the same, it is resent."""
        meaning = self._meaning(command)
        for _ in range(MOST_TRIES):
            reply = self._exchange(lambda number: GiveCommand(number, self.commands, command))
            if reply.refused != "stale" or self._meaning(command) != meaning:
                break
        _granted(reply)
        return self.log()

    def request(self, make: Callable[[int], Request]) -> Reply:
        """Send the request that `make` builds from its number. Raises `IllegalCommand` or `NetworkError`."""
        return _granted(self._exchange(make))

    def bestiary(self) -> list[FighterView]:
        return self._ask("bestiary").bestiary

    def gm_book(self) -> GmBookView:
        return self._ask("gm_book").gm_book or GmBookView([], [])

    def page(self) -> PageView:
        return self._ask("page").page or PageView()

    def take_back(self, commands: int) -> None:
        self.request(lambda number: TakeBack(number, self.commands, commands))

    def run(self) -> bytes:
        """Fetch the finished game's run. Raises `IllegalCommand` or `NetworkError`."""
        parts: list[bytes] = []
        while len(parts) <= LARGEST_RUN_SENT // RUN_PART and (not parts or len(parts[-1]) == RUN_PART):
            parts.append(self.request(lambda number: AskRun(number, len(parts))).run)
        return b"".join(parts)

    def chronicle(self) -> ChronicleView | None:
        return self._ask("chronicle").chronicle

    def preview(self, command: Command) -> PreviewView | None:
        """Return what a command would do on the field, or None until the host has said. It never waits.

        The answer wakes the client as any message does, and is here after the next `catch_up`.
        """
        shown = None if self.error else self.previews.get(command)
        return shown if shown and self.seen and fits(shown, self.seen) else None

    def close(self) -> None:
        self.previews.close()
        self.client.close()

    def _ask(self, topic: Topic) -> Reply:
        """Return the host's answer on a topic, or an empty reply if there is none."""
        if topic not in self._answers:
            with contextlib.suppress(IllegalCommand, NetworkError):
                self._answers[topic] = self.request(lambda number: AskAbout(number, topic))
        return self._answers.get(topic) or Reply(0)

    def _ask_for_preview(self, command: Command) -> int:
        number = next(self._numbers)
        with contextlib.suppress(NetworkError):  # The reader tells of a line that is down.
            self.client.send(msgspec.json.encode(AskPreview(number, self.commands, command)))
        return number

    def _meaning(self, command: Command) -> object:
        prompt = self.view().prompt
        if prompt is None or (command["do"].startswith("gm.") and command["do"] not in OF_THE_MOMENT):
            return None  # The game master's words and gifts mean the same at any time.
        return prompt.kind, [choice.label for choice in prompt.choices if choice.command == command]

    def _exchange(self, make: Callable[[int], Request]) -> Reply:
        if self.error:
            raise self.error
        number = next(self._numbers)
        self.client.send(msgspec.json.encode(make(number)))
        update = self._wait_for(lambda update: any(reply.number == number for reply in update.replies))
        return next(reply for reply in update.replies if reply.number == number)

    def _wait_for(self, is_wanted: Callable[[Update], bool]) -> Update:
        deadline = time.monotonic() + ANSWER_SECONDS
        with contextlib.suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                update = self._take(self.client.inbox.get(timeout=left))
                if self.error:
                    raise self.error
                if update and is_wanted(update):
                    return update
        raise NetworkError("no_answer", "the host does not answer")

    def _take(self, message: str | bytes | NetworkError) -> Update | None:
        try:
            if isinstance(message, NetworkError):
                raise message
            update = _read_update(message)
        except NetworkError as error:
            self.error = error
            self.previews.forget(is_line_down=True)
            if error.is_final:
                self.close()
            return None
        self.error, self.roster, self.commands = None, update.roster, update.commands
        if update.starts_afresh:
            self.starts_afresh, self._unread, self.talk = True, [], []
        if update.view:
            self.seen, self._answers = update.view, {}
            self.previews.forget()
        for reply in update.replies:
            self.previews.take(reply)
        earlier_chat = [line for line in update.talk if line.kind == "chat"]
        why_afresh = [line for line in update.talk[-1:] if line.kind == "note"]
        lines = [*earlier_chat, *update.news, *why_afresh] if update.starts_afresh else [*update.news, *update.talk]
        self._unread = [*self._unread, *lines][-UNREAD_KEPT:]
        self.talk = [*self.talk, *update.talk][-UNREAD_KEPT:]
        for picture in update.pictures:
            self.art.take(*picture)
        for language, texts in update.wording.items():
            if sum(map(len, self.wording.values())) < MOST_TEXTS:
                self.wording.setdefault(language, {}).update(
                    pair for pair in texts.items() if not pair[0].startswith(OWN_TEXTS)
                )
        return update


def _read_update(message: str | bytes) -> Update:
    try:
        update = msgspec.json.decode(message, type=Update)
        if update.view:
            check_view(update.view)
        for reply in update.replies:
            for floor in reply.gm_book.floors if reply.gm_book else ():
                check_map(floor.map)
        for texts in update.wording.values():
            for wording in texts.values():
                parse_wording(wording)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise NetworkError("garbled", f"the host sent what cannot be read: {error!a}", is_final=True) from None
    return update


def _granted(reply: Reply) -> Reply:
    if reply.refused:
        error = IllegalCommand(reply.refused)
        error.reason = reply.why or Text("ui.net.malformed")
        raise error
    return reply
