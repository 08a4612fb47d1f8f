"""A table's link: where it listens, with its secret as the last part of the path."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from engine.errors import NetworkError

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
LONGEST_LINK = 500


def new_secret() -> str:
    """Return 128 random bits, in letters that no chat program breaks a link at."""
    return secrets.token_hex(16)


def secret_in(link_or_path: str) -> str:
    return link_or_path.partition("?")[0].rstrip("/").rpartition("/")[2]


def checked_link(written: str) -> str:
    """Return a whole link, trimmed. Raises `NetworkError` if it is not one.

    >>> checked_link(" ws://127.0.0.1:8790/5ec2e7 ")
    'ws://127.0.0.1:8790/5ec2e7'
    """
    link = checked_base(written)
    if not urlsplit(link).path.strip("/"):
        raise NetworkError("bad_link", f"{link!r} has no secret at its end; ask the host for the whole link")
    return link


def checked_base(written: str) -> str:
    """Return a link, or its part before the secret, trimmed. Raises `NetworkError` if it is neither."""
    link = written.strip()
    with suppress(ValueError):
        parts = urlsplit(link)
        is_plain = len(link) <= LONGEST_LINK and link.isascii() and link.isprintable() and not {*" #@"} & {*link}
        if is_plain and parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0:
            return link.rstrip("/")
    raise NetworkError("bad_link", f"{link[:80]!r} is not a table's link, which begins with ws:// or wss://")


def base_of(address: str, port: int) -> str:
    """Return the part of a link that comes before the secret.

    >>> base_of("::1", 8790)
    'ws://[::1]:8790'
    """
    host = _own_address() if address in (EVERY_ADDRESS, "::") else address
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def _own_address() -> str:
    """Return this machine's address on the local network, or its name if that leads only to loopback."""
    name = socket.gethostname()
    with suppress(OSError):
        for address in socket.gethostbyname_ex(name)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return name
