"""Writing to the terminal. Results go to standard output, and all else to standard error."""

import codecs
import json
import shlex
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from referee.cli.options import DEFAULT_FOLDER
from referee.escaping import for_terminal

T = TypeVar("T")


def run(function: Callable[[], Awaitable[T]]) -> T:
    """Ctrl-C arrives only at an `await`, and so never in the middle of storing a game."""
    import trio

    return trio.run(function, restrict_keyboard_interrupt_to_checkpoints=True)


def say(*lines: str) -> None:
    print(for_terminal("\n".join(lines)))


def remark(text: str) -> None:
    print(for_terminal(text), file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def in_folder(folder: Path) -> str:
    """What a suggested command needs at its end to find this ladder."""
    return "" if folder == DEFAULT_FOLDER else f" --dir {shlex.quote(str(folder))}"


def columns(rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    """Lines of aligned cells. Columns not in `left` hold numbers, and align to the right."""
    from rich.cells import cell_len

    table = [[for_terminal(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def pad(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return ["  ".join(pad(index, cell) for index, cell in enumerate(row)).rstrip() for row in table]


def say_table(rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """The first row is the heading."""
    import typer

    heading, *lines = columns(rows, left)
    typer.echo("\n".join([typer.style(heading, bold=True), *lines]))


class Echo:
    """Passes a bot's output on to standard error, as text and up to a limit."""

    def __init__(self, limit: int | None = None) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
        self._room = sys.maxsize if limit is None else limit

    def __call__(self, output: bytes) -> None:
        if self._room > 0:
            sys.stderr.write(for_terminal(self._decode(output[: self._room])))
            self._room -= len(output)
            if self._room <= 0:
                sys.stderr.write("\n[The rest of the bot's output is not shown.]\n")
            sys.stderr.flush()
