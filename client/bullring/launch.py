"""Starts a game in the TUI or in plain mode, handing either the real server."""

import asyncio
import os
import sys

from msgspec.structs import replace

from bullring_client import saves, sitting
from bullring_client.discovery import Found, locate_private_room
from bullring_client.follower import Watcher
from bullring_client.plain import finding, game
from bullring_client.plain.terminal import EndOfInput, Terminal
from bullring_client.saves import Kind, Save, Setup
from bullring_client.settings import load_settings
from bullring_client.sitting import Sitting
from bullring_protocol.address import Address
from bullring_protocol.requests import Join, Watch
from bullring_rules.errors import BullringError
from bullring_rules.match import Role
from bullring_server.server import start_server
from bullring_tui.wishes import Watching, Wish


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return (
        all(stream is not None and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
    )


def open_home() -> None:
    if has_screen():
        _run_tui(None)
    else:
        play(Setup(Kind.COMPUTER, Join(load_settings().player_name, Role.BREAKER)), plain=True)


def play(setup: Setup, *, plain: bool) -> None:
    """A guest's `setup` with no host searches the LAN."""
    if plain or not has_screen():
        asyncio.run(_play_plain(setup))
    else:
        _run_tui(setup)


def resume(*, plain: bool) -> None:
    if (save := saves.unfinished_game()) is None:
        raise BullringError("No unfinished game is waiting, unless it is open in another window.")
    if plain or not has_screen():
        asyncio.run(game.play(Sitting(save, start_server), Terminal()))
    else:
        _run_tui(save)


def watch(address: Address | None, request: Watch, *, plain: bool) -> None:
    if plain or not has_screen():
        asyncio.run(_watch_plain(address, request))
    else:
        _run_tui(Watching(address, request))


def _run_tui(wish: Wish) -> None:
    from bullring_tui.app import run_app

    run_app(wish, start_server)


async def _play_plain(setup: Setup) -> None:
    terminal = Terminal()
    try:
        save = await _offer_unfinished(terminal)
    except EndOfInput:
        return
    if save is None and setup.kind is Kind.GUEST and setup.host is None:
        setup = await _with_server(setup, terminal)
    await game.play(Sitting(save or saves.new_save(setup), start_server), terminal)


async def _offer_unfinished(terminal: Terminal) -> Save | None:
    """A script's input is meant for a new game, so a script is only told of the old one."""
    if (save := saves.unfinished_game()) is None:
        return None
    answer = "n"
    if terminal.is_interactive:
        terminal.say(f"You have an unfinished game: {save.progress.summary}.")
        answer = (await terminal.ask("Resume it? y, n, or d to discard it: ")).strip().lower()
    else:
        terminal.note(f"You have an unfinished game ({save.progress.summary}): bullring resume takes it up.")
    if answer in ("", "y", "yes"):
        return save
    if answer in ("d", "discard"):
        await sitting.discard(save, start_server)
    else:
        save.release()
    return None


async def _with_server(setup: Setup, terminal: Terminal) -> Setup:
    join = setup.join
    if join.code:
        address = await locate_private_room(await finding.find_servers(terminal), join.code)
    else:
        found = await finding.find_room(lambda found: found.fits(join), terminal)
        address, join = found.address, replace(join, room=found.listing.room)
    return replace(setup, join=join, host=address.host, port=address.port)


async def _watch_plain(address: Address | None, request: Watch) -> None:
    terminal = Terminal()

    def fits(found: Found) -> bool:
        return request.room is None or request.room.casefold() == found.listing.room.casefold()

    if address is None and request.code:
        address = await locate_private_room(await finding.find_servers(terminal), request.code)
    elif address is None:
        found = await finding.find_room(fits, terminal)
        address, request = found.address, Watch(found.listing.room)
    await game.watch(Watcher(address, request), terminal)
