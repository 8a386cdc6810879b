"""Finding stored games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from facedown.v1.record_pb2 import Kind, Record
from ratings import DealResult
from referee.arena.deal import ROTATIONS
from referee.errors import RefereeFault, Refused
from referee.labels import split_label
from referee.ladder import results, roster
from referee.ladder.results import Result
from referee.ladder.store import deals
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import all_pairings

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
    """Only duplicates that the bot lost from every side."""
    kind: Literal["ladder", "compare", "play"] | None = None

    def rotations(self, bot: int | None, deal: DealResult, independent: bool) -> list[int]:
        """Which games of a deal pass, given the bot's position in its pairing."""
        if bot is None:
            return [n for n, game in enumerate(deal) if results.has_forfeit(game) >= self.forfeit]
        own = [results.result(game, bot) for game in deal]
        if self.swept and (independent or len(deal) < 2 or set(own) != {"lost"}):
            return []
        return [
            rotation
            for rotation, game in enumerate(deal)
            if self.result in (None, own[rotation]) and (game[bot].forfeited or not self.forfeit)
        ]


def damage_text(pairing: int, number: int) -> str:
    return f"the record of deal {pairing}-{number} is damaged"


def find_deal(ladder: Ladder, game_id: str) -> tuple[Record, list[Record]]:
    """A game, and all the games of its deal."""
    if match := _ID.fullmatch(game_id.strip().lower()):
        place = int(match[1]), int(match[2])
        deal = deals.deal_id(ladder.db, *place)
        try:
            records = deals.records(ladder.db, deal) if deal else []
        except deals.Damaged:
            raise RefereeFault(f"Game {game_id} cannot be read: {damage_text(*place)}.") from None
        if (rotation := ROTATIONS.index(match[3])) < len(records):
            return records[rotation], records
    raise Refused(
        f"There is no game {game_id!r} in {ladder.folder}. An id looks like 1-1a, and `facedown "
        "games` lists them."
    )


class Search:
    """The games that pass a filter now. They are counted from the tallies, and read when asked."""

    def __init__(self, ladder: Ladder, wanted: Filter = Filter()) -> None:
        if (wanted.result or wanted.swept) and not wanted.bot:
            raise Refused("A result is one bot's. Say whose with --bot.")
        self.damage: list[str] = []
        """Of each deal that has been passed over, what is wrong with it."""
        self._db, positions = ladder.db, _positions(ladder, wanted)
        with ladder.reading():
            self._last = deals.last_deal(ladder.db)
            tallied = deals.tallied(ladder.db, positions, wanted.forfeit)
        rotations = cache(wanted.rotations)
        self._passing = {
            each.id: passing
            for each in tallied
            if (passing := rotations(positions[each.pairing], each.result, each.independent))
        }
        self.count = sum(len(self._passing.get(each.id, ())) * each.deals for each in tallied)

    def games(self, order: Literal["id", "newest"], skip: int = 0) -> Iterator[Record]:
        if skip >= self.count:
            return
        for deal in deals.stored_deals(self._db, self._passing, self._last, order):
            rotations = self._passing[deal.tallied]
            if skip < len(rotations):
                try:
                    records = deals.records(self._db, deal.id)
                    yield from [records[rotation] for rotation in rotations[skip:]]
                except (deals.Damaged, IndexError):
                    self.damage.append(damage_text(deal.pairing, deal.number))
            skip = max(0, skip - len(rotations))


def _positions(ladder: Ladder, wanted: Filter) -> dict[int, int | None]:
    """The pairings that pass, each with where in it the bot is, if one is named."""
    bots, rivals = labels_of(ladder, wanted.bot), labels_of(ladder, wanted.rival)
    only = wanted.kind and Kind.Value(f"KIND_{wanted.kind.upper()}")
    positions = {}
    for pairing, (kind, labels) in all_pairings(ladder.db).items():
        position = next((index for index, label in enumerate(labels) if label in bots), None)
        if only in (None, kind) and (position is not None or not bots):
            others = (label for index, label in enumerate(labels) if index != position)
            if not rivals or not rivals.isdisjoint(others):
                positions[pairing] = position
    return positions


def labels_of(ladder: Ladder, text: str | None) -> set[str]:
    if not text or text in roster.GUESTS:
        return {text} if text else set()
    bot = roster.find(ladder, text)
    return (
        {bot.label}
        if split_label(text).version
        else {each.label for each in roster.versions(ladder, bot.name)}
    )
