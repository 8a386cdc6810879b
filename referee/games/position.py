"""A game in progress, for programs that train or search with no network."""

from types import ModuleType
from typing import Any, Self

from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State


class Position:
    """A `State` that takes and gives messages."""

    def __init__(self, messages: ModuleType, state: State) -> None:
        self._messages = messages
        self.state = state

    @property
    def mover(self) -> int:
        """Who takes the next step: a seat, CHANCE, or NOBODY once the game is over."""
        return self.state.mover

    @property
    def legal_moves(self) -> list[Any]:
        """The mover's moves. Chance has none: see `draw`."""
        return list(self.view(self.mover).legal_moves) if self.mover >= 0 else []

    def view(self, seat: int) -> Any:
        """What a bot in `seat` would be sent."""
        return self._messages.View.FromString(self.state.view(seat))

    def draw(self, luck: Luck) -> Any:
        """The step that chance takes with this luck."""
        if self.mover != CHANCE:
            raise Illegal("it is not for chance to move")
        return self.decode(self.state.draw(luck))

    def decode(self, step: bytes) -> Any:
        """The message for a record's step, which must be the next one."""
        return self._step_type().FromString(step)

    def apply(self, step: Any) -> None:
        """Take a Move or a Chance, or raise Illegal and change nothing."""
        if self.mover == NOBODY:
            raise Illegal("the game is over")
        if not isinstance(step, self._step_type()):
            raise Illegal(f"the next step must be a {self._step_type().__name__}")
        self.state.apply(step.SerializeToString(deterministic=True))

    def outcome(self) -> Outcome | None:
        """The result, or None until the game is over."""
        return self.state.outcome() if self.mover == NOBODY else None

    def copy(self) -> Self:
        return type(self)(self._messages, self.state.copy())

    def _step_type(self) -> Any:
        return self._messages.Chance if self.mover == CHANCE else self._messages.Move
