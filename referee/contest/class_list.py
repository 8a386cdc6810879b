"""Reading a file of entrants' names: one a line, or a spreadsheet's table with a heading."""

import csv
from pathlib import Path

from referee.contest.entrants import entrant_name
from referee.errors import Refused
from referee.sizes import MIB, show_size
from referee.spelling import plain

MOST_NAMES = 2000
_LARGEST_FILE = MIB
_SEPARATORS = ",;\t"
_LINES_ABOVE_A_HEADING = 10
# Headings without their case, spaces or punctuation. Each gives the columns that make up a name.
_HEADINGS = [
    *(("firstname", "lastname"), ("firstname", "surname"), ("givenname", "familyname")),
    *(("name",), ("names",), ("fullname",), ("studentname",), ("teamname",)),
    *(("entrant",), ("student",), ("team",)),
]


def read_names(path: Path) -> list[str]:
    """All are fit to be entrants, and no two are the same."""
    lines = _lines(path)
    found: dict[str, tuple[int, str]] = {}
    in_table = _in_table(lines)
    for number, text in _one_a_line(path, lines) if in_table is None else in_table:
        try:
            name = entrant_name(text)
        except Refused as refusal:
            raise Refused(f"Line {number} of {path}: {refusal}") from None
        if (first := found.setdefault(name.casefold(), (number, name))[0]) != number:
            raise Refused(f"Lines {first} and {number} of {path} both say {name}. Tell them apart.")
    if not 0 < len(found) <= MOST_NAMES:
        raise Refused(f"{path} has {len(found):,} names, and must have 1 to {MOST_NAMES:,}.")
    return [name for _, name in found.values()]


def _lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_LARGEST_FILE + 1)
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it as text or CSV, in UTF-8.") from None
    if len(text) > _LARGEST_FILE:
        raise Refused(f"{path} is over {show_size(_LARGEST_FILE)}, the limit for a file of names.")
    return [f"{line}\n" for line in text.split("\n")]


def _rows(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Those that are not empty, each with its line's number."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader if "".join(row).strip(f" {_SEPARATORS}")]
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read as names: {error}.") from None


def _in_table(lines: list[str]) -> list[tuple[int, str]] | None:
    """None if no line is a heading."""
    for at, line in enumerate(lines[:_LINES_ABOVE_A_HEADING]):
        separator = max(_SEPARATORS, key=line.count)
        cells = [plain(cell) for _, row in _rows([line], separator) for cell in row]
        if at and len(cells) == 1 and "name" not in cells[0]:
            continue  # A team that is called Team.
        for heading in _HEADINGS:
            if set(heading) <= set(cells):
                columns = [*map(cells.index, heading)]
                # A lone column has no separator, and its names may hold commas.
                rows = _rows(lines, separator if len(cells) > 1 else "\t")
                return [
                    (number, " ".join(row[column] for column in columns if column < len(row)))
                    for number, row in rows
                    if number > at + 1
                ]
    return None


def _one_a_line(path: Path, lines: list[str]) -> list[tuple[int, str]]:
    """Names are public, so a line that may hold an address or a number too is not guessed at."""
    names = [
        (number, "\t".join(row).strip(f" {_SEPARATORS}")) for number, row in _rows(lines, "\t")
    ]
    for number, name in names:
        rest = name.partition(",")[2]
        if {*name} & {*";\t"} or {*rest} & {*",@0123456789"}:
            raise Refused(
                f"Line {number} of {path} has several columns. Put the heading Name above the "
                "one that holds the names."
            )
    return names
