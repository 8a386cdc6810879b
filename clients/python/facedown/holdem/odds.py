"""The share of the pot that a hand can expect, and the share that a call needs."""

from collections.abc import Iterable
from functools import lru_cache
from operator import eq, lt
from random import Random

from facedown.holdem.deck import BOARD_CARDS, DECK, HOLE_CARDS, codes
from facedown.holdem.hands import evaluator
from facedown.holdem.v1.holdem_pb2 import Card, View

_MOST_RIVALS = 8


def pot_odds(view: View) -> float:
    """The equity at which a call breaks even, if there is no more betting."""
    return view.to_call / (view.pot + view.to_call)


def equity(
    hole_cards: Iterable[Card], board: Iterable[Card] = (), rivals: int = 1, trials: int = 1000
) -> float:
    """The share of the pot, from 0 to 1, that these cards win against random hands at a showdown.

    It is estimated, with a standard error of at most 0.5 / √trials. The same question always gets
    the same answer.
    """
    hole, shared = list(hole_cards), list(board)
    if len(hole) != HOLE_CARDS or len(shared) > BOARD_CARDS:
        raise ValueError(
            f"equity needs two hole cards and a board of up to five, not {len(hole)} and "
            f"{len(shared)}"
        )
    if not 1 <= rivals <= _MOST_RIVALS or trials < 1:
        raise ValueError(f"equity needs 1 to {_MOST_RIVALS} rivals and at least one trial")
    return _equity(codes(hole + shared), rivals, trials)


@lru_cache(maxsize=8192)
def _equity(seen: bytes, rivals: int, trials: int) -> float:
    """Each place at the table is a column of cards, with a row for each trial."""
    unseen, to_come = DECK.translate(None, seen), HOLE_CARDS + BOARD_CARDS - len(seen)
    card_at = unseen.ljust(256)
    known = [bytes([card]) * trials for card in seen]
    dealt = [
        column.translate(card_at)
        for column in _draws(len(unseen), to_come + HOLE_CARDS * rivals, trials)
    ]
    board = known[HOLE_CARDS:] + dealt[:to_come]
    holes = known[:HOLE_CARDS] + dealt[to_come:]
    evaluate = evaluator(HOLE_CARDS + BOARD_CARDS)
    ours, *theirs = [
        list(map(evaluate, first, second, *board))
        for first, second in zip(holes[::2], holes[1::2], strict=True)
    ]
    best_rival = theirs[0] if rivals == 1 else list(map(min, *theirs))
    pots: float = sum(map(lt, ours, best_rival))
    if any(map(eq, ours, best_rival)):
        rows = zip(ours, best_rival, zip(*theirs, strict=True), strict=True)
        pots += sum([1 / (1 + others.count(own)) for own, best, others in rows if own == best])
    return pots / trials


@lru_cache(maxsize=64)
def _draws(unseen: int, count: int, trials: int) -> list[bytes]:
    """Columns of positions among the unseen cards. Shuffling costs more than ranking does, so
    every hand is tried against the same shuffles."""
    random = Random(0)
    rows = [random.sample(range(unseen), count) for _ in range(trials)]
    return [bytes(column) for column in zip(*rows, strict=True)]
