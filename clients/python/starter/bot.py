"""Plays any legal move."""

from typing import Any

import facedown


def choose(view: Any, turn: facedown.Turn) -> Any:
    moves = view.legal_moves
    return moves[turn.seed % len(moves)]


if __name__ == "__main__":
    facedown.run(choose)
