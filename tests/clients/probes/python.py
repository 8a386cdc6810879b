import time

import facedown
from facedown.liars_dice import Move


class Bot:
    seen = 0

    def __call__(self, view, turn):
        self.seen += 1
        while turn.seed == 0:
            pass
        if view.seat:
            time.sleep(view.seat / 1000)
        if len(view.bids) >= 2:
            print("giving up")
            raise ValueError("two bids are too many")
        if view.seat:
            turn.note = str(turn.time_left)
            return Move(count=7, face=6)
        turn.note = f"{self.seen} {turn.seed} {turn.table} {'é' * 1000}"
        return view.legal_moves[len(view.bids)]

    def observe(self, view):
        if len(view.bids) >= 2:
            raise ValueError("two bids are too many")
        self.seen += view.seat


facedown.run(Bot)
