"""Games in a file: exported JSON lines, or a game's own notation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from facedown.v1.record_pb2 import Record
from referee.arena.deal import ROTATIONS
from referee.errors import Refused
from referee.games import Illegal, game_names, load_game
from referee.games.notation import Notation
from referee.replay import jsonl
from referee.sizes import MIB, show_size

LARGEST_TEXT = 64 * MIB
"""Of a file in a notation, or of one JSON line."""


class Written(NamedTuple):
    """A game in a file, which has not been read yet."""

    id: str
    """Its id, unless it turns out to state another."""
    where: str
    kind: str
    parse: Callable[[], Record]

    def read(self) -> Record:
        """A game that breaks the rules may raise Illegal."""
        with _reading(self.where, self.kind):
            record = self.parse()
        record.id = record.id or self.id
        return record


def written_games(path: Path) -> Iterator[Written]:
    notation = _notation(path)
    return _in_notation(path, notation) if notation else _in_lines(path)


def read_games(path: Path) -> Iterator[Record]:
    return map(Written.read, written_games(path))


def find_game(path: Path, game_id: str | None) -> tuple[Record, list[Record]]:
    """The game with this id, or else the first, and all the games of its deal."""
    if notation := _notation(path):
        # A notation knows no deals, and its other games may be ones that cannot be read.
        games = _in_notation(path, notation)
        deals = ([game.read()] for game in games if game_id in (None, game.id))
    else:
        by_deal = groupby(read_games(path), key=lambda record: record.id.rstrip(ROTATIONS))
        deals = (list(records) for _, records in by_deal)
    for deal in deals:
        for record in deal:
            if game_id in (None, record.id):
                return record, deal
    raise Refused(f"{path} holds no game{f' {game_id}' if game_id else ''}.")


def _in_lines(path: Path) -> Iterator[Written]:
    kind = "a game that `facedown export` wrote"
    with _reading(str(path), kind), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(partial(file.readline, LARGEST_TEXT), ""), start=1):
            where = f"Line {number} of {path}"
            with _reading(where, kind):
                _check_size(line)
            if line.strip():
                yield Written(path.stem, where, kind, partial(jsonl.read, line))


def _in_notation(path: Path, notation: Notation) -> Iterator[Written]:
    with _reading(str(path), "a game"), path.open(encoding="utf-8-sig") as file:
        text = file.read(LARGEST_TEXT)
        _check_size(text)
        games = notation.split(text) if text.strip() else {}
    for game_id, game in games.items():
        where = f"Game {game_id} of {path}" if game_id else str(path)
        yield Written(game_id or path.stem, where, "a game", partial(notation.read, game))


def _check_size(text: str) -> None:
    if len(text) == LARGEST_TEXT:
        raise ValueError(f"it is over the limit of {show_size(LARGEST_TEXT)}")


@contextmanager
def _reading(where: str, kind: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise Refused(f"{where} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise Refused(f"{where} cannot be read as {kind}: {error}.") from None
    except Illegal as error:
        raise Illegal(f"{where}: {error}") from None
    except OSError as error:
        raise Refused(f"{where} cannot be read: {error.strerror}.") from None


def _notation(path: Path) -> Notation | None:
    suffix = path.suffix[1:].lower()
    games = () if suffix in ("jsonl", "json") else map(load_game, game_names())
    return next((game.notations[suffix] for game in games if suffix in game.notations), None)
