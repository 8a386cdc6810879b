"""Each bot's latest games. An open page asks at every change, and a search reads every pairing."""

from itertools import islice

from facedown.v1.record_pb2 import Record
from referee.ladder.records import Filter, Search
from referee.ladder.store.ladder import Ladder

LATEST_GAMES = 10


class LatestGames:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[int, list[Record]]] = {}

    def of(self, ladder: Ladder, label: str, played: int) -> list[Record]:
        """Without their steps, and not yet redacted. They are found again when `played` changes."""
        count, games = self._kept.get(label, (None, []))
        if count != played:
            found = Search(ladder, Filter(label, kind="ladder")).games("newest")
            games = list(map(_outline, islice(found, LATEST_GAMES)))
            self._kept[label] = played, games
        return games


def _outline(record: Record) -> Record:
    """A copy, since a message holds on to the memory of its whole deal."""
    del record.steps[:]
    record.notes.clear()
    return Record.FromString(record.SerializeToString())
