"""Between a shuffled deck and the Chance message that records a hand's cards.

The games of a duplicate need each hand at about the same time, so recent ones are remembered.
"""

from functools import lru_cache
from typing import NamedTuple

from facedown.holdem import Chance
from facedown.holdem.deck import BOARD_CARDS, CODE_OF_NAME, DECK, HOLE_CARDS, NAMES
from facedown.holdem.hands import evaluator
from referee.games.holdem.betting import Seats
from referee.games.holdem.parts import IN_THE_HOLE, ON_THE_BOARD, SEAT
from referee.games.luck import Luck
from referee.games.state import Illegal

_REMEMBERED = 4096

# A random byte picks a card. Those beyond the last whole deck would favour some, and are dropped.
_CARD_OF_BYTE = bytes(byte % len(DECK) for byte in range(256))
_UNFAIR_BYTES = bytes(range(256 - 256 % len(DECK), 256))


class Cards(NamedTuple):
    """The cards of one hand."""

    codes: bytes
    """Two for each seat, and then the board."""
    places: list[int]
    """By seat, its hand's place at a showdown. The lowest wins."""
    own_views: list[bytes]
    """By seat, the part of the view that only it sees."""
    board_views: tuple[bytes, ...]
    """By street."""

    def hole_cards(self, seat: int) -> bytes:
        return self.codes[HOLE_CARDS * seat : HOLE_CARDS * (seat + 1)]

    def best(self, seats: Seats) -> Seats:
        """Those of these seats that a showdown among them would pay."""
        places = self.places
        best = min([places[seat] for seat in seats])
        return tuple([seat for seat in seats if places[seat] == best])


@lru_cache(maxsize=_REMEMBERED)
def shuffle_and_deal(key: bytes, hand_number: int, seats: int) -> bytes:
    """Pick cards at random, passing over any that has been dealt, until there are enough."""
    needed = HOLE_CARDS * seats + BOARD_CARDS
    luck, size = Luck(key), 2 * needed
    while True:
        picks = luck.secret(size, hand_number).translate(_CARD_OF_BYTE, _UNFAIR_BYTES)
        codes = [*dict.fromkeys(picks)]
        if len(codes) >= needed:
            names = [NAMES[code] for code in codes[:needed]]
            return Chance(cards=" ".join(names)).SerializeToString()
        size *= 2


@lru_cache(maxsize=_REMEMBERED)
def dealt(step: bytes, seats: int) -> Cards:
    try:
        codes = bytes([CODE_OF_NAME[name] for name in Chance.FromString(step).cards.split()])
    except KeyError as error:
        raise Illegal(f"{error} is not a card") from None
    needed = HOLE_CARDS * seats + BOARD_CARDS
    if not len(codes) == len(set(codes)) == needed:
        raise Illegal(f"a hand for {seats} seats needs {needed} different cards")

    evaluate = evaluator(HOLE_CARDS + BOARD_CARDS)
    flop_1, flop_2, flop_3, turn, river = codes[-BOARD_CARDS:]
    places, own_views = [], []
    for seat in range(seats):
        first, second = codes[2 * seat], codes[2 * seat + 1]
        places.append(evaluate(first, second, flop_1, flop_2, flop_3, turn, river))
        own_views.append(SEAT[seat] + IN_THE_HOLE[first] + IN_THE_HOLE[second])
    on_flop = ON_THE_BOARD[flop_1] + ON_THE_BOARD[flop_2] + ON_THE_BOARD[flop_3]
    on_turn = on_flop + ON_THE_BOARD[turn]
    board_views = b"", b"", on_flop, on_turn, on_turn + ON_THE_BOARD[river]
    return Cards(codes, places, own_views, board_views)
