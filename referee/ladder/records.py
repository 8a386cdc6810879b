"""Finding stored games."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from facedown.v1.record_pb2 import Duplicate, Kind, Record
from referee.arena.deal import ROTATIONS
from referee.errors import Refused
from referee.ladder import results, roster
from referee.ladder.results import Result
from referee.ladder.store.ladder import Ladder

_ID = re.compile(r"(\d{1,18})-(\d{1,18})([a-z]?)")


@dataclass(frozen=True)
class Filter:
    """A bot is a name, for all of its versions, or `name@version`."""

    bot: str | None = None
    rival: str | None = None
    result: Result | None = None
    """The bot's."""
    forfeit: bool = False
    """Only games that the bot forfeited, or without a bot, that any did."""
    swept: bool = False
    """Only deals that the bot lost from every side."""
    kind: Literal["ladder", "compare", "play"] | None = None

    def rotations(self, bot: int | None, places: str) -> list[int]:
        """Which games of a deal pass, given the bot's position in its pairing."""
        words = places.split()
        if bot is None:
            return [
                n for n, word in enumerate(words) if not self.forfeit or results.FORFEIT in word
            ]
        if self.swept and (
            len(words) < 2 or any(results.result(word, bot) != "lost" for word in words)
        ):
            return []
        return [
            rotation
            for rotation, word in enumerate(words)
            if self.result in (None, results.result(word, bot))
            and (not self.forfeit or word[bot] == results.FORFEIT)
        ]


def unpack(blob: bytes) -> list[Record]:
    return Duplicate.FromString(zlib.decompress(blob)).records[:]


def find_deal(ladder: Ladder, game_id: str) -> tuple[Record, list[Record]]:
    """A game, and all the games of its deal."""
    if match := _ID.fullmatch(game_id.strip().lower()):
        row = ladder.db.execute(
            "SELECT duplicate FROM records JOIN deals ON id = deal WHERE pairing = ? AND number = "
            "?",
            (int(match[1]), int(match[2])),
        ).fetchone()
        records = unpack(row[0]) if row else []
        if (rotation := ROTATIONS.index(match[3])) < len(records):
            return records[rotation], records
    raise Refused(
        f"There is no game {game_id!r} in {ladder.folder}. An id looks like 1-1a, and `facedown "
        "games` lists them."
    )


class Search:
    """The games that pass a filter. They are counted from the tallies, and read when asked for."""

    def __init__(self, ladder: Ladder, wanted: Filter = Filter()) -> None:
        self._db, self._matching = ladder.db, _matching(ladder, wanted)
        self.count = sum(len(rotations) * deals for rotations, deals in self._matching.values())

    def games(self, order: Literal["id", "newest"], skip: int = 0) -> Iterator[Record]:
        ordering = "pairing, number" if order == "id" else "id DESC"
        deals = self._db.execute(
            "SELECT id, result FROM deals WHERE result IN (SELECT value FROM json_each(?)) ORDER "
            f"BY {ordering}",
            (json.dumps(list(self._matching)),),
        )
        for deal, result in deals if self._matching else ():
            rotations = self._matching[result][0]
            if skip < len(rotations):
                (blob,) = self._db.execute(
                    "SELECT duplicate FROM records WHERE deal = ?", (deal,)
                ).fetchone()
                yield from map(unpack(blob).__getitem__, rotations[skip:])
            skip = max(0, skip - len(rotations))


def _matching(ladder: Ladder, wanted: Filter) -> dict[int, tuple[list[int], int]]:
    """By a result's id, which of its games pass and how many deals came out so."""
    if (wanted.result or wanted.swept) and not wanted.bot:
        raise Refused("A result is one bot's. Say whose with --bot.")
    bots, rivals = _labels(ladder, wanted.bot), _labels(ladder, wanted.rival)
    kind = wanted.kind and Kind.Value(f"KIND_{wanted.kind.upper()}")
    positions: dict[int, int | None] = {}
    for pairing, text in ladder.db.execute(
        "SELECT id, bots FROM pairings WHERE kind = coalesce(?, kind)", (kind,)
    ):
        labels = text.split()
        position = next((index for index, label in enumerate(labels) if label in bots), None)
        others = [label for index, label in enumerate(labels) if index != position]
        if (position is not None or not bots) and (not rivals or not rivals.isdisjoint(others)):
            positions[pairing] = position

    rotations = cache(wanted.rotations)
    rows = ladder.db.execute(
        """SELECT * FROM results WHERE pairing IN (SELECT value FROM json_each(?))
        AND (NOT ? OR instr(places, ?))""",
        (json.dumps(list(positions)), wanted.forfeit, results.FORFEIT),
    )
    return {
        result: (passing, deals)
        for result, pairing, places, deals in rows
        if (passing := rotations(positions[pairing], places))
    }


def _labels(ladder: Ladder, text: str | None) -> set[str]:
    if not text or text in roster.GUESTS:
        return {text} if text else set()
    bot = roster.find(ladder, text)
    return (
        {bot.label} if "@" in text else {each.label for each in roster.versions(ladder, bot.name)}
    )
