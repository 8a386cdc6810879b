"""The conformance suite finds a range that is not what the rules allow."""

from dataclasses import replace

import pytest

from facedown.holdem import ACTION_RAISE, Move, View
from referee.games import Illegal, load_game
from referee.games.conformance import Nonconforming, check_game
from referee.games.holdem.state import Holdem


class RefusesTheMiddle(Holdem):
    def apply(self, step):
        if self.mover >= 0:
            view, move = View.FromString(self.view(self.mover)), Move.FromString(step)
            if view.min_raise_to < move.raise_to < view.max_raise_to:
                raise Illegal("only the ends are allowed")
        super().apply(step)


class RoundsUpToTheLeast(Holdem):
    def apply(self, step):
        if self.mover >= 0:
            view, move = View.FromString(self.view(self.mover)), Move.FromString(step)
            if move == Move(action=ACTION_RAISE, raise_to=max(view.min_raise_to - 1, 1)):
                step = Move(action=ACTION_RAISE, raise_to=view.min_raise_to).SerializeToString()
        super().apply(step)


@pytest.mark.parametrize(
    ("state", "finding"),
    [
        (RefusesTheMiddle, "listed move was refused"),
        (RoundsUpToTheLeast, "not listed was accepted"),
    ],
)
def test_a_planted_fault_is_found(state, finding):
    with pytest.raises(Nonconforming, match=finding):
        check_game(replace(load_game("holdem"), state=state), games=2, hands=3)
