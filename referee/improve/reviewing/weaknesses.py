"""What each kind of decision costs a bot, from the turns at which a mentor differed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from facedown.v1.record_pb2 import Record
from ratings.amounts import mean_a_game
from referee.improve.reviewing.second_opinions import Disagreement

_EXAMPLES = 3


@dataclass(frozen=True)
class Weakness:
    kind: str
    cost: float
    """What the bot would gain by taking the mentor's moves of this kind."""
    low: float
    high: float
    times: float
    """How often they parted so, in a game."""
    examples: list[Disagreement]


def weaknesses(
    records: Sequence[Record], found: Sequence[Disagreement], swing: float
) -> list[Weakness]:
    """The most costly first. `swing` is the most that one decision can cost."""
    games = Counter(record.id[:-1] for record in records)
    widest = max((abs(each.cost) for each in found), default=0) or swing
    by_kind = defaultdict(list)
    for each in found:
        by_kind[each.kind].append(each)

    def weakness(kind: str, alike: Sequence[Disagreement]) -> Weakness:
        costs: dict[str, float] = defaultdict(float)
        for each in alike:
            costs[each.game[:-1]] += each.cost
        cost = mean_a_game([(costs[deal], count) for deal, count in games.items()], widest)
        examples = sorted(alike, key=lambda each: -each.cost)[:_EXAMPLES]
        return Weakness(kind, *cost, len(alike) / len(records), examples)

    return sorted(map(weakness, by_kind, by_kind.values()), key=lambda each: -each.cost)
