"""A host under the habits of Windows: its usual event loop, its Ctrl-C, and its limit on sockets."""

import asyncio
import errno
import json
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from engine.net.client import probe
from engine.net.links import LOOPBACK
from game.net.guest import Guest
from game.net.hosted_game import HostedGame
from game.net.hosting import HostThread
from game.net.messages import BeginGame

TIMEOUT_SECONDS = 60
MOST_SOCKETS_ON_WINDOWS = 512


class LikeTheProactor(asyncio.SelectorEventLoop):
    """It takes its first caller for one that has reset, and stops listening as the usual loop of Windows then does."""

    def _accept_connection(self, _factory, listener, *_others):
        self.remove_reader(listener)


def reset_a_connection(link):
    with socket.create_connection((LOOPBACK, urlsplit(link).port)) as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def test_a_host_beside_a_window_outlives_a_reset(home, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", LikeTheProactor)
    with closing(HostThread(HostedGame.new("7", {}, ()), LOOPBACK)) as host:
        reset_a_connection(host.links.url)
        with closing(Guest(host.links.host_url, "Anna", "a" * 16)) as guest:
            assert guest.request(BeginGame).refused is None


def test_the_host_command_outlives_a_reset_and_ends_on_a_ctrl_c_that_interrupts_no_wait(home):
    with subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        try:
            link = json.loads(host.stdout.readline())["url"]
            reset_a_connection(link)
            probe(link)
            host.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            host.kill()
    assert host.returncode == 0


def test_a_caller_that_is_gone_before_it_is_accepted_is_passed_over_in_silence(home, monkeypatch, caplog):
    accept, failures = socket.socket.accept, [ConnectionResetError(errno.ECONNRESET, "reset")]

    def as_on_windows(listener):
        if failures:
            accept(listener)[0].close()
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", as_on_windows)
    with closing(HostThread(HostedGame.new("7", {}, ()), LOOPBACK)) as host:
        reset_a_connection(host.links.url)
        probe(host.links.url)
    assert (failures, caplog.text) == ([], "")


def test_silent_callers_cannot_fill_the_host_or_push_a_guest_out(home):
    with ExitStack() as leaving:
        links = leaving.enter_context(closing(HostThread(HostedGame.new("7", {}, ()), LOOPBACK))).links
        guest = leaving.enter_context(closing(Guest(links.host_url, "Anna", "a" * 16)))
        address, callers = (LOOPBACK, urlsplit(links.url).port), []
        for count in range(MOST_SOCKETS_ON_WINDOWS // 2):
            callers.append(leaving.enter_context(socket.create_connection(address)))
            if count % 50 == 0:
                probe(links.url)  # By its answer, the host has taken all the calls before it.
        probe(links.url)
        callers[0].setblocking(False)
        assert callers[0].recv(1) == b""
        assert guest.request(BeginGame).refused is None


if __name__ == "__main__":
    import _thread
    import threading

    from game.cli import main

    asyncio.events.new_event_loop = LikeTheProactor
    # As on Windows, the signal is only noted, by another thread.
    threading.Thread(target=lambda: (sys.stdin.read(), _thread.interrupt_main()), daemon=True).start()
    sys.argv[1:] = ["host", "--port", "0", "--json"]
    main()
