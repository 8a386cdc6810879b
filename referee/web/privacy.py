"""What is taken out of a ladder's data before anyone is shown it.

Notes, forfeit messages and a bot's last words are its own text, and are for its owner and the
organiser. Pages get their records from a Redactor, and their standings through `public_standings`.
"""

from collections.abc import Iterator
from dataclasses import replace

from facedown.v1.record_pb2 import KIND_LADDER, Record
from referee.errors import RefereeFault, Refused
from referee.ladder import roster
from referee.ladder.records import Filter, Search, find_deal
from referee.ladder.standings import Standings
from referee.ladder.store.entrants import Entrant
from referee.ladder.store.ladder import Ladder
from referee.replay import fold


class Missing(Refused):
    """There is no such page. It says no more than that, since the store's refusals name paths."""


class Redactor:
    """The rated games, as one viewer may see them. The organiser's trials are not among them."""

    def __init__(self, ladder: Ladder, viewer: Entrant | None) -> None:
        self._ladder = ladder
        self._own = {bot.label for bot in roster.bots(ladder) if viewer and viewer.may_inspect(bot)}

    def deal(self, game_id: str) -> tuple[Record, list[Record]]:
        """A game, and all the games of its deal."""
        try:
            record, deal = find_deal(self._ladder, game_id)
        except (Refused, RefereeFault):
            record, deal = Record(), []
        if record.kind != KIND_LADDER:
            raise Missing(f"There is no game {game_id}.")
        return self._redacted(record), list(map(self._redacted, deal))

    def search(self, wanted: Filter, skip: int = 0) -> tuple[int, Iterator[Record]]:
        """How many games pass, and those games from the newest."""
        search = Search(self._ladder, replace(wanted, kind="ladder"))
        return search.count, map(self._redacted, search.games("newest", skip))

    def _redacted(self, stored: Record) -> Record:
        record = Record()
        record.CopyFrom(stored)
        record.ClearField("bot_seed")
        own_seats = {seat for seat, bot in enumerate(record.seats) if bot in self._own}
        for forfeit in record.forfeits:
            if forfeit.seat not in own_seats:
                forfeit.message = ""
        record.ClearField("notes")
        if own_seats and stored.notes:
            state = fold.start(stored).state
            for index, _ in enumerate(fold.walk(stored, state)):
                if index in stored.notes and state.mover in own_seats:
                    record.notes[index] = stored.notes[index]
        return record


def public_standings(standings: Standings, absent: set[str]) -> Standings:
    """`standings` must be made without the causes of absences, which quote the bots."""
    bots = [
        replace(bot, withdrawn=bot.withdrawn or "could not be started")
        if bot.label in absent
        else bot
        for bot in standings.bots
    ]
    return replace(standings, bots=bots)
