"""One game after another at one table, with chance's steps taken and the rewards worked out."""

from collections.abc import Sequence
from operator import index
from random import Random
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import NDArray

from facedown.encoding import Encoder, Reading
from referee.errors import Refused
from referee.games import CHANCE, NOBODY, Game, Luck, State, load_game

Rewards = Literal["hand", "game"]


class Lesson:
    """What is learnt: a game under its rules, how it is encoded, and what is rewarded."""

    def __init__(self, game: str | Game, rewards: Rewards, options: dict[str, Any]) -> None:
        self.game = load_game(game) if isinstance(game, str) else game
        if rewards not in get_args(Rewards):
            raise Refused(f"rewards must be 'hand' or 'game', not {rewards!r}.")
        self.rewards = rewards
        self.rules = self.game.rules(**options)
        self.encoder: Encoder = self.game.load_encoder()


class Table:
    state: State
    """The game in progress, hidden cards and all."""

    def __init__(self, lesson: Lesson, random: Random) -> None:
        self._lesson, self._random = lesson, random
        self.restart()

    def restart(self, seed: int | None = None) -> None:
        if seed is not None:
            self._random.seed(seed)
        self.state = self._lesson.game.state(self._lesson.rules)
        self._luck = Luck(self._random.randbytes(16))
        self._score = self.state.outcome().score
        self._turn: Reading | None = None
        self._deal()

    def observe(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """A seat's features, and its mask."""
        encoder, reading = self._lesson.encoder, self._read(seat)
        mask = bytearray(encoder.actions)
        for action in reading.moves:
            mask[action] = 1
        return encoder.array(reading.features), np.frombuffer(mask, np.int8)

    def text(self, seat: int) -> str:
        game = self._lesson.game
        return game.teller.text(game.messages.View.FromString(self.state.view(seat)))

    def act(self, action: SupportsIndex) -> Sequence[float] | None:
        """As `play`, given the number of the mover's action."""
        return self.play(self._read(self.state.mover).step(index(action)))

    def play(self, step: bytes) -> Sequence[float] | None:
        """Make the mover's move. If it ends a hand or the game, returns each side's reward."""
        state = self.state
        state.apply(step)
        self._turn = None
        if state.mover >= 0:
            return None
        hand_ended = state.hand_ended
        self._deal()
        return self._rewards() if hand_ended or state.mover == NOBODY else None

    def _read(self, seat: int) -> Reading:
        if seat != self.state.mover:
            return self._lesson.encoder.read(self.state.view(seat))
        self._turn = self._turn or self._lesson.encoder.read(self.state.view(seat))
        return self._turn

    def _deal(self) -> None:
        while self.state.mover == CHANCE:
            self.state.apply(self.state.draw(self._luck))

    def _rewards(self) -> Sequence[float]:
        game, rules, outcome = self._lesson.game, self._lesson.rules, self.state.outcome()
        if self._lesson.rewards == "hand":
            before, self._score = self._score, outcome.score
            return game.hand_results(rules, before, outcome.score)
        if self.state.mover != NOBODY:
            return [0.0] * self.state.sides
        return game.results(rules, outcome)
