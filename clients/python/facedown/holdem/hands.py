"""How good a hand of five to seven cards is, and what it is called."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache
from itertools import accumulate, combinations

from facedown.holdem.deck import codes
from facedown.holdem.v1.holdem_pb2 import RANK_ACE, RANK_FIVE, Card, Rank


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


# The rank of each category's best hand, from how many hands of different worth each has.
_BEST_RANKS = list(accumulate((1277, 2860, 858, 858, 10, 1277, 156, 156, 10)))
_ROYAL_FLUSH = _BEST_RANKS[-1]
_CATEGORY_NAMES = (
    "{first} high",
    "a pair of {firsts}",
    "two pair, {firsts} and {seconds}",
    "three {firsts}",
    "a straight, {first} high",
    "a flush, {first} high",
    "a full house, {firsts} full of {seconds}",
    "four {firsts}",
    "a straight flush, {first} high",
)


@cache
def evaluator(count: int) -> Callable[..., int]:
    """A function from the codes of so many cards to their place among all hands: 1 is the best."""
    try:
        # The package's own functions convert each card first, which takes most of their time.
        from phevaluator import _pheval
    except ModuleNotFoundError as error:
        error.add_note("A bot that declares packages must list phevaluator too, to rank hands.")
        raise
    if not 5 <= count <= 7:
        raise ValueError(f"a hand is ranked from five to seven cards, not from {count}")
    evaluate: Callable[..., int] = getattr(_pheval, f"evaluate_{count}cards")
    return evaluate


def hand_rank(cards: Iterable[Card]) -> int:
    """The worth of the best five of these cards, from 1 to 7,462. The higher rank wins."""
    held = codes(cards)
    return _ROYAL_FLUSH + 1 - evaluator(len(held))(*held)


def hand_category(cards: Iterable[Card]) -> Category:
    return Category(bisect_left(_BEST_RANKS, hand_rank(cards)))


def best_five(cards: Iterable[Card]) -> list[Card]:
    """The five that play, with those that count most first: K K 4 4 A, or 5 4 3 2 A."""
    held = list(cards)
    rank = hand_rank(held)
    five = next(five for five in combinations(held, 5) if hand_rank(five) == rank)
    ranks = [card.rank for card in five]
    best = sorted(five, key=lambda card: (ranks.count(card.rank), card.rank), reverse=True)
    is_wheel = len(set(ranks)) == 5 and (best[0].rank, best[1].rank) == (RANK_ACE, RANK_FIVE)
    return [*best[1:], best[0]] if is_wheel else best


def hand_name(cards: Iterable[Card]) -> str:
    """As it is announced at a showdown: "two pair, kings and fours"."""
    five = best_five(cards)
    if hand_rank(five) == _ROYAL_FLUSH:
        return "a royal flush"
    first, second, *_ = dict.fromkeys(Rank.Name(card.rank)[5:].lower() for card in five)
    return _CATEGORY_NAMES[hand_category(five)].format(
        first=first, firsts=_plural(first), seconds=_plural(second)
    )


def _plural(rank: str) -> str:
    return "sixes" if rank == "six" else f"{rank}s"
