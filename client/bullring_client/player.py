"""A seat in a room: makes moves that count exactly once, and looks after the maker's secret."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from bullring_client import audit
from bullring_client.follower import Follower
from bullring_client.link import Distrust, refusal_of
from bullring_protocol.address import Address
from bullring_protocol.replies import Error, Left, Occupant, Reply, View
from bullring_protocol.requests import Join, Leave, Rematch, Request, Resume, tag_of
from bullring_rules.commands import GiveHint, Guess, Resign, Reveal, SetSecret
from bullring_rules.errors import BullringError, Foul, Refusal
from bullring_rules.hints import Hint, Turn, score
from bullring_rules.match import Board, Custody, Match, Move, due
from bullring_rules.seal import commitment

LEAVING_SECONDS = 2.0


class Ticket(Struct):
    """All that a player needs to take the seat again after a crash."""

    token: str = field(default_factory=lambda: secrets.token_hex(32))
    is_seated: bool = False
    match_id: str | None = None
    """The match that `secret` and `nonce` belong to."""
    secret: str | None = None
    nonce: str | None = None
    witnessed: Match | None = None
    """The latest sealed match, as it was seen."""


class Player(Follower):
    """Each move returns once the server has stored it or the match has stopped, or raises a `Refusal`."""

    def __init__(
        self,
        address: Address,
        join: Join,
        ticket: Ticket | None = None,
        save: Callable[[], None] = lambda: None,
        *,
        patient: bool = False,
    ) -> None:
        """`save` is called whenever the ticket has changed, and must store it before it returns."""
        super().__init__(address, patient=patient)
        self.ticket = ticket or Ticket()
        self.disputes = False
        """The outcome is this client's own finding, and the server gave another."""
        self._join, self._save = join, save
        self._one_move_at_a_time = asyncio.Lock()
        self._pending: tuple[Request, Callable[[], object]] | None = None
        self._refusal: Refusal | None = None
        self._last_duty: tuple[str, Request] | None = None
        self._has_left = False

    @property
    def seat(self) -> int:
        assert self.view.seat is not None
        return self.view.seat

    @property
    def me(self) -> Occupant:
        me = self.view.players[self.seat]
        assert me is not None
        return me

    @property
    def opponent(self) -> Occupant | None:
        return self.view.players[1 - self.seat]

    @property
    def is_playing(self) -> bool:
        return self.match is not None and self.match.outcome is None

    @property
    def is_finished(self) -> bool:
        """The match has its outcome, and no other has been asked for."""
        return self.match is not None and self.match.outcome is not None and not self.me.ready

    @property
    def own_board(self) -> Board | None:
        """The board whose secret is this player's."""
        return self.match.made_by(self.seat) if self.match else None

    @property
    def target(self) -> Board | None:
        """The board on which this player guesses."""
        return self.match.broken_by(self.seat) if self.match else None

    @property
    def turns(self) -> tuple[Turn, ...]:
        """This player's own guesses, with their hints."""
        return self.target.turns if self.target else ()

    @property
    def secret(self) -> str | None:
        """This player's secret in the current match, if this client knows it."""
        return self._secret_in(self.match) if self.match else None

    def _secret_in(self, match: Match) -> str | None:
        return self.ticket.secret if self.ticket.match_id == match.id else None

    @property
    def due(self) -> Move | None:
        """The move that is up to the person or the bot. What follows from a known secret is not."""
        move = due(self.match, self.seat) if self.match else None
        return None if move in (Move.HINT, Move.REVEAL) and self._duty() else move

    async def next_move(self) -> Move | None:
        """Wait for a move to be due. None when the match is over."""
        await self.until(lambda: self.due or self.is_finished)
        return self.due

    async def set_secret(self, code: str | None) -> None:
        """With None, which is for in-head custody alone, every hint is the caller's to give."""
        async with self._one_move_at_a_time:
            match, board = self._begun(), self._as_maker()
            if board.ready:
                raise Refusal(Foul.OUT_OF_TURN, "Your secret is set, and cannot be changed.")
            if code is not None or match.terms.custody is not Custody.IN_HEAD:
                match.terms.rules.check_secret(code or "")
            request, nonce = SetSecret(code if match.terms.custody is Custody.REFEREE else None), None
            if code and match.terms.custody is Custody.SEALED:
                nonce = secrets.token_hex(32)
                request = SetSecret(commitment=commitment(match, self.seat, code, nonce))
            self.ticket.match_id, self.ticket.secret, self.ticket.nonce = match.id, code, nonce
            self._save()
            await self._move(request, lambda now: now.ending or self._as_maker().ready)

    async def guess(self, code: str) -> None:
        async with self._one_move_at_a_time:
            match = self._begun()
            if (board := match.broken_by(self.seat)) is None:
                raise Refusal(Foul.WRONG_ROLE, "Only the breaker guesses, and you are the maker.")
            match.terms.rules.check_guess(code)
            if board.guess is not None:
                raise Refusal(Foul.OUT_OF_TURN, f"Your guess {board.guess} is still waiting for its hint.")

            def counted(now: Match) -> object:
                after = now.broken_by(self.seat) or board
                return now.ending or after.round > board.round or after.guess == code

            await self._move(Guess(board.round, code), counted)

    async def give_hint(self, hint: Hint, turn: int | None = None) -> None:
        """Answer the waiting guess, or with `turn` mend an earlier hint."""
        async with self._one_move_at_a_time:
            number = turn or self._as_maker().round

            def counted(now: Match) -> object:
                given = self._as_maker().turns[number - 1 : number]
                return now.ending or (given and given[0].hint == hint)

            await self._move(GiveHint(number, *hint), counted)

    async def reveal(self, code: str) -> None:
        async with self._one_move_at_a_time:
            await self._move(Reveal(code), lambda now: due(now, self.seat) is not Move.REVEAL)

    async def resign(self) -> None:
        async with self._one_move_at_a_time:
            is_mine = self.secret is not None and self._begun().terms.custody is not Custody.REFEREE
            request = Resign(self.secret, self.ticket.nonce) if is_mine else Resign()
            await self._move(request, lambda now: now.ending and self.due is not Move.REVEAL)

    async def rematch(self) -> None:
        """Offer to play again. The next match starts when the other seat is ready too."""
        async with self._one_move_at_a_time:
            last = self.match and self.match.id
            await self._request(Rematch(), lambda: self.me.ready or (self.match and self.match.id) != last)

    async def leave(self, patience: float = LEAVING_SECONDS) -> None:
        """Give up the seat, and any match under way. A server that cannot be told finds out by itself."""
        try:
            with suppress(BullringError, TimeoutError):
                async with asyncio.timeout(patience):
                    if self.is_playing:
                        await self.resign()
                        await self.until(lambda: not self.is_playing or self._waits_for_a_person())
                    await self._request(Leave(), lambda: self._has_left)
            self._send(Leave())
        finally:
            await self.disconnect()

    def _waits_for_a_person(self) -> bool:
        other = self.opponent
        return (
            not other
            or other.away is not None
            or (self.view.terms.custody is Custody.IN_HEAD and not other.bot)
        )

    def _begun(self) -> Match:
        if self.match is None:
            raise Refusal(Foul.OUT_OF_TURN, "The match has not begun: wait for an opponent.")
        return self.match

    def _as_maker(self) -> Board:
        if (board := self._begun().made_by(self.seat)) is None:
            raise Refusal(Foul.WRONG_ROLE, "That is the maker's move, and you are the breaker.")
        return board

    async def _move(self, request: Request, counted: Callable[[Match], object]) -> None:
        match_id = self._begun().id
        await self._request(
            request, lambda: not self.match or self.match.id != match_id or counted(self.match)
        )

    async def _request(self, request: Request, is_done: Callable[[], object]) -> None:
        """Send `request` on this link and on each new one, until the view shows that it counted."""
        if is_done():
            return
        self._pending, self._refusal = (request, is_done), None
        try:
            self._send(request)
            await self.until(lambda: self._refusal or is_done())
        finally:
            self._pending = None
        if self._refusal and not is_done():
            raise self._refusal

    def _entry(self) -> Request:
        token = self.ticket.token
        return Resume(token) if self.ticket.is_seated else replace(self._join, token=token)

    def _checked(self, view: View) -> View:
        ticket = self.ticket
        if view.seat is None or (self._view is None and self._join.terms.unmet_by(view.terms)):
            raise Distrust("did not seat you on the terms you asked for")
        is_news, ticket.is_seated = not ticket.is_seated, True
        if view.terms.custody is Custody.SEALED and view.match is not None:
            match = audit.witnessed(ticket.witnessed, view.match, view.seat, self._secret_in(view.match))
            self.disputes = match.outcome != view.match.outcome
            is_news, ticket.witnessed = is_news or match != ticket.witnessed, match
            view = replace(view, match=match)
        if is_news:
            with suppress(BullringError):  # Only a secret must be stored for play to go on.
                self._save()
        return view

    def _note(self, reply: Reply) -> None:
        if isinstance(reply, Left):
            self._has_left = True
        elif isinstance(reply, Error) and self._pending and reply.re in (None, tag_of(self._pending[0])):
            self._refusal = refusal_of(reply)

    def _react(self, *, is_new_link: bool) -> None:
        if is_new_link and self._pending and not self._pending[1]():
            self._send(self._pending[0])
        if (
            self.match
            and (duty := self._duty())
            and (is_new_link or self._last_duty != (self.match.id, duty))
        ):
            self._last_duty = self.match.id, duty
            self._send(duty)

    def _duty(self) -> Request | None:
        """The hint or the reveal that is due, if this client can give it unasked."""
        match = self.match
        if match is None or match.terms.custody is Custody.REFEREE or not (board := match.made_by(self.seat)):
            return None
        move, secret = due(match, self.seat), self.secret
        if move is Move.HINT and secret and board.guess:
            return GiveHint(board.round, *score(secret, board.guess))
        if move is Move.REVEAL and secret:
            return Reveal(secret, self.ticket.nonce)
        if move is Move.REVEAL and board.solved:
            with suppress(Refusal):
                match.terms.rules.check_secret(board.turns[-1].guess)
                return Reveal(board.turns[-1].guess)
        return None
