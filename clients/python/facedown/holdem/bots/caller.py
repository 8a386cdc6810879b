"""Checks or calls, whatever it holds."""

import facedown
from facedown.holdem import Move, View


def choose(view: View) -> Move:
    return view.legal_moves[0]


if __name__ == "__main__":
    facedown.run(choose)
