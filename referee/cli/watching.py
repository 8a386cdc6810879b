"""Showing a command's progress."""

import sys
import textwrap
import time
from collections import deque
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from referee.arena.events import Event
from referee.cli.terminal import Echo, with_folder
from referee.durations import show_seconds
from referee.escaping import for_terminal
from referee.ladder.watcher import Watcher

_RATE_SECONDS = 20


class TerminalWatcher(Watcher):
    """Draws a live line on standard error if that is a terminal, and removes it at the end."""

    def __init__(self, folder: Path, most_output: int | None = None) -> None:
        self.played = self.decisions = 0
        self.folder, self._echo = folder, Echo(most_output)
        self._console = Console(stderr=True, force_terminal=sys.stderr.isatty(), soft_wrap=True)
        self._live = Live(
            console=self._console, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._started = time.monotonic()
        self._samples = deque([(self._started, 0)])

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
        first, _, rest = with_folder(
            event.get("message", f"{event['event']}: {details}"), self.folder
        ).partition("\n")
        self.remark(first, "yellow")
        if rest:
            self.remark(textwrap.indent(rest, "  "))

    def progress(self, played: int, left: int, decisions: int) -> None:
        self.played, self.decisions = played, decisions
        now = time.monotonic()
        if played > self._samples[-1][1]:
            self._samples.append((now, played))
        while len(self._samples) > 4 and self._samples[0][0] < now - _RATE_SECONDS:
            self._samples.popleft()
        since, then = self._samples[0]
        rate = (played - then) / (now - since)
        pace = (
            f"{rate:,.{0 if rate >= 10 else 2}f} games/s, "
            f"{show_seconds(max(1, round(left / rate)))} left"
            if rate
            else "starting"
        )
        if left:
            line = Table.grid(padding=(0, 2))
            line.add_row(
                ProgressBar(played + left, played, width=28), f"{played:,}/{played + left:,}", pace
            )
            self.status(line)
