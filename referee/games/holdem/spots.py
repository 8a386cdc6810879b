"""The betting, worked out once for all tables.

Betting does not depend on the cards, and the same spots come up again and again. So a spot keeps
its part of the view, and where each move that has been made there led. Most turns are one look-up.
"""

from facedown.holdem import ACTION_CALL, Move
from facedown.holdem.deck import BOARD_SHOWN
from referee.games.holdem import parts
from referee.games.holdem.betting import Betting, Chips, Seats
from referee.games.state import CHANCE

# No-limit has too many spots to keep. After this many moves, some 30 MiB, all are forgotten.
_MOST_MOVES = 40_000


class Spot(dict[bytes, tuple[bytes, "Spot"]]):
    """Maps a move to its entry in the view's history and the next spot, or raises Illegal."""

    __slots__ = ("betting", "board_size", "mover", "movers_view", "payoffs", "view")

    def __init__(self, betting: Betting) -> None:
        self.betting, self.board_size = betting, BOARD_SHOWN[betting.street]
        self.view = self.movers_view = parts.table(betting)
        if betting.to_act:
            self.mover = betting.to_act[0]
            self.movers_view += parts.SEAT[self.mover] + parts.choices(betting)
        else:
            self.mover = CHANCE
            self.payoffs: dict[Seats, Chips] = {}

    def __missing__(self, step: bytes) -> tuple[bytes, "Spot"]:
        betting, move = self.betting, Move.FromString(step)
        action, raise_to = move.action, move.raise_to
        following = betting.after(action, raise_to)
        amount = betting.to_call if action == ACTION_CALL else raise_to
        SPOTS.make_room()
        entry = parts.past_move(self.mover, betting.street, action, amount)
        found = self[step] = entry, SPOTS[following]
        return found

    def pay(self, winners: Seats) -> Chips:
        """What each seat wins or loses, once the betting is over."""
        if winners not in self.payoffs:
            self.payoffs[winners] = self.betting.payoffs(winners)
        return self.payoffs[winners]


class _Spots(dict[Betting, Spot]):
    """Different lines of betting that come to the same thing share a spot."""

    moves = 0

    def __missing__(self, betting: Betting) -> Spot:
        spot = self[betting] = Spot(betting)
        return spot

    def make_room(self) -> None:
        """Count one more move. A table that is at a forgotten spot plays on from it as before."""
        self.moves += 1
        if self.moves > _MOST_MOVES:
            self.moves = 0
            self.clear()


SPOTS = _Spots()
