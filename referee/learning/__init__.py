"""Environments in which to train a bot. See docs/training.md."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from referee.games import Game
from referee.learning.batched import BatchedEnv
from referee.learning.table import Lesson, Rewards

if TYPE_CHECKING:
    from referee.learning.all_seats import AllSeats
    from referee.learning.one_seat import OneSeat

__all__ = ["BatchedEnv", "env", "gym_env"]


def env(
    game: str | Game, *, rewards: Rewards = "game", render_mode: str | None = None, **rules: Any
) -> "AllSeats":
    """A PettingZoo environment, in which you move for every seat."""
    _check_extra()
    from referee.learning.all_seats import AllSeats

    return AllSeats(Lesson(game, rewards, rules), render_mode)


def gym_env(
    game: str | Game,
    others: str | Callable[..., Any] | Sequence[str | Callable[..., Any]] = (),
    *,
    rewards: Rewards = "game",
    render_mode: str | None = None,
    **rules: Any,
) -> "OneSeat":
    """A Gymnasium environment, in which you move for one seat.

    `others` is a bundled bot's name or a bot's function, or one for each other seat from your left.
    By default they are the reference bot.
    """
    _check_extra()
    from referee.learning.one_seat import OneSeat

    return OneSeat(Lesson(game, rewards, rules), others, render_mode)


def _check_extra() -> None:
    if not find_spec("pettingzoo"):
        raise ModuleNotFoundError("This needs Facedown's extra: pip install '.[learn]'")
