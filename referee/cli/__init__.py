"""The `facedown` command.

Each command parses its arguments, calls one function and prints. It imports that function only
when it is run, so that `--help` and a mistyped option cost no more than they must.
"""

import errno
import os
import signal
import sys

import typer

from referee.cli import bots, contest, exporting, games, improving, lines, playing
from referee.cli.option_groups import expanded
from referee.errors import RefereeFault, Refused
from referee.escaping import for_terminal

app = typer.Typer(
    help="A referee for bots that play hidden-information games. Start with `facedown ladder`.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    *(playing.ladder, playing.standings, playing.play, playing.rules),
    *(improving.compare, improving.tune, improving.review),
    *(bots.new, bots.check, bots.submit, bots.remove, bots.logs),
    *(games.games, games.replay, games.ask, lines.lines, games.verify, exporting.export),
    *(contest.serve, contest.invite, contest.final, contest.report),
):
    app.command()(expanded(command))


def main() -> None:
    # A shell starts background jobs with this ignored, and they too must be able to stop cleanly.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")  # Or it remarks on each stream that is cut.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(_run(sys.argv[1:] or ["--help"]))


def _run(arguments: list[str]) -> int:
    try:
        status = app(arguments, prog_name="facedown", standalone_mode=False)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except Exception as error:
        status, message = _explain(error)
        print(for_terminal(message), file=sys.stderr)
        return status


def _explain(error: Exception) -> tuple[int, str]:
    import sqlite3

    from referee.games import Illegal

    match error:
        case Refused():
            return 2, str(error)
        case Illegal():
            return 2, f"That game breaks the rules. {error}."
        case RefereeFault():
            return 1, str(error)
        case (
            OSError(errno=errno.ENOSPC | errno.EDQUOT)
            | sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_FULL)
        ):
            return (
                1,
                "The disk is full. Every stored game is intact: make room and run the same "
                "command again.",
            )
        case sqlite3.Error(sqlite_errorcode=code) if code & 0xFF == sqlite3.SQLITE_READONLY:
            return 2, "The ladder can be read here, but not changed. Copy it to a writable folder."
        case sqlite3.DatabaseError():
            return (
                1,
                f"The ladder's database cannot be used: {error}. Check its disk and its folder.",
            )
        case OSError():
            return 2, f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    if hasattr(error, "format_message"):
        return 2, f"{error.format_message()} See --help."
    raise error
