"""The chips that each seat owes to the cards: AIVAT's terms for chance.

Whenever cards come, each live seat's share of the pot at a showdown changes. The change is 0 on
average, whatever has been bet, so any multiple of it that is fixed beforehand can be taken off a
score without bias. After an all-in that leaves each seat its equity.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from facedown.holdem import Rules
from facedown.holdem.deck import BOARD_CARDS, DECK, HOLE_CARDS
from facedown.holdem.hands import evaluator
from referee.games.holdem.betting import Betting, Seats
from referee.games.holdem.dealing import Cards
from referee.games.holdem.state import Holdem
from referee.games.luck import Luck
from referee.games.state import CHANCE

_GROWTH = {0: 3.0, 3: 2.0, 4: 1.6, 5: 1.3}
"""By the cards on the board, how many times its size a pot is taken to be worth in the end."""
_BLINDS_A_SHUFFLE = 20
"""A greater pot has its shares estimated from more shuffles."""


def luck_in(rules: Rules, steps: Sequence[bytes], luck: Luck) -> list[float]:
    state, owed = Holdem(rules), [0.0] * rules.seats
    for step in steps:
        before = None if state.mover == CHANCE else state.spot.board_size
        state.apply(step)
        after, betting = state.spot.board_size, state.spot.betting
        if after != before:
            stake = _stake(betting, after)
            shuffles = ceil(stake / rules.big_blind / _BLINDS_A_SHUFFLE)
            hand = state.cards, betting.live, luck, state.hand_number, shuffles
            live = len(betting.live)
            old = [1 / live] * live if before is None else _shares(*hand, before)
            for seat, was, now in zip(betting.live, old, _shares(*hand, after), strict=True):
                owed[seat] += stake * (now - was)
    return owed


def _stake(betting: Betting, board_size: int) -> float:
    most = betting.pot + sum(betting.stacks[seat] for seat in betting.live)
    return min(betting.pot * _GROWTH[board_size], most)


@lru_cache(maxsize=4096)
def _shares(
    cards: Cards, live: Seats, luck: Luck, hand: int, shuffles: int, board_size: int
) -> list[float]:
    """Each run of cards in a shuffled ring is a fair draw of those that are to come."""
    if board_size == BOARD_CARDS:
        winners = cards.best(live)
        return [(seat in winners) / len(winners) for seat in live]
    to_come = BOARD_CARDS - board_size
    rings = [
        _shuffled(luck, hand, number).translate(None, cards[:-to_come])
        for number in range(1 if to_come == 1 else shuffles)
    ]
    coming = [b"".join([ring[turn:] + ring[:turn] for ring in rings]) for turn in range(to_come)]
    trials, evaluate = len(coming[0]), evaluator(HOLE_CARDS + BOARD_CARDS)
    ranks = [
        map(evaluate, *[[card] * trials for card in known], *coming)
        for known in (cards.hole_cards(seat) + cards.board[:board_size] for seat in live)
    ]
    pots = [0.0] * len(live)
    for row in zip(*ranks, strict=True):
        best = min(row)
        if (winners_count := row.count(best)) == 1:
            pots[row.index(best)] += 1
        else:
            pots = [
                pot + (rank == best) / winners_count for pot, rank in zip(pots, row, strict=True)
            ]
    return [pot / trials for pot in pots]


@lru_cache(maxsize=4096)
def _shuffled(luck: Luck, hand: int, number: int) -> bytes:
    return bytes(luck.shuffled(DECK, f"shares of hand {hand}, shuffle {number}"))
