"""Games in the forms that other programs read."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from facedown.v1.record_pb2 import Record
from referee.errors import Refused
from referee.escaping import for_spreadsheet
from referee.games.notation import Notation
from referee.replay import jsonl
from referee.replay.summary import summary


def game_lines(records: Iterable[Record]) -> Iterator[str]:
    return map(jsonl.write, records)


def write_csv(records: Iterable[Record], seats: int, sides: int, out: TextIO) -> None:
    """A row for each game, without its steps."""
    rows = csv.writer(out)
    rows.writerow(
        [
            *("id", "kind", "deal"),
            *(f"seat_{seat}" for seat in range(seats)),
            *(f"{column}_{side}" for column in ("score", "place") for side in range(sides)),
            *("winner", "decisions", "forfeit_seat", "fault", "message", "notes"),
        ]
    )
    for record in records:
        game = summary(record)
        forfeit = [(game["forfeit"] or {}).get(key, "") for key in ("seat", "fault", "message")]
        notes = "\n".join(
            f"{record.notes[index]} (step {index + 1})" for index in sorted(record.notes)
        )
        cells = [record.id, game["kind"], record.deal, *record.seats, *record.score, *record.places]
        cells += [game["winner"], record.decisions, *forfeit, notes]
        rows.writerow(for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in cells)


def write_files(records: Iterable[Record], notation: Notation, suffix: str, folder: Path) -> int:
    """Write a file for each game, named by its id, and return how many."""
    count = 0
    for count, record in enumerate(records, start=1):  # noqa: B007
        try:
            text = notation.write(record)
        except ValueError as error:
            raise Refused(f"Game {record.id} cannot be written as {suffix}: {error}.") from None
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{record.id}.{notation.written_suffix or suffix}"
        path.write_text(text, encoding="utf-8")
    return count
