"""Drives a LiveSplit that runs on this machine, through its TCP server."""

import contextlib
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from engine.errors import SetupError
from engine.storage.runs.records import Outline
from engine.texts.catalogue import Text
from game.session.runs.livesplit import SUBSPLIT, segment_name
from game.session.runs.stats import checkpoints_of

HOST = "127.0.0.1"
SECONDS_TO_ANSWER = 2
LONGEST_ANSWER, MOST_SKIPS = 4096, 500


class LiveSplit:
    """Starts, splits and stops the timer as a game goes on. It talks on a thread of its own, so no frame waits.

    It asks which segment is next, so any splits can be loaded: rooms that they lack are not split, and those that the
    party did not enter are skipped.
    """

    def __init__(self, port: int) -> None:
        """Connect. Raises `SetupError`."""
        self._port = port
        try:
            self._connect()
        except OSError as error:
            advice = "start it with Control > Start TCP Server"
            raise SetupError(f"no LiveSplit answers on port {port} ({error}); {advice}") from None
        self._thread = ThreadPoolExecutor(1)
        self._run: tuple[int, bytes] | None = None
        self._marks = self._passed = 0
        self._is_running = False
        self.is_lost = False
        """Whether the last message failed. The next one connects again."""

    def follow(self, run: Outline | None, ms: int, say: Callable[[Text], str]) -> None:
        """Tell the timer what has happened in the open game since the last call."""
        if run and (key := (run.header.time, run.header.hash)) != self._run:
            self._run, self._marks, self._passed = key, len(run.summary.marks), len(checkpoints_of(run))
            self._is_running = run.summary.outcome is None
            if self._is_running:
                self._later(self._start, ms, sum(not split.is_room for split in checkpoints_of(run)))
        elif run and (len(run.summary.marks) != self._marks or (run.summary.outcome and self._is_running)):
            passed = checkpoints_of(run)
            for split in passed[self._passed :]:
                self._later(self._split, segment_name(split, say), split.ms)
            self._marks, self._passed = len(run.summary.marks), len(passed)
        if (should_run := run is not None and run.summary.outcome is None) != self._is_running:
            self._is_running = should_run
            self._later(self._send, *(("resume", _game_time(ms)) if should_run else ("pause",)))

    def close(self) -> None:
        self.follow(None, 0, str)
        self._thread.shutdown()
        self._disconnect()

    def _later(self, action: Callable[..., None], *args: object) -> None:
        self._thread.submit(self._attempt, partial(action, *args))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            if self.is_lost:
                self._connect()
            action()
            self.is_lost = False
        except OSError:
            self.is_lost = True
            self._disconnect()

    def _start(self, ms: int, seals: int) -> None:
        self._send("reset", "starttimer", "initgametime", _game_time(ms))
        for _ in range(seals):
            self._skip_rooms()
            self._send("skipsplit")

    def _split(self, name: str, ms: int) -> None:
        if not name.startswith(SUBSPLIT):
            self._skip_rooms()
        elif self._next_segment() != name:
            return
        self._send(_game_time(ms), "split")

    def _skip_rooms(self) -> None:
        for _ in range(MOST_SKIPS):
            if not (name := self._next_segment()).startswith(SUBSPLIT) or name == SUBSPLIT:  # That is "no segment".
                return
            self._send("skipsplit")

    def _next_segment(self) -> str:
        self._send("getcurrentsplitname")
        if not (answer := self._answers.readline(LONGEST_ANSWER)):
            raise ConnectionResetError
        return answer.decode(errors="replace").strip()

    def _send(self, *commands: str) -> None:
        self._socket.sendall("".join(f"{command}\r\n" for command in commands).encode())

    def _connect(self) -> None:
        self._socket = socket.create_connection((HOST, self._port), SECONDS_TO_ANSWER)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._answers = self._socket.makefile("rb")

    def _disconnect(self) -> None:
        with contextlib.suppress(OSError):
            self._answers.close()
            self._socket.close()


def _game_time(ms: int) -> str:
    return f"setgametime {ms // 1000}.{ms % 1000:03}"
