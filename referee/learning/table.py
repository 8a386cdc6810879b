"""One game after another at one table, with chance's steps taken and the rewards worked out."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, get_args

from facedown.encoding import Encoder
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

    def restart(self) -> None:
        self.state = self._lesson.game.state(self._lesson.rules)
        self._luck = Luck(self._random.randbytes(16))
        self._score = self.state.outcome().score
        self._deal()

    def play(self, step: bytes) -> Sequence[float] | None:
        """Make the mover's move. If it ends a hand or the game, returns each side's reward."""
        state = self.state
        state.apply(step)
        if state.mover >= 0:
            return None
        hand_ended = state.hand_ended
        self._deal()
        return self._rewards() if hand_ended or state.mover == NOBODY else None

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
