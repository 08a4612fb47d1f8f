"""A guest's previews. They are asked for without waiting, as a pointer may cross many tiles in a second."""

import threading
import time
from collections.abc import Callable

import msgspec

from game.client.model import Command, PreviewView
from game.net.messages import Reply

PAUSE_SECONDS = 0.05
"""The least time between two questions. It leaves half of a guest's rate of messages to everything else."""
MOST_KEPT = 500
WORTH_ASKING_AGAIN = ("stale", "too_fast")


class Previews:
    """The host's answers for the present view. One question is out at a time, and only the latest one waits for it.

    `ask` sends a question and returns its number. `wake` has `ask_if_due` called soon, from any thread.
    """

    def __init__(self, ask: Callable[[Command], int], wake: Callable[[], object]) -> None:
        self._ask, self._wake = ask, wake
        self._known: dict[bytes, PreviewView | None] = {}
        self._wanted: Command | None = None
        self._asked: tuple[int, bytes | None] | None = None
        """The question that is out: its number, and its command's key unless the view has changed since."""
        self._due = 0.0
        self._alarm: threading.Timer | None = None

    def get(self, command: Command) -> PreviewView | None:
        """Return a command's preview if it has come, and otherwise ask for it."""
        key = _key(command)
        self._wanted = None if key in self._known else command
        self.ask_if_due()
        return self._known.get(key)

    def has(self, command: Command) -> bool:
        return _key(command) in self._known

    def ask_if_due(self) -> None:
        if self._wanted is None or self._asked or self.has(self._wanted):
            return
        if (left := self._due - time.monotonic()) <= 0:
            self._due = time.monotonic() + PAUSE_SECONDS
            self._asked = self._ask(self._wanted), _key(self._wanted)
        elif not (self._alarm and self._alarm.is_alive()):
            self._alarm = threading.Timer(left + PAUSE_SECONDS / 2, self._wake)  # A coarse clock may ring early.
            self._alarm.daemon = True
            self._alarm.start()

    def take(self, reply: Reply) -> None:
        if self._asked and self._asked[0] == reply.number:
            key, self._asked = self._asked[1], None
            if len(self._known) >= MOST_KEPT:
                self._known.clear()
            if key and reply.refused not in WORTH_ASKING_AGAIN:
                self._known[key] = reply.preview

    def forget(self, *, is_line_down: bool = False) -> None:
        """Drop what was known of the last view. A question on a line that is down will have no answer."""
        self._known.clear()
        self._wanted = None
        self._asked = (self._asked[0], None) if self._asked and not is_line_down else None

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()


def _key(command: Command) -> bytes:
    return msgspec.json.encode(command, order="sorted")
