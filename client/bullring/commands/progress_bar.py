"""A progress bar for long work, on stderr and only where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(label: str, steps: int | None = None) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the steps that are done or, without `steps`, the share.

    Only steps are even enough to tell the time that is left. The bar is gone when the block ends.
    """
    if not sys.stderr.isatty():
        yield lambda _done: None
        return
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    name = Column(max_width=30, no_wrap=True, overflow="ellipsis")
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False, table_column=name),
        progress.BarColumn(),
        progress.MofNCompleteColumn() if steps else progress.TaskProgressColumn(),
        progress.TimeRemainingColumn() if steps else progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=steps or 1)
        yield lambda done: bar.update(task, completed=done)
