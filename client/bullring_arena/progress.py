"""What stderr shows while the games go on: a bar for each player on a terminal, and the forfeits."""

import sys
from collections.abc import Sequence
from typing import Self

from bullring_arena.report import forfeit_notes
from bullring_arena.tally import Tally


class Progress:
    def __init__(self, tallies: Sequence[Tally], games: int) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        name = Column(max_width=30, no_wrap=True, overflow="ellipsis")
        self._bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False, table_column=name),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            refresh_per_second=4,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not sys.stderr.isatty(),
        )
        self._tasks = {
            tally: self._bars.add_task(tally.name, total=games, completed=len(tally.costs))
            for tally in tallies
        }
        self._step = max(games // 500, 1)

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bars.disable:
            self._bars.stop()

    def advance(self, tally: Tally) -> None:
        if len(tally.costs) % self._step == 0 or tally.is_complete:
            self._bars.update(self._tasks[tally], completed=len(tally.costs))

    def tell_forfeits(self, tally: Tally) -> None:
        if notes := list(forfeit_notes(tally)):
            self._bars.console.out(*notes, "", sep="\n", highlight=False)
