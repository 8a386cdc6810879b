"""Raises with the best of it, and calls when the pot lays the odds. It is the reference bot.

It never bluffs, and it remembers nothing of its rivals.
"""

import facedown
from facedown import holdem
from facedown.holdem import Move, View

# There are few starting hands, and `equity` remembers them, so they can have more trials.
PREFLOP_TRIALS, TRIALS = 300, 60
EDGE_TO_RAISE = 0.2
"""How far its equity must be from an even share, on the way to the whole pot."""
RAISE_SIZE = 0.75
"""As a share of the pot."""
RESPECT = 0.6
"""How much harder to beat a rival is taken to be, for each raise that it has made."""


def choose(view: View) -> Move:
    rivals = len(view.live_seats) - 1
    equity = holdem.equity(
        view.hole_cards, view.board, rivals, TRIALS if view.board else PREFLOP_TRIALS
    )
    # A seat that raises holds better than random cards: in effect, the best of several hands.
    raises = sum(
        move.action == holdem.ACTION_RAISE and move.seat != view.seat for move in view.history
    )
    equity **= 1 + RESPECT * raises / rivals

    even_share = 1 / (rivals + 1)
    if equity > even_share + EDGE_TO_RAISE * (1 - even_share):
        return holdem.raise_by_pot(view, RAISE_SIZE)
    if equity >= holdem.pot_odds(view):
        return holdem.check_or_call(view)
    return holdem.check_or_fold(view)


if __name__ == "__main__":
    facedown.run(choose)
