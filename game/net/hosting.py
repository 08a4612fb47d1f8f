"""Running a host: until the program is stopped, or on a thread beside a window."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress

from engine.errors import WriteError
from engine.net.links import EVERY_ADDRESS, LOOPBACK, base_of
from engine.net.server import run_server, serving, wait_until_cancelled
from engine.values.frozen import frozen
from game.net.host import Host
from game.net.hosted_game import HostedGame

USUAL_PORT = 8790


@frozen
class Links:
    """A table's links. `url` is for everybody, and whoever joins by `host_url` also gives out the seats."""

    url: str
    host_url: str


async def host_table(
    hosted_game: HostedGame,
    address: str,
    port: int | None,
    listening: Callable[[Links], object],
    log_fault: Callable[[str], object],
    public: str | None = None,
) -> None:
    """Host until cancelled, under `run_server`. With no port, the table's last is tried first, so links still work."""
    table_file = hosted_game.table_file
    ports = [port] if port else [*filter(None, [table_file.port, USUAL_PORT if port is None else 0]), 0]
    async with serving(Host(hosted_game, log_fault), address, ports) as table_file.port:
        hosted_game.keep()
        near = base_of({EVERY_ADDRESS: LOOPBACK, "::": "::1"}.get(address, address), table_file.port)
        base = public or base_of(address, table_file.port)
        listening(Links(f"{base}/{table_file.secret}", f"{public or near}/{table_file.host_secret}"))
        await wait_until_cancelled()


class HostThread:
    """A host on its own thread, which has the rules to itself. Raises `NetworkError` or `WriteError`."""

    def __init__(self, hosted_game: HostedGame, address: str) -> None:
        self._links: Future[Links] = Future()
        self._stop: Callable[[], object] = lambda: None
        self._thread = threading.Thread(target=lambda: run_server(self._host(hosted_game, address)), daemon=True)
        self._thread.start()
        self.links = self._links.result()

    def close(self) -> None:
        if self._thread.is_alive():
            self._stop()
            self._thread.join()

    async def _host(self, hosted_game: HostedGame, address: str) -> None:
        hosting = asyncio.create_task(host_table(hosted_game, address, None, self._links.set_result, lambda _: None))
        self._stop = lambda: hosting.get_loop().call_soon_threadsafe(hosting.cancel)
        # Every command is in the run already, and closing adds only a keyframe.
        with suppress(asyncio.CancelledError, WriteError), closing(hosted_game):
            try:
                await hosting
            except Exception as error:
                self._links.set_exception(error)
