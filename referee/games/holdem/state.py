"""A game of hold'em: move the button, deal, bet, push the pot, and deal again."""

import copy
from functools import lru_cache
from operator import add
from typing import Self

from facedown.holdem import Rules
from referee.games.holdem import dealing, parts
from referee.games.holdem.betting import Betting, Chips, Seats, Stakes, post_blinds
from referee.games.holdem.parts import IN_THE_HOLE, ON_THE_BOARD, SEAT
from referee.games.holdem.spots import SPOTS, Spot
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Outcome, State


def button(seats: int, hand_number: int) -> int:
    """It starts at the last seat, so that in the first hand the seats act in order on the flop."""
    return (hand_number - 2) % seats


@lru_cache(maxsize=8)
def _openings(encoded_rules: bytes) -> list[tuple[bytes, Betting]]:
    """For each hand of a game, what every seat sees of it from the start, and its blinds."""
    rules = Rules.FromString(encoded_rules)
    posted = [post_blinds(Stakes.of(rules), seat) for seat in range(rules.seats)]
    buttons = {number: button(rules.seats, number) for number in range(1, rules.hands + 1)}
    return [(parts.new_hand(rules, number, seat), posted[seat]) for number, seat in buttons.items()]


class Holdem(State):
    """The hand in progress, and the winnings.

    With a thousand tables open, fetching an object from memory costs more than a move does. So a
    game keeps little of its own, and points to the spot that it shares with other tables.
    """

    __slots__ = (
        *("cards", "hand_ended", "hand_number", "mover", "openings", "preflop", "preflops"),
        *("public", "scored", "seats", "showdowns", "sides", "spot", "winners", "winnings"),
    )

    cards: dealing.Cards
    spot: Spot

    def __init__(self, rules: Rules) -> None:
        self.openings = _openings(rules.SerializeToString())
        self.seats = self.sides = rules.seats
        self.mover, self.hand_ended = CHANCE, False
        self.hand_number = 0
        self.winnings: Chips = (0,) * self.seats
        self.winners: Seats = ()

        # Parts of the view: the hand's moves and board so far, and the winnings.
        self.public, self.scored = parts.part(rules=rules), parts.winnings(self.winnings)

        # For the figures: the moves before the flop, in this hand and in those that have ended,
        # and who showed and who won at each showdown.
        self.preflop = b""
        self.preflops: list[bytes] = []
        self.showdowns: list[tuple[Seats, Seats]] = []

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.preflops, twin.showdowns = [*self.preflops], [*self.showdowns]
        return twin

    def outcome(self) -> Outcome:
        return Outcome.by_score(self.winnings)

    def view(self, seat: int) -> bytes:
        if seat == self.mover:
            table = self.spot.movers_view
        elif self.hand_number:
            table = SEAT[seat] + self.spot.view + self._ending()
        else:
            return SEAT[seat] + self.public + self.scored
        cards = self.cards
        first, second = IN_THE_HOLE[cards[2 * seat]], IN_THE_HOLE[cards[2 * seat + 1]]
        return b"".join((self.public, self.scored, table, first, second))

    def draw(self, luck: Luck) -> bytes:
        return dealing.shuffle_and_deal(luck, self.hand_number + 1, self.seats)

    def apply(self, step: bytes) -> None:
        if self.mover == CHANCE:
            self._deal(step)
            return
        before = self.spot
        news, spot = before[step]
        if not before.board_size:
            self.preflop += news
        if spot.board_size > before.board_size:
            for card in self.cards.board[before.board_size : spot.board_size]:
                news += ON_THE_BOARD[card]
        self.public += news
        self.spot, self.mover = spot, spot.mover
        if spot.mover == CHANCE:
            self._push_pot()

    def _deal(self, step: bytes) -> None:
        self.cards = dealing.dealt(step, self.seats)
        self.public, blinds = self.openings[self.hand_number]
        self.spot = SPOTS[blinds]
        self.mover, self.hand_ended, self.preflop = self.spot.mover, False, b""
        self.hand_number += 1

    def _push_pot(self) -> None:
        winners = live = self.spot.betting.live
        if len(live) > 1:
            winners = self.cards.best(live)
            self.showdowns.append((live, winners))
        self.preflops.append(self.preflop)
        self.winners = winners
        self.winnings = tuple(map(add, self.winnings, self.spot.pay(winners)))
        self.scored = parts.winnings(self.winnings)
        self.hand_ended = True
        if self.hand_number == len(self.openings):
            self.mover = NOBODY

    def _ending(self) -> bytes:
        """What every seat is shown once a hand is over. Folded cards are never among it."""
        if not self.hand_ended:
            return b""
        betting = self.spot.betting
        view = parts.pot_pushed(self.winners, self.spot.pay(self.winners))
        for seat in betting.live if betting.is_showdown else ():
            view += parts.shown(seat, self.cards.hole_cards(seat))
        return view
