"""Many codes as rows of bytes, and their hints by the million."""

from functools import cache, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bullring_rules.hints import Hint
from bullring_rules.rules import Rules

Bytes = NDArray[np.uint8]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Codes:
    """`places[position, code]` is a symbol's index, and `counts[symbol, code]` how often it occurs."""

    __slots__ = ("counts", "places")

    def __init__(self, places: Bytes, counts: Bytes) -> None:
        self.places = places
        self.counts = counts

    @classmethod
    def of(cls, places: Ints, kinds: int) -> Self:
        rows = np.ascontiguousarray(places, np.uint8)
        counts = np.empty((kinds, rows.shape[1]), np.uint8)
        for symbol in range(kinds):
            (rows == symbol).view(np.uint8).sum(axis=0, dtype=np.uint8, out=counts[symbol])
        return cls(rows, counts)

    def __len__(self) -> int:
        return int(self.places.shape[1])

    def __getitem__(self, which: slice | Ints) -> "Codes":
        if isinstance(which, slice):
            return Codes(self.places[:, which], self.counts[:, which])
        return Codes(self.places.take(which, axis=1), self.counts.take(which, axis=1))

    def __add__(self, other: "Codes") -> "Codes":
        return Codes(np.hstack([self.places, other.places]), np.hstack([self.counts, other.counts]))

    def where(self, wanted: Flags) -> "Codes":
        return self[wanted.nonzero()[0]]

    def spell(self, index: int, rules: Rules) -> str:
        return "".join([rules.symbols[symbol] for symbol in self.places[:, index].tolist()])

    def numbers(self) -> Ints:
        """Each code read as a number in the base of its symbols, so that lower codes have lower numbers."""
        numbers = np.zeros(len(self), np.int64)
        for row in self.places:
            numbers *= len(self.counts)
            numbers += row
        return numbers

    def frequencies(self) -> Ints:
        """How many of the codes have each symbol in each position, as [position, symbol]."""
        return np.array([np.bincount(row, minlength=len(self.counts)) for row in self.places])


def encode(code: str, rules: Rules) -> Codes:
    places = [[rules.symbols.index(symbol)] for symbol in code]
    counts = [[code.count(symbol)] for symbol in rules.symbols]
    return Codes(np.array(places, np.uint8), np.array(counts, np.uint8))


@lru_cache(maxsize=4)
def list_codes(length: int, symbols: str, first_symbols: str, repeats: bool) -> Codes:
    """Every code of a kind, lowest first."""
    kinds = np.arange(len(symbols), dtype=np.uint8)
    places = kinds[None, [symbol in first_symbols for symbol in symbols]]
    for position in range(1, length):
        allowed = np.ones((places.shape[1], len(kinds)), bool)
        if not repeats:
            for row in places:
                allowed &= row[:, None] != kinds
        endings = np.broadcast_to(kinds, allowed.shape)[allowed]
        places = np.vstack([places.repeat(len(kinds) - (0 if repeats else position), axis=1), endings])
    return Codes.of(places, len(kinds))


def all_secrets(rules: Rules) -> Codes:
    return list_codes(rules.length, rules.symbols, rules.first_symbols, rules.secret_repeats)


def all_guesses(rules: Rules) -> Codes:
    return list_codes(rules.length, rules.symbols, rules.first_symbols, rules.guess_repeats)


def guess_count(rules: Rules) -> int:
    if rules.guess_repeats:
        return len(rules.first_symbols) * int(len(rules.symbols) ** (rules.length - 1))
    return rules.secret_count


def mark_of(hint: Hint, length: int) -> int:
    """A hint in one byte. Each shared symbol adds 1, and each bull adds `length` more."""
    return hint.bulls * (length + 1) + hint.cows


def hint_of(mark: int, length: int) -> Hint:
    return Hint(*divmod(mark, length + 1))


@cache
def possible_marks(length: int) -> tuple[int, ...]:
    """The marks of all hints in rising order, which puts the win last."""
    hints = [Hint(bulls, cows) for bulls in range(length + 1) for cows in range(length + 1 - bulls)]
    return tuple(mark_of(hint, length) for hint in hints if hint != (length - 1, 1))


def score_all(few: Codes, many: Codes) -> Bytes:
    """The mark of every pair, as [few, many]. Which of the two are the guesses makes no difference."""
    length = len(few.places)
    twins = (few.places[:, None] == few.places) & np.tri(length, k=-1, dtype=bool)[:, :, None]
    earlier = np.add.reduce(twins.view(np.uint8), axis=1, dtype=np.uint8)
    bulls = few.places[:, :, None] == many.places[:, None]
    marks: Bytes = np.add.reduce(bulls.view(np.uint8), dtype=np.uint8)
    marks *= np.uint8(length)
    marks += np.add.reduce((many.counts[few.places] > earlier[:, :, None]).view(np.uint8), dtype=np.uint8)
    return marks


def score_guess(guess: str, codes: Codes, rules: Rules) -> Bytes:
    """The mark that each of `codes` gives to `guess`."""
    symbols = [rules.symbols.index(symbol) for symbol in guess]
    bulls = codes.places == np.array(symbols, np.uint8)[:, None]
    earlier = [symbols[:position].count(symbol) for position, symbol in enumerate(symbols)]
    terms = bulls.view(np.uint8) * np.uint8(rules.length)
    terms += (codes.counts[symbols] > np.array(earlier, np.uint8)[:, None]).view(np.uint8)
    marks: Bytes = terms.sum(axis=0, dtype=np.uint8)
    return marks
