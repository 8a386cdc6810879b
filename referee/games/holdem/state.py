"""A game of hold'em: move the button, deal, bet, push the pot, and deal again."""

import copy
from functools import lru_cache
from operator import add
from typing import NamedTuple, Self

from facedown.holdem import Rules
from referee.games.holdem import dealing, parts
from referee.games.holdem.betting import Betting, Chips, Seats, Stakes, post_blinds
from referee.games.holdem.spots import SPOTS, Spot
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Outcome, State


def button(seats: int, hand_number: int) -> int:
    """It starts at the last seat, so that in the first hand the seats act in order on the flop."""
    return (hand_number - 2) % seats


class House(NamedTuple):
    """What follows from the rules alone, and so is shared by every table."""

    view: bytes
    openings: list[tuple[bytes, Betting]]
    """For each hand, what every seat sees of it from the start, and its blinds."""


@lru_cache(maxsize=8)
def _house(encoded_rules: bytes) -> House:
    rules = Rules.FromString(encoded_rules)
    seats, view = rules.seats, parts.part(rules=rules)
    posted = [post_blinds(Stakes.of(rules), seat) for seat in range(seats)]
    buttons = {number: button(seats, number) for number in range(1, rules.hands + 1)}
    openings = [
        (view + parts.new_hand(seats, number, seat), posted[seat])
        for number, seat in buttons.items()
    ]
    return House(view, openings)


class Holdem(State):
    """The hand in progress, and the winnings."""

    __slots__ = (
        *("cards", "hand_ended", "hand_number", "history", "house", "mover", "preflop"),
        *("preflops", "public", "seats", "showdowns", "sides", "spot", "winners", "winnings"),
    )

    cards: dealing.Cards
    spot: Spot

    def __init__(self, rules: Rules) -> None:
        self.house = _house(rules.SerializeToString())
        self.seats = self.sides = rules.seats
        self.mover, self.hand_ended = CHANCE, False
        self.hand_number = 0
        self.winnings: Chips = (0,) * self.seats
        self.winners: Seats = ()

        # Parts of the view: what was known at the deal, the moves, and those before the flop.
        self.public = self.history = self.preflop = b""

        # For the figures: each hand's moves before the flop, and who showed and who won.
        self.preflops: list[bytes] = []
        self.showdowns: list[tuple[Seats, Seats]] = []

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.preflops, twin.showdowns = [*self.preflops], [*self.showdowns]
        return twin

    def outcome(self) -> Outcome:
        return Outcome.by_score(self.winnings)

    def view(self, seat: int) -> bytes:
        if not self.hand_number:
            return self.house.view + parts.SEAT[seat]
        spot, cards = self.spot, self.cards
        return b"".join(
            (
                self._ending() if self.hand_ended else self.public,
                cards.own_views[seat],
                cards.board_views[spot.street],
                self.history,
                spot.movers_view if seat == self.mover else spot.view,
            )
        )

    def draw(self, luck: Luck) -> bytes:
        return dealing.shuffle_and_deal(luck.key, self.hand_number + 1, self.seats)

    def apply(self, step: bytes) -> None:
        if self.mover == CHANCE:
            self._deal(step)
            return
        before = self.spot
        entry, spot = before[step]
        self.history += entry
        if before.is_preflop:
            self.preflop = self.history
        self.spot, self.mover = spot, spot.mover
        if spot.mover == CHANCE:
            self._push_pot()

    def _deal(self, step: bytes) -> None:
        self.cards = dealing.dealt(step, self.seats)
        opening, blinds = self.house.openings[self.hand_number]
        self.hand_number += 1
        self.public, self.history = opening + parts.winnings(self.winnings), b""
        self.spot = spot = SPOTS[blinds]
        self.mover, self.hand_ended = spot.mover, False

    def _push_pot(self) -> None:
        winners = live = self.spot.betting.live
        if len(live) > 1:
            winners = self.cards.best(live)
            self.showdowns.append((live, winners))
        self.preflops.append(self.preflop)
        self.winners = winners
        self.winnings = tuple(map(add, self.winnings, self.spot.pay(winners)))
        self.hand_ended = True
        if self.hand_number == len(self.house.openings):
            self.mover = NOBODY

    def _ending(self) -> bytes:
        """What every seat sees of a hand that is over. Folded cards are never among it."""
        opening, _ = self.house.openings[self.hand_number - 1]
        view = opening + parts.winnings(self.winnings)
        betting = self.spot.betting
        for seat in betting.live if betting.is_showdown else ():
            view += parts.shown(seat, self.cards.hole_cards(seat))
        return view + parts.pot_pushed(self.winners, self.spot.pay(self.winners))
