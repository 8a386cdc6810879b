"""What is taken out of a ladder's data before anyone is shown it.

Notes, forfeit messages and a bot's last words are its own text, and are for its owner and the
organiser. Pages get their records from a Redactor, and their standings through `public_standings`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from facedown.v1.record_pb2 import KIND_LADDER, Record
from referee.errors import RefereeFault, Refused
from referee.ladder import roster
from referee.ladder.bot import Bot
from referee.ladder.logs import BotLog, bot_log
from referee.ladder.records import Filter, Search, find_deal
from referee.ladder.standings import Standings
from referee.ladder.store.entrants import Entrant
from referee.ladder.store.ladder import Ladder
from referee.replay import fold

_ASKED_GAME = re.compile(r"(facedown ask \S{1,99} )([\w-]{1,40})( --step \d+)\Z")


class Missing(Refused):
    """There is no such page. It says no more than that, since the store's refusals name paths."""


class Redactor:
    """The rated games, as one viewer may see them. The organiser's trials are not among them."""

    def __init__(self, ladder: Ladder, viewer: Entrant | None, url: str = "") -> None:
        self._ladder, self._url = ladder, url
        bots = roster.bots(ladder) if viewer else []
        self._own = {bot.label: bot for bot in bots if viewer and viewer.may_inspect(bot)}

    def deal(self, game_id: str) -> tuple[Record, list[Record]]:
        """A game, and all the games of its deal."""
        record, deal = self._stored(game_id)
        return self.redacted(record), list(map(self.redacted, deal))

    def seeds(self, game_id: str) -> dict[int, int]:
        """By step, the seeds that the viewer's own bots were sent in a game."""
        record, _ = self._stored(game_id)
        own_seats = self.own_seats(record)
        return {turn.number: turn.seed for turn in fold.turns(record) if turn.seat in own_seats}

    def search(self, wanted: Filter, skip: int = 0) -> tuple[int, Iterator[Record]]:
        """How many games pass, and those games from the newest."""
        search = Search(self._ladder, replace(wanted, kind="ladder"))
        return search.count, map(self.redacted, search.games("newest", skip))

    def log(self, bot: Bot) -> BotLog:
        """Of a bot that the viewer may inspect."""
        log, tidy = bot_log(self._ladder, bot.label), partial(self._for_elsewhere, bot)
        return replace(log, output=tidy(log.output), forfeits=[*map(tidy, log.forfeits)])

    def own_seats(self, record: Record) -> list[int]:
        return [seat for seat, bot in enumerate(record.seats) if bot in self._own]

    def _for_elsewhere(self, bot: Bot, text: str) -> str:
        """Its files go by their own names, and a forfeit's command names the game by address."""
        text = text.replace(f"{bot.snapshot(self._ladder.snapshots).folder.resolve()}/", "")
        return _ASKED_GAME.sub(lambda ask: f"{ask[1]}{self._url}games/{ask[2]}.html{ask[3]}", text)

    def _stored(self, game_id: str) -> tuple[Record, list[Record]]:
        try:
            record, deal = find_deal(self._ladder, game_id)
        except (Refused, RefereeFault):
            record, deal = Record(), []
        if record.kind != KIND_LADDER:
            raise Missing(f"There is no game {game_id}.")
        return record, deal

    def redacted(self, stored: Record) -> Record:
        record = Record()
        record.CopyFrom(stored)
        record.ClearField("bot_seed")
        own_seats = self.own_seats(record)
        for forfeit in record.forfeits:
            bot = self._own.get(record.seats[forfeit.seat])
            forfeit.message = self._for_elsewhere(bot, forfeit.message) if bot else ""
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
