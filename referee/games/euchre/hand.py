"""The cards of one hand, and who knows what about them.

`public` and `private` hold encoded view fields. Whatever is not added to one of them, or shown as
a seat's own cards, cannot reach a view.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from facedown.euchre import Rules, engine
from facedown.euchre.engine import SEATS
from referee.games.euchre import parts


@dataclass(slots=True)
class Hand:
    rules: Rules
    dealer: int
    cards: list[bytes]
    """Each seat's cards, in order."""
    upcard: int
    kitty: bytes
    """The face-down cards, from the top."""
    turned_suit: int
    public: bytes
    private: tuple[bytes, ...] = parts.SEAT
    trump: int = 0
    maker: int = -1
    made_in: int = 0
    """The phase in which trumps were made."""
    alone: bool = False
    sitting_out: tuple[int, ...] = ()
    rounds: tuple[tuple[int, ...], ...] = engine.rounds()
    redeal: bool = False

    def copy(self) -> Self:
        return replace(self, cards=self.cards.copy())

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
        self._tell(seat, map(parts.PUT_AWAY.__getitem__, cards))

    def receive(self, seat: int, cards: bytes) -> None:
        self.cards[seat] = bytes(sorted(self.cards[seat] + cards))
        self._tell(seat, map(parts.RECEIVED.__getitem__, cards))

    def _tell(self, seat: int, news: Iterable[bytes]) -> None:
        private = [*self.private]
        private[seat] += b"".join(news)
        self.private = tuple(private)
