"""The client's distrust: what a server sends must be well formed, and under a seal it must be true."""

import re

from msgspec.structs import replace

from bullring_client.link import Distrust
from bullring_protocol.names import check_names
from bullring_protocol.replies import GuessMade, HintGiven, View
from bullring_rules.decide import disproof
from bullring_rules.errors import BullringError, Refusal
from bullring_rules.events import Guessed, Hinted, apply
from bullring_rules.hints import Hint, first_misfit
from bullring_rules.match import SEATS, Board, Match, Outcome, Reason
from bullring_rules.record import check_board

_MATCH_ID = re.compile(r"[0-9a-f]{32}")
_HEX32 = re.compile(r"[0-9a-f]{64}")


def with_turn(view: View | None, news: GuessMade | HintGiven) -> View:
    """The view after a GUESS or a HINT."""
    match = view.match if view else None
    board = match.made_by(news.maker) if match else None
    if not (view and match and board) or match.ending or news.turn != board.round:
        raise Distrust("sent a turn out of order")
    rules = match.terms.rules
    try:
        if news.code or isinstance(news, HintGiven):
            rules.check_guess(news.code)
        if isinstance(news, GuessMade):
            return replace(view, match=apply(match, Guessed(news.maker, news.code)))
        rules.check_hint(Hint(news.bulls, news.cows))
    except Refusal:
        raise Distrust("sent a turn that breaks the rules") from None
    if news.turn > rules.guess_limit:
        raise Distrust("sent more turns than the rules allow")
    return replace(view, match=apply(match, Hinted(news.maker, news.code, news.bulls, news.cows)))


def check_view(view: View, earlier: View | None) -> None:
    """Refuse a view that the screens could not trust to make sense."""
    if earlier is not None and view.terms != earlier.terms:
        raise Distrust("changed the terms of the room")
    if view.seat is not None and view.players[view.seat] is None:
        raise Distrust("gave you an empty seat")
    match, known = view.match, earlier.match if earlier else None
    if match is None or match == known:
        return
    try:
        check_names(*match.names)
        for board in match.boards:
            seen = known.made_by(board.maker) if known else None
            new_turns = () if seen and seen.turns == board.turns else board.turns
            check_board(match.terms.rules, board.secret, new_turns)
            if board.guess:
                match.terms.rules.check_guess(board.guess)
    except BullringError:
        raise Distrust("sent a match that breaks the rules") from None
    if match.terms != view.terms or not _is_sound(match):
        raise Distrust("sent a match that makes no sense")


def _is_sound(match: Match) -> bool:
    makers = [board.maker for board in match.boards]
    hexes = [text for board in match.boards for text in (board.commitment, board.nonce) if text is not None]
    if makers not in ([0], [1], [0, 1]) or not _MATCH_ID.fullmatch(match.id):
        return False
    if not all(map(_HEX32.fullmatch, hexes)) or match.outcome not in (None, match.ending):
        return False
    if (ending := match.ending) is None or ending.winner is None:
        return True
    board = match.broken_by(ending.winner) if ending.winner in SEATS else None
    if board is None:
        return ending.winner in SEATS and ending.reason not in (Reason.SOLVED, Reason.FALSE_HINT)
    return ending.turn is None or 1 <= ending.turn <= len(board.turns)


def witnessed(seen: Match | None, told: Match, seat: int, own_secret: str | None) -> Match:
    """A sealed match as this seat saw it happen, with the outcome that follows from that.

    The commitment and each hint stand as they first came, whatever the server says of them later.
    """
    if seen is not None and seen.id == told.id:
        if seen.outcome is not None:
            return seen
        if len(seen.boards) != len(told.boards) or (seen.ending and not told.ending):
            raise Distrust("took back part of the match")
        told = replace(told, boards=tuple(map(_as_first_seen, seen.boards, told.boards)))
    elif seen is not None and seen.outcome is None:
        raise Distrust("dropped a match before its end")
    mine = told.made_by(seat)
    if mine and own_secret and (turn := first_misfit(own_secret, mine.turns)):
        raise Distrust(f"changed your hint of turn {turn}")
    outcome = told.outcome and _own_verdict(told, told.outcome, seat)
    return replace(told, ending=outcome, outcome=outcome) if outcome else told


def _as_first_seen(seen: Board, told: Board) -> Board:
    guesses = [turn.guess for turn in seen.turns]
    if seen.maker != told.maker or [turn.guess for turn in told.turns[: len(guesses)]] != guesses:
        raise Distrust("took back part of the match")
    next_guess = told.turns[len(guesses)].guess if told.round > seen.round else told.guess
    if seen.guess and next_guess not in (None, seen.guess):
        raise Distrust("changed a guess")
    if not seen.ready:
        return told
    return replace(
        told, ready=True, commitment=seen.commitment, turns=seen.turns + told.turns[len(guesses) :]
    )


def _own_verdict(match: Match, outcome: Outcome, seat: int) -> Outcome:
    board = match.broken_by(seat)
    if board is None or not board.ready:
        return outcome
    played_out = outcome.reason in (Reason.SOLVED, Reason.OUT_OF_GUESSES)
    # A maker who forfeits owes no secret, and a duel can end on the other's failure to show one.
    was_owed = played_out or (outcome.winner == board.maker and not match.is_duel)
    return (disproof(match, board) if board.secret or was_owed else None) or outcome
