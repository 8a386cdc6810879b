"""The cards of one hand: shuffling them, the Chance message that records them, and who they pay."""

from facedown.holdem import Chance
from facedown.holdem.deck import BOARD_CARDS, CODE_OF_NAME, DECK, HOLE_CARDS, NAMES
from facedown.holdem.hands import evaluator
from referee.games.holdem.betting import Seats
from referee.games.luck import Luck
from referee.games.state import Illegal

# A random byte picks a card. Those beyond the last whole deck would favour some, and are dropped.
_CARD_OF_BYTE = bytes(byte % len(DECK) for byte in range(256))
_UNFAIR_BYTES = bytes(range(256 - 256 % len(DECK), 256))


class Cards(bytes):
    """The codes of two cards for each seat, and then of the board."""

    __slots__ = ()

    @property
    def board(self) -> bytes:
        return self[-BOARD_CARDS:]

    def hole_cards(self, seat: int) -> bytes:
        return self[HOLE_CARDS * seat : HOLE_CARDS * (seat + 1)]

    def best(self, seats: Seats) -> Seats:
        """Those of these seats that a showdown among them would pay."""
        evaluate, board = evaluator(HOLE_CARDS + BOARD_CARDS), self.board
        winners: Seats = ()
        best = 0
        for seat in seats:
            place = evaluate(self[2 * seat], self[2 * seat + 1], *board)
            if not winners or place < best:
                winners, best = (seat,), place
            elif place == best:
                winners += (seat,)
        return winners


def shuffle_and_deal(luck: Luck, hand_number: int, seats: int) -> bytes:
    """Pick cards at random, passing over any that has been dealt, until there are enough."""
    needed = HOLE_CARDS * seats + BOARD_CARDS
    size = 2 * needed
    while True:
        picks = luck.secret(size, hand_number).translate(_CARD_OF_BYTE, _UNFAIR_BYTES)
        names = [NAMES[code] for code in dict.fromkeys(picks)]
        if len(names) >= needed:
            return Chance(cards=" ".join(names[:needed])).SerializeToString()
        size *= 2


def dealt(step: bytes, seats: int) -> Cards:
    try:
        codes = [CODE_OF_NAME[name] for name in Chance.FromString(step).cards.split()]
    except KeyError as error:
        raise Illegal(f"{error} is not a card") from None
    needed = HOLE_CARDS * seats + BOARD_CARDS
    if not len(codes) == len(set(codes)) == needed:
        raise Illegal(f"a hand for {seats} seats needs {needed} different cards")
    return Cards(codes)
