"""Makes the move that is likeliest to be right. Ratings are measured from this bot, at 1500."""

import facedown
from facedown.liars_dice import Move, View, odds


def choose(view: View) -> Move:
    def chance(move: Move) -> float:
        return 1 - odds(view.bids[-1], view) if move.challenge else odds(move, view)

    # The challenge and the cheapest bid on each face: a higher count is never likelier.
    return max(view.legal_moves[:7], key=chance)


if __name__ == "__main__":
    facedown.run(choose)
