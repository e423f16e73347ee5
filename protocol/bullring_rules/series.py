"""The running score over the matches that two players play in a row."""

from msgspec import Struct

from bullring_rules.match import SEATS, Match, Reason

_PLAYED_OUT = (Reason.SOLVED, Reason.OUT_OF_GUESSES)


class Score(Struct, frozen=True, order=True):
    """Lower is better, and a miss outweighs any number of guesses, so giving up never pays."""

    misses: int = 0
    """Matches forfeited, and secrets not found."""
    guesses: int = 0
    """Guesses in all the other matches."""


class Series(Struct, frozen=True):
    played: int = 0
    scores: tuple[Score, Score] = (Score(), Score())

    def after(self, match: Match) -> "Series":
        first, second = (_add(self.scores[seat], match, seat) for seat in SEATS)
        return Series(self.played + 1, (first, second))

    @property
    def leader(self) -> int | None:
        first, second = self.scores
        return None if first == second else int(second < first)


def _add(score: Score, match: Match, seat: int) -> Score:
    board, outcome = match.broken_by(seat), match.outcome
    assert outcome is not None
    if outcome.reason in _PLAYED_OUT:
        missed = board is not None and not board.solved
    else:
        missed = outcome.winner != seat
    if missed:
        return Score(score.misses + 1, score.guesses)
    return Score(score.misses, score.guesses + (len(board.turns) if board else 0))
