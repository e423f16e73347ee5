"""What `best` and `safest` play where they have no tree: a search two guesses deep.

Its width is set by counting work and not by the clock, so the same turns always get the same guess.
"""

from typing import NamedTuple

import numpy as np

from bullring_solver.candidates import Candidates
from bullring_solver.codes import guess_count, possible_marks
from bullring_solver.heuristics import MOST_GUESSES, largest_part, obvious_guess, survey
from bullring_solver.parts import likely_totals_after

_MOST_TRIED = 12
_WORK = 1_500_000_000
_COST_OF_A_PART = 30
"""Weighing the guesses for a part takes as long as scoring them against this many more codes."""


class _Outlook(NamedTuple):
    largest: int
    """The most candidates that can be left after two guesses."""
    total: float


def look_ahead(candidates: Candidates, *, safe: bool = False, effort: float = 1) -> str:
    """The guess with the lowest likely total or, if `safe`, with the fewest codes left at worst."""
    if guess := obvious_guess(candidates):
        return guess
    rules = candidates.rules
    options = survey(candidates, effort)
    totals = likely_totals_after(options.sizes, rules.length, options.scale)
    # Guesses with equal totals are nearly always alike, so one of each will do.
    _, distinct = np.unique(totals.round(6), return_index=True)
    if safe:
        distinct = distinct[largest_part(options.sizes)[distinct].argsort(kind="stable")]
    guesses = [options.guesses.spell(index, rules) for index in distinct[: _width(candidates, effort)]]
    if len(guesses) == 1:
        return guesses[0]
    outlooks = {guess: _outlook(candidates, guess) for guess in guesses}
    return min(guesses, key=lambda guess: outlooks[guess] if safe else (outlooks[guess].total,))


def _width(candidates: Candidates, effort: float) -> int:
    guesses, hints = guess_count(candidates.rules), len(possible_marks(candidates.rules.length))
    if guesses > MOST_GUESSES:
        return 1
    parts = min(hints, len(candidates) // 3)
    work = max(guesses, 4000) * (len(candidates) + parts * _COST_OF_A_PART) * hints
    return max(1, min(_MOST_TRIED, int(effort * _WORK / work)))


def _outlook(candidates: Candidates, guess: str) -> _Outlook:
    largest, total = 0, 0.0
    for part in candidates.split(guess).values():
        if obvious_guess(part):
            largest, total = max(largest, min(len(part) - 1, 1)), total + 2 * len(part) - 1
        else:
            sizes = survey(part).sizes
            largest = max(largest, int(largest_part(sizes).min()))
            total += len(part) + likely_totals_after(sizes, part.rules.length).min()
    return _Outlook(largest, total)
