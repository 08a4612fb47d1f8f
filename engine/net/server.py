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
MOST_CONNECTIONS = 40
MOST_STRANGERS = 200
"""The limit on sockets that have not been let in. On Windows the loop fails if it must watch more than 512."""
SIGNAL_CHECK_SECONDS = 0.25
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 40, 80
MOST_OVERDRAWN = 400
"""How many messages in a row may be refused for their rate before the connection is closed."""
TIMEOUT_SECONDS = 15
"""How long to wait for a first message, an answer to a ping, or room to send."""
REJECTED = 4000
"""The close code of a client that should not reconnect. The close reason says why."""
SILENT_LOG = logging.getLogger(__name__)
SILENT_LOG.addHandler(logging.NullHandler())
SILENT_LOG.propagate = False


class Connection:
    """One client's state. Nothing is queued: its next message is asked for when it has room, so is the latest."""

    def __init__(self, secret: str) -> None:
        self.secret = secret
        self.rejection: str | None = None
        self.has_output = asyncio.Event()
        self._allowance, self._counted_at = float(MESSAGES_AT_ONCE), time.monotonic()

    def is_within_rate(self, messages: int = 1) -> bool:
        """Count messages against the client's rate, and return whether it allows them."""
        now = time.monotonic()
        earned, self._counted_at = (now - self._counted_at) * MESSAGES_A_SECOND, now
        self._allowance = min(self._allowance + earned, MESSAGES_AT_ONCE) - messages
        if self._allowance < -MOST_OVERDRAWN:
            self.reject("too_fast")
        return self._allowance >= 0

    def reject(self, why: str) -> None:
        self.rejection = self.rejection or why
        self.has_output.set()


class Service(Protocol):
    """What a server runs, all on one thread. It sets a connection's `has_output` when it has something to send."""

    @property
    def secrets(self) -> Sequence[str]: ...

    def receive(self, connection: Connection, message: str | bytes) -> None: ...

    def next_message(self, connection: Connection) -> bytes | None:
        """Return what is to be sent now, as text in UTF-8."""

    def disconnect(self, connection: Connection) -> None: ...

    def on_fault(self, fault: Exception) -> None:
        """Note an exception from another of these methods. Its connection has been closed, and the rest go on."""

    def work(self) -> float | None:
        """Do background work. Return the seconds until the next time, or None to wait for a message."""


def run_server(main: Coroutine[Any, Any, None]) -> None:
    """Run in place of `asyncio.run`, whose loop on Windows stops listening for good once a client resets."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_report_unless_reset)
        runner.run(main)


def _report_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Report the loop's errors, but not the one that Windows gives when a client leaves before `accept`."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


async def wait_until_cancelled() -> None:
    """Wait for ever, but wake now and then, because on Windows Ctrl-C does not interrupt the wait for sockets."""
    while True:
        await asyncio.sleep(SIGNAL_CHECK_SECONDS)


@asynccontextmanager
async def serving(service: Service, address: str, ports: Sequence[int]) -> AsyncIterator[int]:
    """Listen on the first of these ports that is free, and yield it. Raises `NetworkError`."""
    handler = _Server(service)
    for port in ports:
        try:
            server = await serve(
                handler.talk,
                address,
                port,
                create_connection=handler.connection_class(),
                process_request=handler.admit,
                origins=[None],  # A web page must not be able to knock.
                max_size=LARGEST_MESSAGE,
                ping_interval=TIMEOUT_SECONDS,
                ping_timeout=TIMEOUT_SECONDS,
                close_timeout=1,
                server_header=None,
                logger=SILENT_LOG,
            )
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", None) or error
        else:
            async with server:
                background = asyncio.create_task(handler.work())
                try:
                    yield next(iter(server.sockets)).getsockname()[1]
                finally:
                    background.cancel()
            return
    raise NetworkError("cannot_listen", f"cannot listen on {address}, port {port}: {why}")


class _Server:
    def __init__(self, service: Service) -> None:
        self._service, self._connections = service, 0
        self._has_input = asyncio.Event()
        self._strangers: list[ServerConnection] = []

    def connection_class(self) -> type[ServerConnection]:
        """Return a class of connections that drop the oldest stranger when there are too many."""
        strangers = self._strangers

        class TrackedSocket(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                strangers.append(self)
                if len(strangers) > MOST_STRANGERS:
                    strangers.pop(0).transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                super().connection_lost(exc)
                with suppress(ValueError):
                    strangers.remove(self)

        return TrackedSocket

    def admit(self, socket: ServerConnection, request: Request) -> Response | None:
        given = secret_in(request.path).encode(errors="replace")
        if not any(hmac.compare_digest(given, secret.encode()) for secret in self._service.secrets):
            return socket.respond(HTTPStatus.FORBIDDEN, "Wrong secret.\n")
        if self._connections >= MOST_CONNECTIONS:
            return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The table is full.\n")
        return None

    async def talk(self, socket: ServerConnection) -> None:
        connection = Connection(secret_in(socket.request.path if socket.request else ""))
        with suppress(ValueError):
            self._strangers.remove(socket)
        self._connections += 1
        tasks = [asyncio.create_task(task(socket, connection)) for task in (self._read_from, self._write_to)]
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                with suppress(ConnectionClosed):
                    task.result()
        except TimeoutError:
            socket.transport.abort()
        except Exception as fault:
            connection.reject("fault")
            self._service.on_fault(fault)
        finally:
            for task in tasks:
                task.cancel()
                task.add_done_callback(lambda done: done.cancelled() or done.exception())  # Or asyncio would print it.
            self._connections -= 1
            self._service.disconnect(connection)
            self._has_input.set()
        if connection.rejection:
            await socket.close(REJECTED, connection.rejection)

    async def work(self) -> None:
        while True:
            self._has_input.clear()
            try:
                seconds = self._service.work()
            except Exception as fault:
                seconds = None
                self._service.on_fault(fault)
            if seconds is None:
                await self._has_input.wait()
            else:
                await asyncio.sleep(seconds)

    async def _read_from(self, socket: ServerConnection, connection: Connection) -> None:
        message = await asyncio.wait_for(socket.recv(), TIMEOUT_SECONDS)
        while not connection.rejection:
            self._service.receive(connection, message)
            self._has_input.set()
            await asyncio.sleep(0)  # Messages that are already here would be read without giving others a turn.
            message = await socket.recv()

    async def _write_to(self, socket: ServerConnection, connection: Connection) -> None:
        while await connection.has_output.wait() and not connection.rejection:
            connection.has_output.clear()
            if message := self._service.next_message(connection):
                await asyncio.wait_for(socket.send(message, text=True), TIMEOUT_SECONDS)
