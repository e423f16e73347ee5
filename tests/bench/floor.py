"""The floor that the server is measured against: a bare asyncio protocol that answers one msgpack frame."""

import asyncio
import socket
import subprocess
import sys
from contextlib import ExitStack

import msgpack
import psutil

CONNECTIONS = 100
_pack = msgpack.Packer().pack


def _frame(fields):
    body = _pack(fields)
    return len(body).to_bytes(4) + body


class _Bare(asyncio.BufferedProtocol):
    """Its peers keep one small request in flight, so each read is one whole frame."""

    buffer = memoryview(bytearray(4096))

    def connection_made(self, transport):
        self.transport = transport

    def get_buffer(self, sizehint):
        return self.buffer

    def buffer_updated(self, nbytes):
        guess = msgpack.unpackb(self.buffer[4:nbytes])
        hint = {"type": "HINT", "turn": guess["turn"], "code": guess["code"], "bulls": 1, "cows": 2}
        self.transport.write(_frame(hint))


async def _serve():
    server = await asyncio.get_running_loop().create_server(_Bare, "127.0.0.1", 0, backlog=2 * CONNECTIONS)
    print(server.sockets[0].getsockname()[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)


def cpu_seconds(pid):
    """The user and system time that a process has used."""
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def _ask(links, rounds):
    request = _frame({"type": "GUESS", "turn": 3, "code": "1234"})
    for _ in range(rounds):
        for link in links:
            link.sendall(request)
        for link in links:
            assert b"HINT" in link.recv(4096)


def measure_floor(rounds: int = 600) -> float:
    """CPU seconds per request in a second process, with a request in flight on each of 100 connections."""
    with ExitStack() as stack:
        bare = subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(bare)
        address = "127.0.0.1", int(bare.stdout.readline())
        links = [stack.enter_context(socket.create_connection(address)) for _ in range(CONNECTIONS)]
        _ask(links, 20)
        before = cpu_seconds(bare.pid)
        _ask(links, rounds)
        return (cpu_seconds(bare.pid) - before) / (rounds * CONNECTIONS)


if __name__ == "__main__":
    asyncio.run(_serve())
