"""What the play so far tells of each seat's suits, for the encoder.

Every play has its *marks*: a row of counts, a byte each, held as one integer. Adding integers then
adds whole rows at once. A row has a count for each seat, suit and kind of tell, and ends with the
codes of the cards that have been played.
"""

from collections.abc import Sequence
from functools import cache

from facedown.euchre import engine
from facedown.euchre.engine import CARDS, ORDER, SEATS, SUIT, SUITS
from facedown.euchre.v1 import euchre_pb2 as pb

_KINDS = _LED, _LACKED, _THREW, _PLAYED_LOW, _PLAYED_HIGH = range(5)
_TELLS = SEATS * len(SUITS) * len(_KINDS)
_CODES = bytes([255, *range(len(CARDS))]).ljust(256)
"""A played card is marked with its code and one, since 0 is the mark of one that is not."""

_PLAYS = {
    pb.Play(seat=seat, card=card).SerializeToString(): (seat, number)
    for seat in range(SEATS)
    for number, card in enumerate(CARDS)
}
PLAYER = {play: seat for play, (seat, _) in _PLAYS.items()}
CARD_PLAYED = {play: card for play, (_, card) in _PLAYS.items()}
_NOTHING = b"", bytes(_TELLS)


def read(
    plays: Sequence[bytes], playing: int, viewer: int, suits: tuple[int, ...]
) -> tuple[bytes, bytes]:
    """The cards that are gone, and the tells by seat from the viewer and by these suits.

    The plays are serialized, `playing` to a trick, and the first of the suits is trumps.
    """
    if not plays:
        return _NOTHING
    leads, total = _leads(suits[0]), 0
    for start in range(0, len(plays), playing):
        marks, following = leads[plays[start]]
        total += sum(map(following.__getitem__, plays[start : start + playing]), marks)
    row = total.to_bytes(256, "little")
    gone = row[_TELLS : _TELLS + len(CARDS)].translate(_CODES)
    return gone, _order(viewer, suits).translate(row)


def _place(seat: int, suit: int, kind: int) -> int:
    return (seat * len(SUITS) + suit - 1) * len(_KINDS) + kind


@cache
def _order(viewer: int, suits: tuple[int, ...]) -> bytes:
    seats = engine.rounds()[viewer]
    return bytes([_place(seat, suit, kind) for seat in seats for suit in suits for kind in _KINDS])


@cache
def _leads(trump: int) -> dict[bytes, tuple[int, dict[bytes, int]]]:
    """For each lead, the mark of leading it, and the marks of every play to its trick."""
    suit = SUIT[trump]
    following = {led: {play: _marks(*_PLAYS[play], trump, led) for play in _PLAYS} for led in SUITS}
    return {
        play: (1 << 8 * _place(seat, suit[card], _LED), following[suit[card]])
        for play, (seat, card) in _PLAYS.items()
    }


def _marks(seat: int, card: int, trump: int, led: int) -> int:
    suit = SUIT[trump][card]
    lowest_high = engine.code(
        pb.Card(suit=suit, rank=pb.RANK_ACE if suit == trump else pb.RANK_KING)
    )
    is_high = ORDER[trump][card] >= ORDER[trump][lowest_high]
    places = [_place(seat, suit, _PLAYED_HIGH if is_high else _PLAYED_LOW)]
    if suit != led:
        places += [_place(seat, led, _LACKED), _place(seat, suit, _THREW)]
    return sum(1 << 8 * place for place in places) + ((card + 1) << 8 * (_TELLS + card))
