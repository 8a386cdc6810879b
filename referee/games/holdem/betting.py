"""The betting of one hand, from the blinds to the pot's being pushed. It knows no cards.

Every seat starts with the same stack. So a seat can always afford to call, one that calls an all-in
is all in too, and there is never a side pot or a raise after an all-in.
"""

from typing import NamedTuple, Self

from facedown.holdem import (
    ACTION_CALL,
    ACTION_CHECK,
    ACTION_FOLD,
    ACTION_RAISE,
    STREET_FLOP,
    STREET_PREFLOP,
    STREET_RIVER,
    STREET_TURN,
    Action,
    Rules,
    Street,
)
from referee.games.state import Illegal

_NEXT_STREET = {STREET_PREFLOP: STREET_FLOP, STREET_FLOP: STREET_TURN, STREET_TURN: STREET_RIVER}
LIMIT_BETS = {STREET_PREFLOP: 1, STREET_FLOP: 1, STREET_TURN: 2, STREET_RIVER: 2}
"""The size of a bet or a raise in limit, in big blinds."""
LIMIT_CAP = 4
"""The most bets in a round of limit. Before the flop, the big blind is the first."""

Seats = tuple[int, ...]
Chips = tuple[int, ...]
"""An amount for each seat."""


class Stakes(NamedTuple):
    seats: int
    limit: bool
    small_blind: int
    big_blind: int
    stack: int

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.seats, rules.limit, rules.small_blind, rules.big_blind, rules.stack)

    def opening_bet(self, street: Street) -> int:
        return self.big_blind * LIMIT_BETS[street] if self.limit else self.big_blind


class Betting(NamedTuple):
    """How the betting stands. It never changes: a move leads to another."""

    stakes: Stakes
    street: Street
    stacks: Chips
    bets: Chips
    """In this round."""
    full_raise: int
    """The least that a raise must add, unless it is all in."""
    live: Seats
    """Those that have not folded, from the button's left."""
    to_act: Seats
    """Those that have yet to act in this round, in turn. It is empty once the hand is over."""

    @property
    def pot(self) -> int:
        return self.stakes.stack * self.stakes.seats - sum(self.stacks)

    @property
    def is_showdown(self) -> bool:
        return not self.to_act and len(self.live) > 1

    @property
    def to_call(self) -> int:
        return max(self.bets) - self.bets[self.to_act[0]]

    @property
    def raises(self) -> range:
        """The amounts to which the seat to act may raise."""
        seat, highest = self.to_act[0], max(self.bets)
        all_in = self.bets[seat] + self.stacks[seat]
        is_capped = self.stakes.limit and highest >= LIMIT_CAP * self.full_raise
        if is_capped or all_in == highest:
            return range(0)
        least = min(highest + self.full_raise, all_in)
        return range(least, (least if self.stakes.limit else all_in) + 1)

    def after(self, action: Action, raise_to: int) -> "Betting":
        """How it stands once the seat to act has made this move. Raises Illegal if it may not."""
        self._check(action, raise_to)
        stakes, street, stacks, bets, full_raise, live, to_act = self
        seat, to_act, highest = to_act[0], to_act[1:], max(bets)
        if action == ACTION_FOLD:
            place = live.index(seat)
            live = live[:place] + live[place + 1 :]
        elif action == ACTION_CALL:
            stacks, bets = _bet(stacks, bets, seat, highest)
        elif action == ACTION_RAISE:
            stacks, bets = _bet(stacks, bets, seat, raise_to)
            full_raise = max(full_raise, raise_to - highest)
            to_act = _from_left_of(seat, live)[:-1]
        betting = Betting(stakes, street, stacks, bets, full_raise, live, to_act)
        return betting if to_act and len(live) > 1 else betting._end_round()

    def payoffs(self, winners: Seats) -> Chips:
        """What each seat wins or loses. The first of the winners gets any odd chips."""
        payoffs = [stack - self.stakes.stack for stack in self.stacks]
        share, odd_chips = divmod(self.pot, len(winners))
        for seat in winners:
            payoffs[seat] += share
        payoffs[winners[0]] += odd_chips
        return tuple(payoffs)

    def _end_round(self) -> "Betting":
        stakes, street, stacks, bets, _, live, _ = self
        no_bets = (0,) * stakes.seats
        if len(live) == 1:
            called = sorted(bets)[-2]
            stacks, _ = _bet(stacks, bets, live[0], called)  # It takes back what nobody called.
            return Betting(stakes, street, stacks, no_bets, 0, live, ())
        is_all_in = not stacks[live[0]]
        if is_all_in or street == STREET_RIVER:
            return Betting(stakes, STREET_RIVER, stacks, no_bets, 0, live, ())
        street = _NEXT_STREET[street]
        return Betting(stakes, street, stacks, no_bets, stakes.opening_bet(street), live, live)

    def _check(self, action: Action, raise_to: int) -> None:
        if not self.to_act:
            raise Illegal("the betting is over")
        if action == ACTION_RAISE:
            if raise_to not in self.raises:
                raise Illegal(self._why_no_raise(raise_to))
        elif action not in (ACTION_CHECK, ACTION_CALL, ACTION_FOLD):
            raise Illegal("a move must check, call, fold or raise")
        elif raise_to:
            raise Illegal("only a raise has an amount")
        elif action == ACTION_CHECK:
            if self.to_call:
                raise Illegal(f"it is {self.to_call} to call, so it may not check")
        elif not self.to_call:
            raise Illegal("there is no bet to call or to fold to, so it must check or raise")

    def _why_no_raise(self, raise_to: int) -> str:
        if raises := self.raises:
            amounts = f"between {raises[0]} and {raises[-1]}" if len(raises) > 1 else raises[0]
            return f"a raise must be to {amounts}, not to {raise_to}"
        if self.to_call == self.stacks[self.to_act[0]]:
            return "a call puts it all in, so it may not raise"
        return f"the betting is capped at {LIMIT_CAP} bets a round"


def blinds(seats: int, button: int) -> tuple[int, int]:
    """The seats that post the small and the big blind. Heads-up, the button posts the small."""
    small = button if seats == 2 else (button + 1) % seats
    return small, (small + 1) % seats


def post_blinds(stakes: Stakes, button: int) -> Betting:
    """How the betting stands when the cards have been dealt."""
    small, big = blinds(stakes.seats, button)
    stacks, bets = (stakes.stack,) * stakes.seats, (0,) * stakes.seats
    stacks, bets = _bet(stacks, bets, small, stakes.small_blind)
    stacks, bets = _bet(stacks, bets, big, stakes.big_blind)
    live = _from_left_of(button, tuple(range(stakes.seats)))
    to_act = _from_left_of(big, live)
    return Betting(stakes, STREET_PREFLOP, stacks, bets, stakes.big_blind, live, to_act)


def _bet(stacks: Chips, bets: Chips, seat: int, total: int) -> tuple[Chips, Chips]:
    """The stacks and the bets, once a seat has made its bet in this round `total`."""
    new_stacks, new_bets = [*stacks], [*bets]
    new_stacks[seat] -= total - bets[seat]
    new_bets[seat] = total
    return tuple(new_stacks), tuple(new_bets)


def _from_left_of(seat: int, seats: Seats) -> Seats:
    """Clockwise round the table, ending with `seat`."""
    place = seats.index(seat) + 1
    return seats[place:] + seats[:place]
