"""A ladder's logs: the referee's own, as JSON lines, and the end of each bot's output."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from referee.arena.events import Event
from referee.bots.run.limits import MOST_OUTPUT
from referee.ladder.store.forfeits import causes
from referee.ladder.store.ladder import Ladder

_LARGEST_LOG = 16 << 20


def output_file(folder: Path, bot: str) -> Path:
    return folder / "logs" / f"{bot}.log"


def keep_output(folder: Path, bot: str, output: bytes) -> None:
    """The file holds at least the last MOST_OUTPUT bytes, and at most twice as many."""
    path = output_file(folder, bot)
    with path.open("ab") as file:
        file.write(output)
        is_long = file.tell() > 2 * MOST_OUTPUT
    if is_long:
        path.write_bytes(path.read_bytes()[-MOST_OUTPUT:])


@dataclass(frozen=True)
class BotLog:
    bot: str
    output: str
    forfeits: list[str]
    """The message of its first forfeit of each cause."""
    times: list[int]
    """How many games each of those causes has cost it."""


def bot_log(ladder: Ladder, bot: str) -> BotLog:
    path = output_file(ladder.folder, bot)
    output = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    found = causes(ladder.db, bot)
    return BotLog(bot, output, [each.message for each in found], [each.times for each in found])


def relay(log: Any, event: Event) -> None:
    """Log what an arena has said."""
    getattr(log, event.pop("level"))(**event)


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported once, by the store, and not by every line that is logged."""


@contextmanager
def open_log(folder: Path, show: Callable[[Event], None]) -> Iterator[Any]:
    """A logger that writes every event to the ladder's log, and passes warnings to `show`."""
    import structlog  # Slow to load, and reading a log does without it.

    (folder / "logs").mkdir(exist_ok=True)
    file = _LogFile(folder / "logs" / "referee.jsonl", maxBytes=_LARGEST_LOG, backupCount=1)
    sink = logging.Logger("facedown")
    sink.addHandler(file)

    def show_warnings(logger: object, level: str, event: Any) -> Any:
        if level != "info":
            show(dict(event))
        return event

    try:
        yield structlog.wrap_logger(
            sink,
            processors=[
                structlog.processors.add_log_level,
                show_warnings,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.JSONRenderer(),
            ],
        )
    finally:
        with suppress(OSError):
            file.close()
