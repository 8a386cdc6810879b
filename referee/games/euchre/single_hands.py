"""Single hands of Euchre, each from a drawn score, valued by the chance of winning the game."""

from functools import lru_cache
from itertools import product

import numpy as np

from facedown.euchre import Chance, Rules, engine
from referee.games.euchre import dealing
from referee.games.euchre.chances import Chances, chances
from referee.games.euchre.state import Euchre
from referee.games.luck import Luck
from referee.games.methods import SingleHands


class EuchreHands(SingleHands):
    def __init__(self, rules: Rules, table: Chances) -> None:
        self._deck, self._wins, goal = engine.deck(rules), table.wins, table.goal
        most = _most_points(rules)
        # These have the axes of the table. The deal passes on, or after a redeal it stays.
        self._best = table.wins[1:, :, most : goal + most, :goal].max(axis=1, keepdims=True)
        self._worst = table.wins[1:, :, :goal, most : goal + most].min(axis=1, keepdims=True)
        weights = table.visits * (self._best - self._worst)
        self._shape, self._running = weights.shape, weights.cumsum()
        self.per_game, self.ranges = float(table.visits.sum()), float(self._running[-1])

    def opening(self, luck: Luck) -> bytes:
        place, seat = luck.numbers(2, "position")
        drawn = self._running.searchsorted(place / 2**64 * self.ranges)
        hands, dealers, *score = map(int, np.unravel_index(drawn, self._shape))
        cards = dealing.shuffle_and_deal(luck.key, self._deck, dealers + seat % 2 * 2, 0, 0)
        return cards + Chance(score=score, single_hand=hands + 1).SerializeToString()

    def chance(self, state: Euchre) -> float:
        hands = state.single_hand.single_hand if state.single_hand else len(state.results)
        score = [min(points, self._wins.shape[-1] - 1) for points in state.score]
        return float(self._wins[hands, state.next_dealer() % 2, *score])

    def worth(self, state: Euchre) -> float:
        assert state.single_hand
        start = state.single_hand.single_hand - 1, 0, *state.single_hand.score
        best, worst = float(self._best[start]), float(self._worst[start])
        return 2 * (self.chance(state) - worst) / (best - worst) - 1


@lru_cache(maxsize=8)
def single_hands(encoded_rules: bytes) -> EuchreHands | None:
    table = chances(encoded_rules)
    return EuchreHands(Rules.FromString(encoded_rules), table) if table else None


def _most_points(rules: Rules) -> int:
    hands = product((0, engine.TRICKS), (False, True))
    options = {"blind": rules.blind_loner, "lone_defender": rules.defend_alone}
    return max(abs(engine.points(rules, tricks, alone=alone, **options)) for tricks, alone in hands)
