"""Sums by bot, which are stored with the games so that standings need read no record."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import NamedTuple

from facedown.v1.record_pb2 import Record
from referee.arena.faults import fault_name
from referee.games import Figure, Game, State
from referee.ladder import results
from referee.ladder.store.ladder import Ladder


class Topic(StrEnum):
    WINS = "wins"
    """Games won, of games played."""
    FINISHED = "finished"
    """Games that nobody forfeited, of games played."""
    FORFEITS = "forfeits"
    """Games forfeited, named by their fault."""
    FIGURES = "figures"
    THINKING = "thinking"
    """Microseconds, over turns. It is the one topic that cannot be worked out from the records."""


class Sum(NamedTuple):
    amount: int = 0
    chances: int = 0


Sums = dict[tuple[Topic, str, str], Sum]
"""By topic, bot and name."""


class Tally:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._sums: Sums = {}
        # Few distinct results and hands occur, so they are counted first and added up later.
        self._results: Counter[tuple[tuple[str, ...], str]] = Counter()
        self._hands: dict[tuple[str, ...], Counter[tuple[Figure, ...]]] = defaultdict(Counter)

    def add(self, topic: Topic, bot: str, name: str, amount: int, chances: int) -> None:
        before = self._sums.get((topic, bot, name), (0, 0))
        self._sums[topic, bot, name] = Sum(before[0] + amount, before[1] + chances)

    def add_deal(self, bots: tuple[str, ...], places: str) -> None:
        self._results[bots, places] += 1

    def add_game(self, record: Record, lineup: tuple[str, ...], state: State) -> None:
        self._hands[lineup].update(self._game.figures(state))
        if record.HasField("forfeit"):
            self.add(
                Topic.FORFEITS, lineup[record.forfeit.seat], fault_name(record.forfeit.fault), 1, 1
            )

    def sums(self) -> Sums:
        for (bots, places), deals in self._results.items():
            words = places.split()
            finished = sum(results.FORFEIT not in word for word in words)
            for index, bot in enumerate(bots):
                wins = sum(results.result(word, index) == "won" for word in words)
                self.add(Topic.WINS, bot, "", wins * deals, len(words) * deals)
                self.add(Topic.FINISHED, bot, "", finished * deals, len(words) * deals)
        amounts: Counter[tuple[str, str]] = Counter()
        chances: Counter[tuple[str, str]] = Counter()
        for lineup, hands in self._hands.items():
            for hand, times in hands.items():
                for seat, name, amount, chance in hand:
                    amounts[lineup[seat], name] += amount * times
                    chances[lineup[seat], name] += chance * times
        for key, chance in chances.items():
            self.add(Topic.FIGURES, *key, amounts[key], chance)
        self._results.clear()
        self._hands.clear()
        return self._sums


def store_sums(ladder: Ladder, sums: Sums) -> None:
    ladder.db.executemany(
        """INSERT INTO tallies (topic, bot, name, amount, chances) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET amount = amount + excluded.amount, chances = chances + excluded.chances""",
        [(*key, *total) for key, total in sums.items()],
    )


def stored_sums(ladder: Ladder, topic: Topic) -> dict[str, dict[str, Sum]]:
    """By bot and then name. A bot with none has an empty entry."""
    sums: dict[str, dict[str, Sum]] = defaultdict(dict)
    rows = ladder.db.execute(
        "SELECT bot, name, amount, chances FROM tallies WHERE topic = ?", (topic,)
    )
    for bot, name, amount, chances in rows:
        sums[bot][name] = Sum(amount, chances)
    return sums
