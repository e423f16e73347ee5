"""What the client needs of a server that it runs itself. `bullring` hands it the real one."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Protocol

from bullring_protocol.address import Address
from bullring_protocol.limits import Limits

LOOPBACK = "127.0.0.1"


class Served(Protocol):
    address: Address
    lan_addresses: list[Address]

    async def stop(self, *, for_good: bool = False) -> None: ...


StartServer = Callable[[str | None, int, Path | None, Limits], Awaitable[Served]]
"""Takes the host to listen on (None for all), the port, the store's folder (None for none) and limits."""


def own_address(server: Served) -> Address:
    """Where this machine reaches its own server."""
    host, port = server.address
    return Address({"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host), port)
