"""How loosely and how boldly each seat played, and how it fared at the showdown."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from facedown.holdem import ACTION_CALL, ACTION_RAISE, View
from referee.games.game import Figure
from referee.games.holdem.betting import Seats
from referee.games.holdem.state import Holdem


def figures(state: Holdem) -> Iterator[tuple[Figure, ...]]:
    hands = len(state.preflops)
    entered, raised = _count([*map(_entered_and_raised, state.preflops)])
    showed, won = _count(state.showdowns)
    for seat in range(state.seats if hands else 0):
        yield (
            Figure(seat, "enters the pot %", entered[seat], hands),
            Figure(seat, "raises before the flop %", raised[seat], hands),
            Figure(seat, "goes to showdown %", showed[seat], hands),
        )
        if showed[seat]:
            yield (Figure(seat, "wins at showdown %", won[seat], showed[seat]),)


def _count(pairs: list[tuple[Seats, Seats]]) -> list[Counter[int]]:
    """How often each seat is among the first of a pair, and among the second."""
    return [Counter(chain.from_iterable([pair[half] for pair in pairs])) for half in (0, 1)]


@lru_cache(maxsize=8192)
def _entered_and_raised(preflop: bytes) -> tuple[Seats, Seats]:
    """A blind does not enter the pot, since it is not put in by choice."""
    moves = [(move.seat, move.action) for move in View.FromString(preflop).history]
    raised = {seat for seat, action in moves if action == ACTION_RAISE}
    called = {seat for seat, action in moves if action == ACTION_CALL}
    return tuple(called | raised), tuple(raised)
