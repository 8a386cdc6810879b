"""Games in a file: exported JSON lines, or a game's own notation."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from facedown.v1.record_pb2 import Record
from referee.errors import Refused
from referee.games import Illegal, game_names, load_game
from referee.games.notation import Notation
from referee.replay import jsonl
from referee.sizes import MIB, show_size

LARGEST_GAME = 64 * MIB


def read_games(path: Path) -> Iterator[Record]:
    """The games of a file, one at a time. A game that breaks the rules may raise Illegal."""
    notation, where = _notation(path.suffix[1:].lower()), str(path)
    try:
        with path.open(encoding="utf-8-sig") as file:
            read = partial(file.read if notation else file.readline, LARGEST_GAME)
            for number, text in enumerate(iter(read, ""), start=1):
                where = str(path) if notation else f"Line {number} of {path}"
                if len(text) == LARGEST_GAME:
                    raise ValueError(
                        f"it is over {show_size(LARGEST_GAME)}, the limit for one game"
                    )
                if text.strip():
                    record = notation.read(text) if notation else jsonl.read(text)
                    record.id = record.id or path.stem
                    yield record
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        kind = "a game" if notation else "a game that `facedown export` wrote"
        raise Refused(f"{where} cannot be read as {kind}: {error}.") from None
    except Illegal as error:
        raise Illegal(f"{where}: {error}") from None
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


def _notation(suffix: str) -> Notation | None:
    games = () if suffix in ("jsonl", "json") else map(load_game, game_names())
    return next((game.notations[suffix] for game in games if suffix in game.notations), None)
