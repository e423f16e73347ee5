"""Where a bot's guesses come from."""

import functools
from collections.abc import Callable
from random import Random
from typing import Protocol

from bullring_client.thinking import in_background
from bullring_rules.errors import BullringError
from bullring_rules.hints import Turn
from bullring_rules.rules import Rules
from bullring_solver import catalog
from bullring_solver.puzzle import Puzzle, Strategy


class Forfeited(BullringError):
    """A guesser cannot go on with this game. The sentence says why."""


class Guesser(Protocol):
    """The breaker's mind for one game."""

    async def guess(self, turns: tuple[Turn, ...]) -> str:
        """A legal guess. Raises `Forfeited`, or `NoCodeFits` if the hints contradict each other."""

    async def close(self) -> None: ...


def check_spec(spec: str, rules: Rules | None) -> None:
    """Refuse a strategy that is unknown or cannot play these rules, before any game starts."""
    catalog.check_strategy(spec, rules)


def own_rules(spec: str) -> Rules | None:
    """The rules that a strategy was made for, if it plays no others."""
    return catalog.rules_of(spec)


def make_guesser(spec: str, rules: Rules, random: Random) -> Guesser:
    return _BuiltIn(spec, rules, random)


@functools.lru_cache(maxsize=16)
def _loaded(spec: str, rules: Rules) -> tuple[Callable[[Random], Strategy], bool]:
    return catalog.load_strategy(spec, rules), catalog.is_instant(spec, rules)


class _BuiltIn:
    """A strategy of the catalog, or a tree's file."""

    def __init__(self, spec: str, rules: Rules, random: Random) -> None:
        self._spec, self._rules, self._random = spec, rules, random
        self._strategy: Strategy | None = None

    async def guess(self, turns: tuple[Turn, ...]) -> str:
        return await in_background(self._guess)(turns)

    def _guess(self, turns: tuple[Turn, ...]) -> str:
        if self._strategy is None:
            self._strategy = _loaded(self._spec, self._rules)[0](self._random)
        return self._strategy(Puzzle(self._rules, turns, self._random))

    async def close(self) -> None:
        pass
