"""Plays a sample to the end of its hand. Each seat follows advice, and sees only its own cards."""

from typing import NamedTuple

from facedown.euchre import advice, engine
from facedown.euchre.cards import partner, tricks_taken
from facedown.euchre.engine import ONE, POWER, SEATS, TRICKS, code
from facedown.euchre.sampler import Sample
from facedown.euchre.v1 import euchre_pb2 as pb
from facedown.euchre.v1.euchre_pb2 import Move, View


class _Contract(NamedTuple):
    maker: int
    trump: int
    sitting_out: tuple[int, ...]
    is_blind: bool = False


class _Start(NamedTuple):
    """Where card play starts from, under one contract."""

    rounds: tuple[tuple[int, ...], ...]
    leader: int
    taken: int
    """The makers' tricks so far."""
    points: list[int]
    """What the viewer's side scores, by the makers' tricks in the end."""


class PlayOut:
    """What follows one legal move, in any phase."""

    def __init__(self, view: View, move: Move) -> None:
        self._view, self._seat, self._phase = view, view.seat, view.phase
        self._action = move.action
        self._spent = bytes(map(code, [move.card] if move.HasField("card") else move.cards))
        self._turned = view.turned_suit or move.suit
        self._trick = bytes([code(play.card) for play in view.trick])
        if move.action == pb.ACTION_PLAY:
            self._trick += self._spent
        self._tricks_left = TRICKS - len(view.trick_winners)
        self._contract = _contract_after(view, move)
        self._openings: list[advice.Opening] = []
        if not self._contract:
            passes = len(advice.bids(view)) + (view.phase >= pb.PHASE_FIRST_ROUND)
            self._openings = advice.openings(view, self._turned)[passes:]
        self._starts: dict[_Contract, _Start] = {}

    def points(self, sample: Sample) -> int:
        """What the viewer's side scores in this hand, or minus what the other side does."""
        hands = sample.hands.copy()
        hands[self._seat] = hands[self._seat].translate(None, self._spent)
        if self._action == pb.ACTION_CLAIM:
            if not self._spent:
                return 0  # A redeal.
            hands[self._seat] += sample.kitty[:3]
        contract = self._contract or self._bid(hands)
        if not contract:
            return 0
        if self._phase != pb.PHASE_PLAY:
            self._exchange(hands, contract)
        return self._play(hands, contract)

    def _bid(self, hands: list[bytes]) -> _Contract | None:
        for opening in self._openings:
            seat = opening.seat
            strength, trump = opening.best(hands[seat])
            if strength >= opening.enough:
                return _Contract(seat, trump, (partner(seat),) * (strength >= opening.enough_alone))
        return None

    def _exchange(self, hands: list[bytes], contract: _Contract) -> None:
        """Take the upcard, pass partner's best and discard, where these are still to come."""
        view, (maker, trump, sitting_out, _) = self._view, contract

        def discard(seat: int) -> None:
            card = advice.discard(hands[seat], trump)
            hands[seat] = hands[seat].replace(ONE[card], b"")

        if trump == self._turned and self._phase < pb.PHASE_DISCARD:
            discard(view.dealer)
            hands[view.dealer] += ONE[code(view.upcard)]
        if sitting_out and view.rules.partners_best and self._phase < pb.PHASE_LONERS_DISCARD:
            best = advice.rising(hands[partner(maker)], trump)[-1:]
            hands[maker] += self._spent if self._action == pb.ACTION_GIVE else best
            discard(maker)

    def _start(self, contract: _Contract) -> _Start:
        view, (maker, _, sitting_out, is_blind) = self._view, contract
        sign = 1 if maker % 2 == view.seat % 2 else -1
        alone, lone_defender = bool(sitting_out), len(sitting_out) == 2
        points = [
            engine.points(view.rules, n, alone=alone, blind=is_blind, lone_defender=lone_defender)
            for n in range(TRICKS + 1)
        ]
        if view.trick_winners:
            leader = view.trick_winners[-1]
        else:
            leader = engine.first_leader(view.rules, view.dealer, maker, sitting_out)
        start = self._starts[contract] = _Start(
            engine.rounds(sitting_out),
            leader,
            tricks_taken(view, maker),
            [sign * each for each in points],
        )
        return start

    def _play(self, hands: list[bytes], contract: _Contract) -> int:
        """Only the viewer's side, which searches, is credited with a sharp third hand."""
        maker, trump, _, _ = contract
        rounds, taker, taken, points = self._starts.get(contract) or self._start(contract)
        hands = [advice.rising(hand, trump) for hand in hands]
        trick, left, side = self._trick, self._tricks_left, self._seat % 2
        while points[taken] != points[taken + left]:
            order = rounds[taker]
            if trick:
                led, position = trick[0], engine.winner(trick, trump)
                best, taker, to_play = trick[position], order[position], order[len(trick) :]
                trick = b""
            else:
                led = best = advice.lead(hands[taker], trump, (taker - maker) % SEATS)
                hands[taker] = hands[taker].replace(ONE[led], b"")
                to_play = order[1:]
            power = POWER[trump][led]
            sharp = order[2] if len(order) == SEATS and order[0] % 2 == side else None
            for seat in to_play:
                follow = advice.third_hand if seat == sharp else advice.follow
                card = follow(hands[seat], trump, led, best, (seat - taker) % 2 == 1)
                if power[card] > power[best]:
                    best, taker = card, seat
                hands[seat] = hands[seat].replace(ONE[card], b"")
            taken += not (taker - maker) % 2
            left -= 1
        return points[taken]


def _contract_after(view: View, move: Move) -> _Contract | None:
    """None while trumps are still to be made."""
    seat = view.seat
    if move.action == pb.ACTION_CALL:
        return _Contract(seat, move.suit, (partner(seat),) * move.alone)
    if move.action == pb.ACTION_BLIND_LONER:
        return _Contract(seat, view.turned_suit, (partner(seat),), is_blind=True)
    if not view.trump:
        return None
    sitting_out = (*view.sitting_out, *[partner(seat)] * (move.action == pb.ACTION_DEFEND_ALONE))
    is_blind = view.rules.blind_loner and any(
        call.action == pb.ACTION_BLIND_LONER for call in view.calls
    )
    return _Contract(view.maker, view.trump, sitting_out, is_blind)
