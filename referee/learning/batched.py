"""Thousands of tables that are stepped in one call, for self-play."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from facedown.encoding import Batch
from referee.games import NOBODY, Game, State
from referee.learning.table import Lesson, Rewards, Table


class Results(NamedTuple):
    """What one step led to, with a row for each table."""

    rewards: NDArray[np.float32]
    """A column for each side."""
    hand_ended: NDArray[np.bool_]
    game_ended: NDArray[np.bool_]
    """Such a table has begun its next game."""


class BatchedEnv:
    """Every table always has a seat to move, and you move for all of them."""

    batch: Batch
    """The features and the mask of each table's mover."""
    seats: NDArray[np.intp]
    """Each table's mover."""

    def __init__(
        self,
        game: str | Game,
        tables: int = 1024,
        *,
        seed: int | None = None,
        rewards: Rewards = "game",
        **rules: Any,
    ) -> None:
        lesson, random = Lesson(game, rewards, rules), Random(seed)
        self.encoder, self.rules = lesson.encoder, lesson.rules
        self._tables = [Table(lesson, random) for _ in range(tables)]
        self.sides = self._tables[0].state.sides
        self._look()

    @property
    def states(self) -> list[State]:
        """The games in progress, hidden cards and all, for a critic."""
        return [table.state for table in self._tables]

    def step(self, actions: ArrayLike) -> Results:
        """Take an action at each table. If one is not legal, none is taken."""
        count = len(self._tables)
        rewards = np.zeros((count, self.sides), np.float32)
        hand_ended, game_ended = np.zeros((2, count), np.bool_)
        for row, earned in enumerate(map(Table.play, self._tables, self.batch.steps(actions))):
            if earned is not None:
                rewards[row], hand_ended[row] = earned, True
                if self._tables[row].state.mover == NOBODY:
                    game_ended[row] = True
                    self._tables[row].restart()
        self._look()
        return Results(rewards, hand_ended, game_ended)

    def _look(self) -> None:
        states, read = self.states, self.encoder.read
        self.seats = np.array([state.mover for state in states])
        self.batch = Batch(self.encoder, [read(state.view(state.mover)) for state in states])
