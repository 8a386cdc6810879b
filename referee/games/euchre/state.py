"""A game of Euchre: deal, ask each phase, play five tricks, score, and deal again.

A view is joined from encoded `parts`. So each rule that makes something known adds its part to what
is `public`, or to what is `on_table` until the trick or phase is over.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import sub
from typing import NamedTuple, Self

from facedown import euchre as pb
from facedown.euchre import Move, Rules, engine
from facedown.euchre.engine import ONE, SEATS, TRICKS
from referee.games.euchre import dealing, parts, refusals
from referee.games.euchre.hand import Hand
from referee.games.euchre.parts import Menu
from referee.games.euchre.phases import PASS, Phase, first_phase
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State


@dataclass(frozen=True)
class House:
    """What follows from the rules alone, and so is shared by every table."""

    rules: Rules
    part: bytes
    deck: bytes
    first_phase: Phase


@lru_cache(maxsize=8)
def _house(encoded_rules: bytes) -> House:
    rules = Rules.FromString(encoded_rules)
    return House(rules, parts.part(rules=rules), engine.deck(rules), first_phase(rules))


class Result(NamedTuple):
    """How a hand ended. The points are the makers', or if negative the defenders'."""

    dealer: int
    maker: int
    made_in: int
    alone: bool
    tricks: int
    points: int
    redeal: bool


class Euchre(Hand, State):
    """The hand in progress, and the score."""

    __slots__ = (
        *("deal_moves", "hand_ended", "house", "makers_tricks", "menu", "mover", "on_table"),
        *("order", "phase", "playable", "redeals", "results", "score", "single_hand", "trick"),
        "tricks_played",
    )

    seats = SEATS
    sides = 2

    def __init__(self, rules: Rules) -> None:
        self.house = house = _house(rules.SerializeToString())
        self.mover, self.hand_ended = CHANCE, False
        self.score = [0, 0]
        self.results: list[Result] = []
        self.deal_moves = self.redeals = 0
        self.single_hand: pb.Chance | None = None
        """Its deal, if this game is only one hand of a longer one."""
        self.begin(0, [b""] * SEATS, house.deck[:1], b"")
        self.public = house.part  # Nothing has been turned yet.
        self.on_table = parts.scored(0, 0)

        self.order: Sequence[int] = ()
        """The seats that are asked in this phase, or that play to this trick."""

        # Before play: the phase, and the mover's moves.
        self.phase: Phase | None = None
        self.menu = Menu()

        # In play: the cards of this trick, and those that the mover may play to it.
        self.trick = self.playable = b""
        self.tricks_played = self.makers_tricks = 0

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.score, twin.results, twin.cards = [*self.score], [*self.results], [*self.cards]
        return twin

    def outcome(self) -> Outcome:
        if start := self.single_hand:
            return Outcome.by_score([*map(sub, self.score, start.score)])
        return Outcome.by_score(self.score)

    def view(self, seat: int) -> bytes:
        view = [self.public, self.private[seat], self.on_table]
        if self.phase is None or self.phase.hands_shown:
            for card in self.cards[seat]:
                view.append(parts.IN_HAND[card])
        if seat == self.mover:
            if self.phase:
                view.append(self.menu.listed)
            for card in self.playable:
                view.append(parts.MAY_PLAY[card])
        return b"".join(view)

    def draw(self, luck: Luck) -> bytes:
        dealer = self.next_dealer() if self.results else luck.numbers(1, "dealer")[0] % SEATS
        return dealing.shuffle_and_deal(
            luck.key, self.house.deck, dealer, self.deal_moves, self.redeals
        )

    def apply(self, step: bytes) -> None:
        if self.playable:
            self._play(step)
        elif self.phase:
            self._answer(self.phase, step)
        elif self.mover == CHANCE:
            self._deal(step)
        else:
            raise Illegal("the game is over")

    def next_dealer(self) -> int:
        return self.dealer if self.redeal else (self.dealer + 1) % SEATS

    def _deal(self, step: bytes) -> None:
        house = self.house
        dealer, cards, kitty, joined = dealing.dealt(step, house.deck)
        if dealer != (self.next_dealer() if self.results else dealer % SEATS):
            raise Illegal(f"it is not seat {dealer}'s deal")
        number = len(self.results) + 1
        if joined:
            if self.results or len(joined.score) != self.sides:
                raise Illegal("only the first deal may set the score, and for both sides")
            self.score = joined.score[:]
            if joined.single_hand:
                self.single_hand, number = joined, joined.single_hand
        self.begin(dealer, cards, kitty, house.part + parts.dealt_by(dealer, number))
        self.hand_ended = False
        self.tricks_played = self.makers_tricks = 0
        self._ask(house.first_phase)

    def _ask(self, phase: Phase | None) -> None:
        """Go on to the first phase, from this one, that has a seat to ask. Or else to play."""
        while phase and not self.redeal:
            if order := phase.seats(self):
                self.phase, self.order, self.mover = phase, order, order[0]
                self.menu = phase.menu(self, self.mover)
                self.on_table = parts.scored(*self.score) + parts.PHASE[phase.kind]
                return
            phase = phase.following
        self.phase = None
        if self.redeal or not self.trump:
            self._end_hand(0)
        else:
            self.public += parts.PHASE[pb.PHASE_PLAY]
            rules = self.house.rules
            self._lead(engine.first_leader(rules, self.dealer, self.maker, self.sitting_out))

    def _answer(self, phase: Phase, step: bytes) -> None:
        seat = self.mover
        move = self.menu.get(step) or self.menu.get(_with_cards_sorted(step))
        if move is None:
            raise Illegal(refusals.reason(self.view(seat), step))
        if phase.aloud:
            self.public += parts.said(seat, phase.kind, move.encoded)
        if move is not PASS:
            phase.apply(self, seat, move)
        if seat != self.order[-1] and (move is PASS or phase.asks_all):
            self.mover = self.order[self.order.index(seat) + 1]
            self.menu = phase.menu(self, self.mover)
        else:
            self._ask(phase.following)

    def _lead(self, seat: int) -> None:
        self.mover, self.order = seat, self.rounds[seat]
        self.trick, self.playable = b"", self.cards[seat]
        self.on_table = parts.scored(*self.score)

    def _play(self, step: bytes) -> None:
        seat, card = self.mover, parts.CARD_PLAYED.get(step)
        if card is None or card not in self.playable:
            raise Illegal(refusals.reason(self.view(seat), step))
        self.cards[seat] = self.cards[seat].replace(ONE[card], b"")
        self.trick += ONE[card]
        if seat == self.order[-1]:
            self._take_trick()
        else:
            self.on_table += parts.IN_TRICK[seat][card]
            self.mover = self.order[len(self.trick)]
            self.playable = engine.playable(self.cards[self.mover], self.trump, self.trick[0])

    def _take_trick(self) -> None:
        winner = self.order[engine.winner(self.trick, self.trump)]
        self.public += parts.trick_taken(self.order, self.trick, winner)
        self.tricks_played += 1
        if winner % 2 == self.maker % 2:
            self.makers_tricks += 1
        if self.tricks_played < TRICKS:
            self._lead(winner)
            return
        self._end_hand(
            engine.points(
                self.house.rules,
                self.makers_tricks,
                alone=self.alone,
                blind=self.made_in == pb.PHASE_BLIND_LONER,
                lone_defender=len(self.sitting_out) == 2,
            )
        )

    def _end_hand(self, points: int) -> None:
        """`points` are the makers', or if negative the defenders'."""
        scorers = self.maker if points > 0 else self.maker + 1
        self.score[scorers % 2] += abs(points)
        made = self.dealer, self.maker, self.made_in, self.alone
        self.results.append(Result(*made, self.makers_tricks, points, self.redeal))
        if self.redeal:
            self.redeals += 1
        else:
            self.deal_moves, self.redeals = self.deal_moves + 1, 0
        self.playable, self.hand_ended = b"", True
        # The last phase in a view is the one that counts.
        self.on_table = parts.scored(*self.score) + parts.PHASE[pb.PHASE_OVER]
        rules = self.house.rules
        is_won = 0 < rules.target <= max(self.score)
        is_last = self.single_hand or len(self.results) >= rules.max_hands
        self.mover = NOBODY if is_won or is_last else CHANCE


def _with_cards_sorted(step: bytes) -> bytes:
    """A farmer may name its three cards in any order."""
    move = Move.FromString(step)
    move.cards.sort(key=lambda card: (card.suit, card.rank))
    return move.SerializeToString()
