"""Plays one player's games through a real server, several at once, and hands them on in their order."""

import asyncio
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from random import Random

from bullring_arena.draw import Draw
from bullring_arena.tally import GameRecord, Tally
from bullring_arena.tournament import Tournament
from bullring_client.custom.talk import Forfeit
from bullring_client.guessers import Forfeited, make_guesser
from bullring_client.player import Player
from bullring_client.serving import LOOPBACK, StartServer
from bullring_protocol.address import Address
from bullring_protocol.limits import Limits
from bullring_protocol.requests import Join, Wishes
from bullring_rules.match import Role
from bullring_rules.record import BoardRecord

GAMES_PER_SERVER = 2_000
"""A server keeps every match that it has seen, and ours has only memory to keep them in."""
_LIMITS = Limits(messages_per_second=sys.maxsize)
_MAKER = "Arena"


class Games:
    def __init__(
        self, tournament: Tournament, spec: str, tally: Tally, finished: Callable[[GameRecord], None]
    ) -> None:
        """`finished` gets each record once `tally` has it."""
        self._tournament, self._spec, self._tally, self._finished = tournament, spec, tally, finished
        self._draw = Draw(tournament.rules, tournament.seed)
        self._early: dict[int, GameRecord] = {}
        self._lanes: list[asyncio.Task[None]] = []

    async def play(self, start_server: StartServer, parallel: int) -> None:
        """Play all that the tally lacks."""
        while not self._tally.is_complete:
            games = range(len(self._tally.costs), self._tournament.games)[:GAMES_PER_SERVER]
            server, queue = await start_server(LOOPBACK, 0, None, _LIMITS), iter(games)
            try:
                async with asyncio.TaskGroup() as group:
                    lanes = range(min(parallel, len(games)))
                    self._lanes = [group.create_task(self._lane(server.address, n, queue)) for n in lanes]
            except* Exception as failures:
                raise failures.exceptions[0] from None
            finally:
                await server.stop(for_good=True)

    async def _lane(self, address: Address, number: int, queue: Iterator[int]) -> None:
        room, wishes = f"lane {number}", Wishes(self._tournament.rules)
        maker = Player(address, Join(_MAKER, Role.MAKER, room, terms=wishes, keep_role=True))
        breaker = Player(address, Join("Bot", Role.BREAKER, room, terms=wishes, keep_role=True))
        async with AsyncExitStack() as seats:
            for player in (maker, breaker):
                await player.start()
                seats.push_async_callback(player.disconnect)
            for game in queue:
                self._take(await self._game(maker, breaker, game))
                if self._tally.retirement:
                    return
                await maker.rematch()
                await breaker.rematch()

    async def _game(self, maker: Player, breaker: Player, game: int) -> GameRecord:
        tournament, secret = self._tournament, self._draw.secret(game)
        await maker.next_move()
        await maker.set_secret(secret)
        random = Random(f"{tournament.seed} guess {game}")
        guesser = make_guesser(
            self._spec, tournament.rules, random, game=game, move_seconds=tournament.move_time
        )
        forfeit: Forfeit | None = None
        try:
            while await breaker.next_move():
                await breaker.guess(await guesser.guess(breaker.turns))
        except Forfeited as failure:
            forfeit = failure.forfeit
            await breaker.resign()
        finally:
            await guesser.close()
        await maker.until(lambda: maker.is_finished)
        match = maker.match
        assert match is not None and match.outcome is not None
        return GameRecord(
            rules=tournament.rules,
            players=(_MAKER, self._tally.name),
            boards=(BoardRecord(secret=match.boards[0].secret, turns=match.boards[0].turns),),
            outcome=match.outcome,
            game=game + 1,
            seconds=round(guesser.seconds, 7),
            forfeit=forfeit,
        )

    def _take(self, record: GameRecord) -> None:
        tally = self._tally
        self._early[record.game] = record
        while not tally.is_complete and (due := self._early.pop(len(tally.costs) + 1, None)):
            tally.add(due)
            self._finished(due)
        if tally.retirement:
            for lane in self._lanes:
                if lane is not asyncio.current_task():
                    lane.cancel()
