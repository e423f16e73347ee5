"""Stands between a client and the server, to lose, change or record what passes."""

import asyncio
from contextlib import suppress

import msgpack

from bullring_protocol.address import Address

CUT = object()
"""From a filter: lose this message, and the connection with it."""


def once(kind, result):
    """A filter that gives `result` for the first message of a type, and passes all the others."""
    waiting = [result]
    return lambda message: waiting.pop() if message["type"] == kind and waiting else message


class Relay:
    def __init__(self, server):
        self._server, self._writers = server, set()
        self.upward = self.downward = lambda message: message
        """Each takes a message, and returns what to pass on: a message, None or CUT."""
        self.sent_up, self.connections = [], 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = Address(*self._listener.sockets[0].getsockname())
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        await asyncio.sleep(0)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, from_client, to_client):
        self.connections += 1
        self._writers.add(to_client)
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection(*self._server)
            self._writers.add(to_server)
            ends = (to_client, to_server)
            await asyncio.gather(
                self._pump(from_client, to_server, self._up, ends),
                self._pump(from_server, to_client, lambda message: self.downward(message), ends),
            )
        to_client.close()

    def _up(self, message):
        self.sent_up.append(message)
        return self.upward(message)

    async def _pump(self, reader, writer, change, ends):
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                size = int.from_bytes(await reader.readexactly(4))
                message = change(msgpack.unpackb(await reader.readexactly(size)))
                if message is CUT:
                    break
                if message is not None:
                    body = msgpack.packb(message)
                    writer.write(len(body).to_bytes(4) + body)
        for end in ends:
            end.close()
