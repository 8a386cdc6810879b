"""A game of Euchre: deal, ask each phase, play five tricks, score, and deal again."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self

from facedown import euchre as pb
from facedown.euchre import Move, Rules, engine
from facedown.euchre.engine import ONE, SEATS, TRICKS, playable
from referee.games.euchre import dealing, parts, refusals
from referee.games.euchre.hand import Hand
from referee.games.euchre.parts import CARD_PLAYED, IN_HAND, IN_TRICK, MAY_PLAY, PLAYED, Menu
from referee.games.euchre.phases import PASS, Phase, first_phase
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State

_NO_CARD = 255
_NO_MOVES = Menu()
_PLAYING, _OVER = parts.PHASE[pb.PHASE_PLAY], parts.PHASE[pb.PHASE_OVER]


@dataclass(frozen=True, slots=True)
class House:
    """What follows from the rules alone, and so is shared by every table."""

    rules: Rules
    part: bytes
    deck: bytes
    first_phase: Phase
    target: int
    max_hands: int


@lru_cache(maxsize=8)
def _house(encoded_rules: bytes) -> House:
    rules = Rules.FromString(encoded_rules)
    deck = engine.deck(rules)
    return House(
        rules, parts.part(rules=rules), deck, first_phase(rules), rules.target, rules.max_hands
    )


class Result(NamedTuple):
    """How a hand ended. The points are the makers', or if negative the defenders'."""

    dealer: int
    maker: int
    made_in: int
    alone: bool
    tricks: int
    points: int
    redeal: bool


_result = cache(Result)


class Euchre(Hand, State):
    """The hand in progress, and the score.

    With a thousand tables open, fetching an object from memory costs more than a move does. So a
    game is one object, and points where it can to things that every table shares.
    """

    __slots__ = (
        *("asked", "deal_moves", "hand_ended", "house", "makers_tricks", "menu", "mover"),
        *("on_table", "order", "phase", "playable", "redeals", "results", "score", "scored"),
        *("trick", "tricks_played"),
    )

    seats = SEATS
    sides = 2

    def __init__(self, rules: Rules) -> None:
        self.house = house = _house(rules.SerializeToString())
        self.mover, self.hand_ended = CHANCE, False
        self.score = [0, 0]
        self.results: list[Result] = []
        self.deal_moves = self.redeals = 0
        self.begin(0, [b""] * SEATS, house.deck[:1], b"")
        self.public = house.part  # Nothing has been turned yet.

        # The seats that are asked in this phase, or that play to this trick.
        self.order: Sequence[int] = ()

        # Before play: the phase, how many seats have answered, and the mover's moves.
        self.phase: Phase | None = None
        self.asked = 0
        self.menu = _NO_MOVES

        # In play: the cards of this trick, and the mover's playable ones.
        self.trick = self.playable = b""
        self.tricks_played = self.makers_tricks = 0

        # The view fields that are replaced as the hand goes on, and not added to.
        self.scored = self.on_table = parts.scored(0, 0)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.score, twin.results, twin.cards = [*self.score], [*self.results], [*self.cards]
        return twin

    def outcome(self) -> Outcome:
        return Outcome.by_score(self.score)

    def view(self, seat: int) -> bytes:
        view = [self.public, self.private[seat], self.on_table]
        if self.phase is None or self.phase.hands_shown:
            for card in self.cards[seat]:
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
        cards, trick, seat = self.cards, self.trick, self.mover
        card = CARD_PLAYED.get(step, _NO_CARD)
        if card not in self.playable:
            if seat == CHANCE:
                self._deal(step)
            else:
                self._answer(step)
            return

        cards[seat] = cards[seat].replace(ONE[card], b"")
        trick += ONE[card]
        if seat == self.order[-1]:
            self._take_trick(trick)
        else:
            self.trick = trick
            self.on_table += IN_TRICK[seat][card]
            seat = self.mover = self.order[len(trick)]
            self.playable = playable(cards[seat], self.trump, trick[0])

    def _next_dealer(self) -> int:
        return self.dealer if self.redeal else (self.dealer + 1) % SEATS

    def _deal(self, step: bytes) -> None:
        house = self.house
        dealer, cards, kitty, score = dealing.dealt(step, house.deck)
        if dealer != (self._next_dealer() if self.results else dealer % SEATS):
            raise Illegal(f"it is not seat {dealer}'s deal")
        if score:
            if self.results or len(score) != self.sides:
                raise Illegal("only the first deal may set the score, and for both sides")
            self.score, self.scored = [*score], parts.scored(*score)
        self.begin(dealer, cards, kitty, house.part + parts.dealt_by(dealer, len(self.results) + 1))
        self.hand_ended = False
        self.tricks_played = self.makers_tricks = 0
        self._ask(house.first_phase)

    def _answer(self, step: bytes) -> None:
        seat, phase = self.mover, self.phase
        move = self.menu.get(step) or self.menu.get(_with_cards_sorted(step))
        if phase is None or move is None:
            raise Illegal(
                refusals.reason(self.view(seat), step) if seat >= 0 else "the game is over"
            )
        if phase.aloud:
            self.public += parts.said(seat, phase.kind, move.encoded)
        if move is not PASS:
            phase.apply(self, seat, move)
        if seat == self.order[-1] or not (move is PASS or phase.asks_all):
            self._ask(phase.following)
        else:
            self.asked += 1
            seat = self.mover = self.order[self.asked]
            self.menu = phase.menu(self, seat)

    def _ask(self, phase: Phase | None) -> None:
        """Go on to the first phase, from this one, that has a seat to ask. Or else to play."""
        while phase and not self.redeal:
            if order := phase.seats(self):
                self.phase, self.order, self.asked, self.mover = phase, order, 0, order[0]
                self.menu = phase.menu(self, order[0])
                self.on_table = self.scored + parts.PHASE[phase.kind]
                return
            phase = phase.following
        self.phase, self.menu = None, _NO_MOVES
        if self.redeal or not self.trump:
            self._end_hand(0)
        else:
            self.public += _PLAYING
            rules = self.house.rules
            self._lead(engine.first_leader(rules, self.dealer, self.maker, self.sitting_out))

    def _lead(self, seat: int) -> None:
        self.mover = seat
        self.order = self.rounds[seat]
        self.playable = self.cards[seat]
        self.on_table = self.scored

    def _take_trick(self, trick: bytes) -> None:
        order = self.order
        winner = order[engine.winner(trick, self.trump)]
        news = parts.TOOK_TRICK[winner]
        for seat, card in zip(order, trick):  # noqa: B905 (the keyword costs more than the loop)
            news += PLAYED[seat][card]
        self.public += news
        self.trick = b""
        self.tricks_played += 1
        self.makers_tricks += winner % 2 == self.maker % 2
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
        house, score, maker, tricks = self.house, self.score, self.maker, self.makers_tricks
        score[(maker + (points < 0)) % 2] += abs(points)
        self.results.append(
            _result(self.dealer, maker, self.made_in, self.alone, tricks, points, self.redeal)
        )
        if self.redeal:
            self.redeals += 1
        else:
            self.deal_moves, self.redeals = self.deal_moves + 1, 0
        self.playable = b""
        self.scored = parts.scored(*score)
        self.on_table = self.scored + _OVER  # The last phase in a view is the one that counts.
        self.hand_ended = True
        is_won = 0 < house.target <= max(score)
        self.mover = NOBODY if is_won or len(self.results) >= house.max_hands else CHANCE


def _with_cards_sorted(step: bytes) -> bytes:
    """A farmer may name its three cards in any order."""
    move = Move.FromString(step)
    move.cards.sort(key=lambda card: (card.suit, card.rank))
    return move.SerializeToString()
