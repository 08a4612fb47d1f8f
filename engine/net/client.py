"""The client's end of a connection. A thread of its own reads, and reconnects whenever the connection drops."""

import queue
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from engine.errors import NetworkError
from engine.net.links import checked_link
from engine.net.server import REJECTED, SILENT_LOG, TIMEOUT_SECONDS

LARGEST_MESSAGE = 8 * 2**20
MOST_UNREAD = 64
CONNECT_SECONDS, PAUSE_SECONDS = 5, 1
REFUSALS: dict[int, tuple[str, str]] = {
    HTTPStatus.FORBIDDEN: ("wrong_secret", "the secret in the link is not this table's"),
    HTTPStatus.SERVICE_UNAVAILABLE: ("full", "the table is full"),
}
REJECTIONS = {
    "bad_name": "the host does not take that name",
    "name_taken": "somebody at this table has that name; take another",
    "other_version": "the host has another version of the game",
    "replaced": "you have joined this table from another window",
    "too_fast": "the host was sent too many messages",
    "fault": "the host has met a fault",
    "malformed": "the host could not read what was sent",
}


def probe(link: str) -> None:
    """Raise `NetworkError` unless a host answers at the link and takes its secret."""
    with ExitStack() as cleanup:
        _connect(checked_link(link), cleanup)


def _connect(link: str, cleanup: ExitStack) -> ClientConnection:
    try:
        opening = connect(
            link,
            open_timeout=CONNECT_SECONDS,
            close_timeout=PAUSE_SECONDS,
            ping_interval=TIMEOUT_SECONDS,
            ping_timeout=TIMEOUT_SECONDS,
            max_size=LARGEST_MESSAGE,
            proxy=True if link.startswith("wss:") else None,  # A proxy would read a plain link's secret.
            logger=SILENT_LOG,
        )
        return cleanup.enter_context(opening)
    except InvalidStatus as error:
        code, why = REFUSALS.get(error.response.status_code, ("unreachable", f"no table answers there: {error}"))
        raise NetworkError(code, why, is_final=code == "wrong_secret") from None
    except (OSError, ValueError, ImportError, WebSocketException) as error:
        raise NetworkError("unreachable", f"no table answers there: {error}") from None


class Client:
    """A connection that sends `greeting` each time it opens. Raises `NetworkError` if the first try fails."""

    def __init__(self, link: str, greeting: bytes) -> None:
        self._link, self._greeting = checked_link(link), greeting
        self.inbox: queue.Queue[str | bytes | NetworkError] = queue.Queue(MOST_UNREAD)
        """What has come, with an error for each dropped connection. After one that `is_final`, nothing more comes."""
        self.wake: Callable[[], object] = lambda: None
        """Called on the reading thread whenever something has come."""
        self._is_closed, self._cleanup = threading.Event(), ExitStack()
        self._connection = self._open()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: bytes) -> None:
        """Send a text message. Raises `NetworkError`."""
        try:
            self._connection.send(message, text=True)
        except ConnectionClosed:
            raise NetworkError("lost", "the line to the host is down") from None

    def close(self) -> None:
        self._is_closed.set()
        self._connection.close()

    def _open(self) -> ClientConnection:
        self._cleanup.close()
        connection = _connect(self._link, self._cleanup)
        with suppress(ConnectionClosed):  # The reader finds out why.
            connection.send(self._greeting, text=True)
        return connection

    def _read(self) -> None:
        with self._cleanup:
            while not self._is_closed.is_set():
                try:
                    self._deliver(self._connection.recv())
                except ConnectionClosed as closed:
                    if closed.rcvd and closed.rcvd.code == REJECTED:
                        why = closed.rcvd.reason if closed.rcvd.reason in REJECTIONS else "malformed"
                        self._deliver(NetworkError(why, REJECTIONS[why], is_final=True))
                        return
                    self._deliver(NetworkError("lost", "the line to the host is down"))
                    self._reconnect()

    def _reconnect(self) -> None:
        while not self._is_closed.wait(PAUSE_SECONDS):
            try:
                self._connection = self._open()
                return
            except NetworkError as error:
                if error.is_final:
                    self._deliver(error)
                    self._is_closed.set()

    def _deliver(self, message: str | bytes | NetworkError) -> None:
        while not self._is_closed.is_set():
            with suppress(queue.Full):
                self.inbox.put(message, timeout=PAUSE_SECONDS)
                self.wake()
                return
