"""Sums by bot, which are stored with the games so that standings need read no record."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import NamedTuple

from facedown.v1.record_pb2 import Record
from ratings import DealResult
from referee.arena.faults import fault_name
from referee.games import Figure, Game, State
from referee.ladder import results


class Topic(StrEnum):
    WINS = "wins"
    """Games won, of games played."""
    FINISHED = "finished"
    """Games played to their end, of games played."""
    FORFEITS = "forfeits"
    """Games forfeited, named by their fault."""
    FIGURES = "figures"
    THINKING = "thinking"
    """Microseconds, over turns. It is the one topic that cannot be worked out from the records."""


class Sum(NamedTuple):
    amount: int = 0
    chances: int = 0


def figure_value(name: str, total: Sum) -> float:
    """A mean, or a percentage if the figure's name says so."""
    return total.amount / total.chances * (100 if name.endswith("%") else 1)


Sums = dict[tuple[Topic, str, str], Sum]
"""By topic, bot and name."""


class Tally:
    def __init__(self) -> None:
        self._sums: Sums = {}
        # Few distinct results and hands occur, so they are counted first and added up later.
        self._results: Counter[tuple[tuple[str, ...], DealResult]] = Counter()
        self._hands: dict[tuple[str, ...], Counter[tuple[Figure, ...]]] = defaultdict(Counter)

    def add(self, topic: Topic, bot: str, name: str, amount: int, chances: int) -> None:
        before = self._sums.get((topic, bot, name), (0, 0))
        self._sums[topic, bot, name] = Sum(before[0] + amount, before[1] + chances)

    def add_deal(self, bots: tuple[str, ...], deal: DealResult) -> None:
        self._results[bots, results.without_scores(deal)] += 1

    def add_game(self, game: Game, record: Record, lineup: tuple[str, ...], state: State) -> None:
        self._hands[lineup].update(game.figures(state))
        for forfeit in record.forfeits:
            self.add(Topic.FORFEITS, lineup[forfeit.seat], fault_name(forfeit.fault), 1, 1)

    def sums(self) -> Sums:
        for (bots, deal), times in self._results.items():
            for index, bot in enumerate(bots):
                wins = sum(results.result(game, index) == "won" for game in deal)
                finished = sum(results.has_finished(game, index) for game in deal)
                self.add(Topic.WINS, bot, "", wins * times, len(deal) * times)
                self.add(Topic.FINISHED, bot, "", finished * times, len(deal) * times)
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
