"""Gymnasium's interface, with bots in the other seats."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from facedown import Turn
from referee.errors import Refused
from referee.games import NOBODY
from referee.learning.opponents import Opponent, opponent
from referee.learning.table import Lesson, Table

Features = NDArray[np.float32]
Bot = str | Callable[..., Any]


class OneSeat(gymnasium.Env[Features, np.int64]):
    """An episode is a game, from a seat that is drawn for it. An illegal action is an error."""

    def __init__(
        self, lesson: Lesson, others: Bot | Sequence[Bot], render_mode: str | None
    ) -> None:
        self.metadata = {"render_modes": ["ansi"], "render_fps": 1}
        self.render_mode, self.encoder = render_mode, lesson.encoder
        self.action_space = gymnasium.spaces.Discrete(self.encoder.actions)
        self.observation_space = gymnasium.spaces.Box(
            -np.inf, np.inf, (self.encoder.features,), np.float32
        )
        self._table, self._views = Table(lesson, Random()), lesson.game.messages.View
        count, others = self._table.state.seats - 1, others or lesson.game.reference_bot
        bots = [others] * count if isinstance(others, str) or callable(others) else others
        if len(bots) != count:
            raise Refused(f"There are {count} other seats. Give one bot for all, or one for each.")
        self._others: list[Opponent] = [opponent(lesson.game, bot) for bot in bots]
        self.seat, self._owed = 0, 0.0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        super().reset(seed=seed)
        while True:  # A game can end before this seat has had a turn.
            self._table.restart(self._random_bits())
            self.seat = int(self.np_random.integers(self._table.state.seats))
            self._owed = self._let_others_move()
            if self._table.state.mover != NOBODY:
                return self._observe()

    def step(self, action: Any) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        reward = self._ours(self._table.act(action)) + self._owed + self._let_others_move()
        self._owed, (features, info) = 0, self._observe()
        return features, reward, self._table.state.mover == NOBODY, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return self._table.observe(self.seat)[1].astype(np.bool_)

    def render(self) -> Any:
        return self._table.text(self.seat)

    def _observe(self) -> tuple[Features, dict[str, Any]]:
        features, mask = self._table.observe(self.seat)
        return features, {"action_mask": mask}

    def _let_others_move(self) -> float:
        state, reward = self._table.state, 0.0
        while (mover := state.mover) not in (self.seat, NOBODY):
            choose = self._others[(mover - self.seat - 1) % state.seats]
            move = choose(self._views.FromString(state.view(mover)), Turn(self._random_bits()))
            reward += self._ours(self._table.play(move.SerializeToString(deterministic=True)))
        return reward

    def _ours(self, rewards: Sequence[float] | None) -> float:
        return float(rewards[self.seat % len(rewards)]) if rewards else 0.0

    def _random_bits(self) -> int:
        return int(self.np_random.bit_generator.random_raw())
