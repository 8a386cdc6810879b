"""A part of a game, which an arena plays as if it were a whole one."""

from typing import Literal, Self

from referee.games import NOBODY, Luck, Outcome, State

Until = Literal["move", "hand", "game"]


class Excerpt(State):
    """It goes from `state` until the end of the next move, or of the hand, or of the game."""

    def __init__(self, state: State, until: Until) -> None:
        self.state, self._until = state, until
        self.seats, self.sides = state.seats, state.sides
        self.mover = NOBODY if until == "hand" and state.hand_ended else state.mover

    def draw(self, luck: Luck) -> bytes:
        return self.state.draw(luck)

    def apply(self, step: bytes) -> None:
        state = self.state
        state.apply(step)
        self.hand_ended = state.hand_ended
        is_over = self._until == "move" or (self._until == "hand" and state.hand_ended)
        self.mover = NOBODY if is_over else state.mover

    def view(self, seat: int) -> bytes:
        return self.state.view(seat)

    def outcome(self) -> Outcome:
        return self.state.outcome()

    def copy(self) -> Self:
        return type(self)(self.state.copy(), self._until)
