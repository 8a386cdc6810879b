"""The cards of one hand, and who knows what about them.

`public` and `private` hold encoded view fields. Whatever is not added to one of them, or shown as
a seat's own cards, cannot reach a view.
"""

from collections.abc import Iterable
from functools import lru_cache

from facedown.euchre import engine
from facedown.euchre.engine import SEATS
from referee.games.euchre import parts

_EVERY_SEAT_PLAYS = engine.rounds()


class Hand:
    __slots__ = (
        *("alone", "cards", "dealer", "kitty", "made_in", "maker", "private", "public"),
        *("redeal", "rounds", "sitting_out", "trump", "turned_suit", "upcard"),
    )

    def begin(self, dealer: int, cards: Iterable[bytes], kitty: bytes, public: bytes) -> None:
        """Turn the top card of `kitty`."""
        self.dealer = dealer
        self.cards = [*cards]
        """Each seat's cards, in order."""
        self.upcard = upcard = kitty[0]
        self.kitty = kitty[1:]
        """The face-down cards, from the top."""
        self.turned_suit: int = engine.SUIT[0][upcard]
        self.public = public + parts.UPCARD[upcard]
        self.private = parts.SEAT
        self.trump, self.maker, self.alone = 0, -1, False
        self.made_in = 0
        """The phase in which trumps were made."""
        self.sitting_out: tuple[int, ...] = ()
        self.rounds = _EVERY_SEAT_PLAYS
        self.redeal = False

    def from_left_of(self, seat: int) -> tuple[int, ...]:
        """The seats that are playing, clockwise, with `seat` last."""
        return self.rounds[(seat + 1) % SEATS]

    def make_trumps(self, seat: int, suit: int, alone: bool, phase: int) -> None:
        self.maker, self.trump, self.alone, self.made_in = seat, suit, alone, phase
        self.public += parts.made(seat, suit, alone)
        if alone:
            self.sit_out((seat + 2) % SEATS)
        if suit == self.turned_suit:
            self.cards[self.dealer] = bytes(sorted([*self.cards[self.dealer], self.upcard]))

    def sit_out(self, seat: int) -> None:
        self.sitting_out += (seat,)
        self.rounds = engine.rounds(self.sitting_out)
        self.public += parts.SITS_OUT[seat]

    def put_away(self, seat: int, cards: bytes) -> None:
        self.cards[seat] = self.cards[seat].translate(None, cards)
        self.private = _told(self.private, seat, "put_away", cards)

    def receive(self, seat: int, cards: bytes) -> None:
        self.cards[seat] = bytes(sorted(self.cards[seat] + cards))
        self.private = _told(self.private, seat, "received", cards)


@lru_cache(maxsize=4096)
def _told(private: tuple[bytes, ...], seat: int, field: str, cards: bytes) -> tuple[bytes, ...]:
    news = parts.part(**{field: [engine.CARDS[card] for card in cards]})
    return (*private[:seat], private[seat] + news, *private[seat + 1 :])
