"""Showing a command's progress."""

import sys
import textwrap
import time
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from referee.arena.events import Event
from referee.cli.terminal import Echo, in_folder
from referee.durations import show_seconds
from referee.escaping import for_terminal
from referee.ladder.watcher import Progress, Watcher


class TerminalWatcher(Watcher):
    """Draws a live line on standard error if that is a terminal, and removes it at the end."""

    def __init__(self, folder: Path, most_output: int | None = None) -> None:
        self.latest = Progress()
        self.folder, self._echo = folder, Echo(most_output)
        self._console = Console(stderr=True, force_terminal=sys.stderr.isatty(), soft_wrap=True)
        self._live = Live(
            console=self._console, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._started = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._live.is_started:
            self._live.stop()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def remark(self, text: str, style: str = "") -> None:
        self._console.print(Text(for_terminal(text), style))

    def status(self, line: Table | Text) -> None:
        if self._console.is_terminal:
            self._live.start()
            self._live.update(line, refresh=True)

    def building(self, name: str) -> None:
        self.remark(f"Building {name}…")

    def bot_output(self, output: bytes) -> None:
        self._echo(output)

    def warning(self, event: Event) -> None:
        details = " ".join(
            f"{key}={value}" for key, value in event.items() if key not in ("event", "level")
        )
        message = event.get("message", f"{event['event']}: {details}")
        if event["event"] == "forfeit":  # Its message ends with a command.
            message += in_folder(self.folder)
        first, _, rest = message.partition("\n")
        self.remark(first, "yellow")
        if rest:
            self.remark(textwrap.indent(rest, "  "))

    def progress(self, progress: Progress) -> None:
        self.latest = played, _, left, moves, done, seconds = progress
        if left:
            estimate = (
                "starting" if seconds is None else f"{show_seconds(max(1, round(seconds)))} left"
            )
            line = Table.grid(padding=(0, 2))
            bar = ProgressBar(played + left, done, width=28)
            line.add_row(bar, f"{played:,}/{played + left:,} games", f"{moves:,} moves", estimate)
            self.status(line)
