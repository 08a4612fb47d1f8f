"""The server. It lets in those who know a secret, and keeps any one of them from holding up the others."""

import asyncio
import errno
import hmac
import logging
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any, Protocol

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from engine.errors import NetworkError
from engine.net.links import secret_in

LARGEST_MESSAGE = 8192
MOST_LINES = 40
MOST_STRANGERS = 200
"""Connections that have not been let in. On Windows the loop fails if it must watch more than 512 sockets."""
SIGNAL_CHECK_SECONDS = 0.25
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 40, 80
MOST_OVERDRAWN = 400
"""Messages that are refused for their rate still count, and so many in a row end the line."""
PATIENCE_SECONDS = 15
"""For a first message, an answer to a ping, or room to send."""
TURNED_AWAY = 4000
"""The close code of a line that should not call again. The close reason says why."""
_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())
_LOG.propagate = False


class Connection:
    """One connection. Nothing is queued on it: what is due is asked for when it has room, and so is the latest."""

    def __init__(self, secret: str) -> None:
        self.secret = secret
        self.turned_away: str | None = None
        self.stirred = asyncio.Event()
        self._allowance, self._counted_at = float(MESSAGES_AT_ONCE), time.monotonic()

    def affords(self, messages: int = 1) -> bool:
        """Counts them against its rate."""
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) * MESSAGES_A_SECOND, now
        self._allowance = min(self._allowance + earned, MESSAGES_AT_ONCE) - messages
        if self._allowance < -MOST_OVERDRAWN:
            self.turn_away("too_fast")
        return self._allowance >= 0

    def turn_away(self, why: str) -> None:
        self.turned_away = self.turned_away or why
        self.stirred.set()


class Listener(Protocol):
    """It is called on one thread, and sets a line's `stirred` when something is due to it."""

    @property
    def secrets(self) -> Sequence[str]: ...

    def hear(self, line: Connection, message: str | bytes) -> None: ...

    def due(self, line: Connection) -> bytes | None:
        """A text message, in UTF-8."""

    def part(self, line: Connection) -> None: ...

    def suffer(self, fault: Exception) -> None:
        """One of the other methods has raised this. Its line has been closed, and the rest go on."""

    def work(self) -> float | None:
        """Do what nobody asks for. Gives the seconds until the next time, or None to wait for a message."""


def run_server(main: Coroutine[Any, Any, None]) -> None:
    """Use in place of `asyncio.run`, whose loop on Windows stops listening for good once a caller resets."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_report_unless_reset)
        runner.run(main)


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows `accept` fails for a caller that has already gone, and asyncio would print a traceback."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


async def wait_until_cancelled() -> None:
    """Wake now and then, because on Windows Ctrl-C does not interrupt the wait for sockets."""
    while True:
        await asyncio.sleep(SIGNAL_CHECK_SECONDS)


@asynccontextmanager
async def serving(service: Listener, address: str, ports: Sequence[int]) -> AsyncIterator[int]:
    """On the first of these ports that is free, which it gives. Raises `NetworkError`."""
    switchboard = _Switchboard(service)
    for port in ports:
        try:
            server = await serve(
                switchboard.talk,
                address,
                port,
                create_connection=switchboard.connection_class(),
                process_request=switchboard.admit,
                origins=[None],  # A web page must not be able to knock.
                max_size=LARGEST_MESSAGE,
                ping_interval=PATIENCE_SECONDS,
                ping_timeout=PATIENCE_SECONDS,
                close_timeout=1,
                server_header=None,
                logger=_LOG,
            )
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", None) or error
        else:
            async with server:
                chores = asyncio.create_task(switchboard.work())
                try:
                    yield next(iter(server.sockets)).getsockname()[1]
                finally:
                    chores.cancel()
            return
    raise NetworkError("cannot_listen", f"cannot listen on {address}, port {port}: {why}")


class _Switchboard:
    def __init__(self, service: Listener) -> None:
        self._service, self._lines = service, 0
        self._has_heard = asyncio.Event()
        self._strangers: list[ServerConnection] = []

    def connection_class(self) -> type[ServerConnection]:
        """Return a class of connections that drop the oldest stranger when there are too many."""
        strangers = self._strangers

        class Connection(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                strangers.append(self)
                if len(strangers) > MOST_STRANGERS:
                    strangers.pop(0).transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                with suppress(ValueError):
                    strangers.remove(self)

        return Connection

    def admit(self, connection: ServerConnection, request: Request) -> Response | None:
        given = secret_in(request.path).encode(errors="replace")
        if not any(hmac.compare_digest(given, secret.encode()) for secret in self._service.secrets):
            return connection.respond(HTTPStatus.FORBIDDEN, "Wrong secret.\n")
        if self._lines >= MOST_LINES:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The table is full.\n")
        return None

    async def talk(self, connection: ServerConnection) -> None:
        line = Connection(secret_in(connection.request.path if connection.request else ""))
        with suppress(ValueError):
            self._strangers.remove(connection)
        self._lines += 1
        halves = [asyncio.create_task(half(connection, line)) for half in (self._listen, self._speak)]
        try:
            for half in (await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED))[0]:
                with suppress(ConnectionClosed):
                    half.result()
        except TimeoutError:
            connection.transport.abort()
        except Exception as fault:
            line.turn_away("fault")
            self._service.suffer(fault)
        finally:
            for half in halves:
                half.cancel()
                half.add_done_callback(lambda done: done.cancelled() or done.exception())  # Or asyncio would print it.
            self._lines -= 1
            self._service.part(line)
            self._has_heard.set()
        if line.turned_away:
            await connection.close(TURNED_AWAY, line.turned_away)

    async def work(self) -> None:
        while True:
            self._has_heard.clear()
            try:
                seconds = self._service.work()
            except Exception as fault:
                seconds = None
                self._service.suffer(fault)
            if seconds is None:
                await self._has_heard.wait()
            else:
                await asyncio.sleep(seconds)

    async def _listen(self, connection: ServerConnection, line: Connection) -> None:
        message = await asyncio.wait_for(connection.recv(), PATIENCE_SECONDS)
        while not line.turned_away:
            self._service.hear(line, message)
            self._has_heard.set()
            await asyncio.sleep(0)  # Messages that are already here would be read without giving others a turn.
            message = await connection.recv()

    async def _speak(self, connection: ServerConnection, line: Connection) -> None:
        while await line.stirred.wait() and not line.turned_away:
            line.stirred.clear()
            if message := self._service.due(line):
                await asyncio.wait_for(connection.send(message, text=True), PATIENCE_SECONDS)
