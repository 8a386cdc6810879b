"""Choosing the way to measure that has least luck in it, and is still fair to these bots."""

from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple, TypeVar

from referee.games import Method
from referee.ladder.settings import Settings

T = TypeVar("T")


class NeedsWholeGames(Exception):
    """Single hands would misjudge a bot. The message says why."""


class Measure(NamedTuple):
    method: Method
    deals_a_game: float = 1
    """How many of its deals have as much play as one of whole games."""
    stretch: float = 1
    """How many times less a lead shows in a deal's worth than in a game's result."""
    remarks: tuple[str, ...] = ()

    def check_observers(self, observers: Collection[str]) -> None:
        if observers and self.method == "hands":
            raise NeedsWholeGames(f"{min(observers)} observes how hands end")


def measure_for(settings: Settings, method: Method) -> Measure:
    if method == "hands" and (hands := settings.game.single_hands(settings.rules)):
        return Measure(method, hands.per_game, hands.ranges)
    return Measure(method)


async def by_best_measure(
    settings: Settings, whole_games: bool, play: Callable[[Measure], Awaitable[T]]
) -> T:
    """`play` is called again, for whole games, if it finds that it needs them."""
    game = settings.game
    if whole_games:
        return await play(Measure("games"))
    if not game.single_hands(settings.rules):
        return await play(Measure("luck" if game.luck_in else "games"))
    try:
        if settings.game_time:
            raise NeedsWholeGames("the game time is for a whole game")
        return await play(measure_for(settings, "hands"))
    except NeedsWholeGames as cause:
        remark = f"Whole games were played, because {cause}."
    return await play(Measure("games", remarks=(remark,)))
