"""Run inside a network namespace of its own: a game appears on the LAN, is joined, and is killed."""

import asyncio
import subprocess

from tests.cli import BULLRING

from bullring_client.discovery import search_lan


async def main():
    changed = asyncio.Event()

    async def report_when(condition):
        while not condition():
            await changed.wait()
            changed.clear()
        print([(found.who, found.game, found.seat) for found in search.rooms], flush=True)

    def start(*arguments):
        pipe = subprocess.PIPE
        return subprocess.Popen([*BULLRING, *arguments], stdin=pipe, stdout=pipe, text=True)

    async with search_lan(changed.set) as search:
        private = start("host", "--private", "--port", "0", "--name", "Cleo")
        await report_when(lambda: search.servers)
        host = start("host", "--as", "maker", "--rules", "moo", "--name", "Ann")
        await report_when(lambda: search.rooms)
        guest = start("join", "--name", "Bob")
        await report_when(lambda: search.rooms[0].listing.playing)
        host.kill()
        await report_when(lambda: not search.rooms)
        code = private.stdout.readline().split()[-1]
        print(start("join", "--code", code, "--as", "maker").communicate("q\n")[0].splitlines()[-1])
    for process in (private, host, guest):
        process.kill()


asyncio.run(asyncio.wait_for(main(), 90))
