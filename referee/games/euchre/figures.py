"""What each seat did in a game, to show why a bot wins or loses."""

from collections.abc import Iterator
from functools import cache

from facedown import euchre as pb
from facedown.euchre.engine import SEATS, TRICKS
from referee.games.euchre.state import Euchre, Result
from referee.games.game import Figure

_ROUNDS = {pb.PHASE_FIRST_ROUND: 1, pb.PHASE_SECOND_ROUND: 2}
_POSITIONS = ("on the dealer's left", "as dealer's partner", "on the dealer's right", "as dealer")


def figures(state: Euchre) -> Iterator[tuple[Figure, ...]]:
    return map(_of_hand, state.results)


@cache
def _of_hand(hand: Result) -> tuple[Figure, ...]:
    return () if hand.redeal else (*_calls(hand), *_tricks(hand))


def _calls(hand: Result) -> Iterator[Figure]:
    if hand.made_in and hand.made_in not in _ROUNDS:
        return
    for phase, number in _ROUNDS.items():
        for left, position in enumerate(_POSITIONS, start=1):
            seat = (hand.dealer + left) % SEATS
            called = (phase, seat) == (hand.made_in, hand.maker)
            yield Figure(seat, f"calls in round {number} {position} %", called, 1)
            if called:
                return


def _tricks(hand: Result) -> Iterator[Figure]:
    if not hand.made_in:
        return
    yield Figure(hand.maker, "euchred %", hand.points < 0, 1)
    yield Figure(hand.maker, "marches %", hand.tricks == TRICKS, 1)
    yield Figure(hand.maker, "loners tried %", hand.alone, 1)
    if hand.alone:
        yield Figure(hand.maker, "loners made %", hand.tricks == TRICKS, 1)
    yield Figure(hand.maker, "points per hand as maker", hand.points, 1)
    yield Figure((hand.maker + 1) % SEATS, "points per hand as defender", -hand.points, 1)
