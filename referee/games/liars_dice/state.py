"""A game of Liar's Dice: roll, bid round the table, challenge, and roll again."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from facedown.liars_dice import Chance, Move, Rules, View, counting_faces, text
from facedown.liars_dice.dice import FACES
from referee.games.liars_dice import parts
from referee.games.liars_dice.parts import BID_MADE, MAY_BID, MAY_CHALLENGE, RANK_OF, STARTS
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State


def settle(rules: Rules) -> None:
    if not rules.HasField("seats"):
        rules.seats = 2
    if not rules.HasField("wild_ones"):
        rules.wild_ones = True
    if not 2 <= rules.seats <= parts.MOST_SEATS:
        raise ValueError(f"seats must be from 2 to {parts.MOST_SEATS}, not {rules.seats}")


class Round(NamedTuple):
    """What follows from the rules and how many dice each seat has."""

    public: bytes
    rolls: list[list[str]]
    cups: list[frozenset[str]]
    next_seat: list[int]
    """For each seat, the next one clockwise that has dice."""
    bids: int
    """How many bids there are that count no more dice than the table has."""
    counting: list[tuple[int, set[str]]]
    """For each bid, its count and the digits that count towards it."""


@lru_cache(maxsize=4096)
def _round(encoded_rules: bytes, counts: tuple[int, ...]) -> Round:
    rules, seats = Rules.FromString(encoded_rules), len(counts)
    clockwise = [[(seat + step) % seats for step in range(1, seats + 1)] for seat in range(seats)]
    return Round(
        View(rules=rules, dice_counts=counts).SerializeToString(),
        [parts.rolls(count) for count in counts],
        [parts.cups(count) for count in counts],
        [next(seat for seat in order if counts[seat]) for order in clockwise],
        sum(counts) * FACES,
        _counting(encoded_rules),
    )


@lru_cache(maxsize=8)
def _counting(encoded_rules: bytes) -> list[tuple[int, set[str]]]:
    rules = Rules.FromString(encoded_rules)
    return [(bid.count, set(map(str, counting_faces(bid.face, rules)))) for bid in parts.BIDS]


class LiarsDice(State):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules.SerializeToString()
        self.seats = self.sides = rules.seats
        self.mover = CHANCE
        self.counts = [parts.DICE] * self.seats
        self.eliminated: tuple[int, ...] = ()
        self.round = _round(self.rules, tuple(self.counts))
        self.public = self.round.public
        self.cups: Sequence[str] = [""] * self.seats
        self.opener = 0
        self.bidder = 0
        self.lowest_bid = 0
        self.loser = 0

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.counts = self.counts.copy()
        return twin

    def outcome(self) -> Outcome:
        places = [1] * self.seats
        for order, seat in enumerate(self.eliminated):
            places[seat] = self.seats - order
        return Outcome(tuple(self.counts), tuple(places))

    def view(self, seat: int) -> bytes:
        view = self.public + parts.own(seat, self.cups[seat])
        if seat == self.mover:
            bids = MAY_BID[STARTS[self.lowest_bid] : STARTS[self.round.bids]]
            return view + MAY_CHALLENGE + bids if self.lowest_bid else view + bids
        if self.hand_ended:
            view += b"".join(map(parts.shown, self.cups))
            view += View(loser=self.loser).SerializeToString()
        return view

    def draw(self, luck: Luck) -> bytes:
        # Each hand has one die fewer than the last, so the count of dice tells the hands apart.
        numbers = luck.numbers(self.seats, self.round.bids)
        cups = [rolls[number % len(rolls)] for rolls, number in zip(self.round.rolls, numbers)]  # noqa: B905
        return Chance(cups=cups).SerializeToString()

    def apply(self, step: bytes) -> None:
        seat = self.mover
        if seat == CHANCE:
            self._roll(Chance.FromString(step).cups[:])
        elif seat >= 0 and self.lowest_bid <= (rank := RANK_OF.get(step, -1)) < self.round.bids:
            self.public += BID_MADE[seat][rank]
            self.bidder, self.lowest_bid = seat, rank + 1
            self.mover = self.round.next_seat[seat]
        elif seat >= 0 and step == parts.CHALLENGE and self.lowest_bid:
            self._challenge()
        else:
            raise Illegal(self._refusal(Move.FromString(step)))

    def _roll(self, cups: list[str]) -> None:
        if len(cups) != self.seats or not all(map(frozenset.__contains__, self.round.cups, cups)):
            raise Illegal(f"the seats must roll {self.counts} dice, written from the lowest")
        self.cups, self.public = cups, self.round.public
        self.mover, self.lowest_bid = self.opener, 0
        self.hand_ended = False

    def _challenge(self) -> None:
        count, digits = self.round.counting[self.lowest_bid - 1]
        is_true = sum(map("".join(self.cups).count, digits)) >= count
        loser = self.loser = self.mover if is_true else self.bidder
        self.counts[loser] -= 1
        self.round = _round(self.rules, tuple(self.counts))
        self.opener = loser
        if not self.counts[loser]:
            self.eliminated += (loser,)
            self.opener = self.round.next_seat[loser]
        self.hand_ended = True
        self.mover = NOBODY if len(self.eliminated) == self.seats - 1 else CHANCE

    def _refusal(self, move: Move) -> str:
        if self.mover == NOBODY:
            return "the game is over"
        if move.challenge:
            return (
                "a challenge has no count or face"
                if self.lowest_bid
                else "there is no bid to challenge"
            )
        if not (1 <= move.face <= FACES and 1 <= move.count <= sum(self.counts)):
            return f"a bid needs a face from 1 to 6 and a count from 1 to {sum(self.counts)}"
        return f"{text(move)} does not raise {text(parts.BIDS[self.lowest_bid - 1])}"
