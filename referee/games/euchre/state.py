"""A game of Euchre: deal, ask each phase, play five tricks, score, and deal again."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from facedown import euchre as pb
from facedown.euchre import Move, Rules, engine
from facedown.euchre.engine import ONE, SEATS, TRICKS, playable
from referee.games.euchre import dealing, parts, refusals
from referee.games.euchre.hand import Hand
from referee.games.euchre.parts import CARD_PLAYED, IN_HAND, IN_TRICK, MAY_PLAY, PLAYED, Menu
from referee.games.euchre.phases import PASS, Phase, phases
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State

_NO_CARD = 255
_NO_MOVES = Menu()
_PLAYING = parts.PHASE[pb.PHASE_PLAY]


class House(NamedTuple):
    """What follows from the rules alone, and so is shared by every table."""

    rules: Rules
    part: bytes
    deck: bytes
    phases: tuple[Phase, ...]


@lru_cache(maxsize=8)
def _house(encoded_rules: bytes) -> House:
    rules = Rules.FromString(encoded_rules)
    deck = engine.deck(rules)
    return House(rules, parts.part(rules=rules), deck, phases(rules))


class Result(NamedTuple):
    """How a hand ended. The points are the makers', or if negative the defenders'."""

    dealer: int
    maker: int
    made_in: int
    alone: bool
    tricks: int
    points: int
    redeal: bool


class Euchre(State):
    # With a thousand tables open, fetching a state from memory costs more than a move does.
    __slots__ = (
        *(
            "deal_moves",
            "hand",
            "hand_ended",
            "house",
            "later_phases",
            "makers_tricks",
            "menu",
            "mover",
        ),
        *(
            "on_table",
            "order",
            "phase",
            "playable",
            "redeals",
            "results",
            "score",
            "scored",
            "to_ask",
        ),
        *("trick", "tricks_played"),
    )

    seats = SEATS
    sides = 2

    def __init__(self, rules: Rules) -> None:
        self.house = house = _house(rules.SerializeToString())
        self.mover, self.hand_ended = CHANCE, False
        self.score = [0, 0]
        self.results: list[Result] = []
        self.deal_moves = 0
        self.redeals = 0
        self.hand = Hand(house.rules, 0, [b""] * SEATS, 0, b"", 0, house.part)

        # Before play: the phase, the seats that it has yet to ask, and the mover's moves.
        self.phase: Phase | None = None
        self.later_phases: Sequence[Phase] = ()
        self.to_ask: Sequence[int] = ()
        self.menu = _NO_MOVES

        # In play: the seats of this trick, its cards, and the mover's playable ones.
        self.order: Sequence[int] = ()
        self.trick = b""
        self.playable = b""
        self.tricks_played = 0
        self.makers_tricks = 0

        # The view fields that are replaced as the hand goes on, and not added to.
        self.scored = self.on_table = parts.scored(0, 0)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.score, twin.results = self.score.copy(), self.results.copy()
        twin.hand = self.hand.copy()
        return twin

    def outcome(self) -> Outcome:
        return Outcome.by_score(self.score)

    def view(self, seat: int) -> bytes:
        hand = self.hand
        cards = hand.cards[seat] if self.phase is None or self.phase.hands_shown else b""
        view = [hand.public, hand.private[seat], self.on_table]
        for card in cards:
            view.append(IN_HAND[card])
        if seat == self.mover:
            view.append(self.menu.listed)
            for card in self.playable:
                view.append(MAY_PLAY[card])
        return b"".join(view)

    def draw(self, luck: Luck) -> bytes:
        dealer = self._next_dealer() if self.results else luck.numbers(1, "dealer")[0] % SEATS
        return dealing.shuffle_and_deal(
            luck.key, self.house.deck, dealer, self.deal_moves, self.redeals
        )

    def apply(self, step: bytes) -> None:
        card = CARD_PLAYED.get(step, _NO_CARD)
        if card not in self.playable:
            if self.mover == CHANCE:
                self._deal(step)
            else:
                self._answer(step)
            return

        hand, seat = self.hand, self.mover
        hand.cards[seat] = hand.cards[seat].replace(ONE[card], b"")
        trick = self.trick = self.trick + ONE[card]
        if len(trick) == len(self.order):
            self._take_trick()
        else:
            self.on_table += IN_TRICK[seat][card]
            seat = self.mover = self.order[len(trick)]
            self.playable = playable(hand.cards[seat], hand.trump, trick[0])

    def _next_dealer(self) -> int:
        return self.hand.dealer if self.hand.redeal else (self.hand.dealer + 1) % SEATS

    def _deal(self, step: bytes) -> None:
        house = self.house
        dealer, cards, kitty, score = dealing.dealt(step, house.deck)
        if dealer != (self._next_dealer() if self.results else dealer % SEATS):
            raise Illegal(f"it is not seat {dealer}'s deal")
        if score:
            if self.results or len(score) != self.sides:
                raise Illegal("only the first deal may set the score, and for both sides")
            self.score, self.scored = [*score], parts.scored(*score)
        upcard = kitty[0]
        public = house.part + parts.dealt_by(dealer, len(self.results) + 1) + parts.UPCARD[upcard]
        turned_suit = engine.SUIT[0][upcard]
        self.hand = Hand(house.rules, dealer, [*cards], upcard, kitty[1:], turned_suit, public)
        self.hand_ended = False
        self.tricks_played = self.makers_tricks = 0
        self.later_phases = house.phases
        self._ask_next()

    def _answer(self, step: bytes) -> None:
        hand, seat, phase = self.hand, self.mover, self.phase
        move = self.menu.get(step) or self.menu.get(_with_cards_sorted(step))
        if phase is None or move is None:
            raise Illegal(
                refusals.reason(self.view(seat), step) if seat >= 0 else "the game is over"
            )
        if phase.aloud:
            hand.public += parts.said(seat, phase.kind, move.encoded)
        if move is not PASS:
            phase.apply(hand, seat, move)
            if not phase.asks_all:
                self.to_ask = ()
        self._ask_next()

    def _ask_next(self) -> None:
        hand = self.hand
        while not self.to_ask:
            if hand.redeal or not self.later_phases:
                self.phase, self.menu = None, _NO_MOVES
                if hand.redeal or not hand.trump:
                    self._end_hand(0)
                else:
                    self._start_play()
                return
            self.phase, self.later_phases = self.later_phases[0], self.later_phases[1:]
            self.to_ask = self.phase.seats(hand)
            self.on_table = self.scored + parts.PHASE[self.phase.kind]
        assert self.phase is not None
        self.mover, self.to_ask = self.to_ask[0], self.to_ask[1:]
        self.menu = self.phase.menu(hand, self.mover)

    def _start_play(self) -> None:
        hand = self.hand
        self._lead(engine.first_leader(hand.rules, hand.dealer, hand.maker, hand.sitting_out))

    def _lead(self, seat: int) -> None:
        self.mover = seat
        self.order = self.hand.rounds[seat]
        self.playable = self.hand.cards[seat]
        self.on_table = self.scored + _PLAYING

    def _take_trick(self) -> None:
        hand, order, trick = self.hand, self.order, self.trick
        winner = order[engine.winner(trick, hand.trump)]
        public = hand.public
        for seat, card in zip(order, trick):  # noqa: B905 (the keyword costs more than the loop)
            public += PLAYED[seat][card]
        hand.public = public + parts.TOOK_TRICK[winner]
        self.trick = b""
        self.tricks_played += 1
        self.makers_tricks += winner % 2 == hand.maker % 2
        if self.tricks_played < TRICKS:
            self._lead(winner)
            return
        self._end_hand(
            engine.points(
                hand.rules,
                self.makers_tricks,
                alone=hand.alone,
                blind=hand.made_in == pb.PHASE_BLIND_LONER,
                lone_defender=len(hand.sitting_out) == 2,
            )
        )

    def _end_hand(self, points: int) -> None:
        hand, rules = self.hand, self.house.rules
        self.score[(hand.maker + (points < 0)) % 2] += abs(points)
        self.results.append(
            Result(
                hand.dealer,
                hand.maker,
                hand.made_in,
                hand.alone,
                self.makers_tricks,
                points,
                hand.redeal,
            )
        )
        if hand.redeal:
            self.redeals += 1
        else:
            self.deal_moves, self.redeals = self.deal_moves + 1, 0
        self.playable = b""
        self.scored = parts.scored(*self.score)
        self.on_table = self.scored + parts.PHASE[pb.PHASE_OVER]
        self.hand_ended = True
        is_won = 0 < rules.target <= max(self.score)
        self.mover = NOBODY if is_won or len(self.results) >= rules.max_hands else CHANCE


def _with_cards_sorted(step: bytes) -> bytes:
    """A farmer may name its three cards in any order."""
    move = Move.FromString(step)
    move.cards.sort(key=lambda card: (card.suit, card.rank))
    return move.SerializeToString()
