import facedown


class Bot:
    seen = 0

    def __call__(self, view, turn):
        self.seen += 1
        while turn.seed == 0:
            pass
        if len(view.bids) >= 2:
            print("giving up")
            raise ValueError("two bids are too many")
        turn.note = f"{self.seen} {turn.seed} {turn.table} {'é' * 1000}"
        return view.legal_moves[len(view.bids)]

    def observe(self, view):
        self.seen += view.seat


facedown.run(Bot)
