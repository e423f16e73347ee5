"""How guesses divide the candidates into parts, one part for each hint."""

import math

import numpy as np

from bullring_solver.codes import Codes, Floats, Ints, possible_marks, score_all

_BLOCK = 1 << 18
"""Pairs scored at a time: few enough to stay in the processor's cache."""
_BYTE = 255
_FEW_GUESSES = 64


def part_sizes(guesses: Codes, codes: Codes) -> Ints:
    """How many of `codes` give each hint to each guess, as [hint, guess]. The last hint is the win."""
    marks = np.array(possible_marks(len(codes.places)), np.uint8)
    kind = np.min_scalar_type(len(codes))
    if len(guesses) <= _FEW_GUESSES:
        return _sizes_for_few(guesses, codes)[marks].astype(kind)
    sizes = np.zeros((len(marks), len(guesses)), kind)
    height = max(1, min(_BYTE, _BLOCK // len(guesses)))
    same = np.empty((height, len(guesses)), bool)
    for top in range(0, len(codes), height):
        block = score_all(codes[top : top + height], guesses)
        for row, mark in zip(sizes, marks, strict=True):
            row += np.add.reduce(np.equal(block, mark, same[: len(block)]).view(np.uint8), dtype=np.uint8)
    return sizes


def _sizes_for_few(guesses: Codes, codes: Codes) -> Ints:
    span = possible_marks(len(codes.places))[-1] + 1
    cells = score_all(guesses, codes) + span * np.arange(len(guesses))[:, None]
    return np.bincount(cells.ravel(), minlength=span * len(guesses)).reshape(-1, span).T


def likely_total(size: Floats, length: int) -> Floats:
    """About how many guesses good play needs in all, to find each of `size` candidates.

    The curve is exact up to two candidates, and then follows the optimal trees of the presets.
    """
    branches = max(2, len(possible_marks(length)) - 1)
    crowding = np.log1p(np.maximum(size - 2, 0) / (0.75 * branches)) * 1.25 / math.log(branches)
    total: Floats = np.maximum(2 * size - 1, 0) + size * crowding
    return total


def likely_totals_after(sizes: Ints, length: int, scale: float = 1) -> Floats:
    """For each guess, the likely total of the guesses that follow it. A code stands for `scale` codes."""
    curve = likely_total(np.arange(int(sizes.max()) + 1) * float(scale), length)
    return sum((curve.take(row) for row in sizes[:-1]), np.zeros(sizes.shape[1]))
