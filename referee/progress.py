"""Telling a person how a long piece of work is going, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from referee.escaping import for_terminal


@contextmanager
def counting(words: str, total: int) -> Iterator[Callable[[int], None]]:
    """Say `words`, and on a terminal draw a bar. It is given a function that advances the bar."""
    print(for_terminal(f"{words}…"), file=sys.stderr, flush=True)
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.advance(task, done)
