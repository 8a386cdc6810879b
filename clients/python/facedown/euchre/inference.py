"""Guesses at the other hands, on the assumption that their seats mostly follow the advice."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from facedown.euchre import advice, engine
from facedown.euchre.engine import CARDS, ONE, ORDER, SEATS, SUIT, code
from facedown.euchre.sampler import Sample, Sampler
from facedown.euchre.v1.euchre_pb2 import PHASE_DISCARD, View

# How many times less likely a seat is to hold a card that the advice would have had it play.
_RIVALS_DOUBT = 20.0
_PARTNERS_DOUBT = 2.0
# A caller is twice as likely to hold a card for each `_DOUBLING` of its strength, times what the
# call needs of each hidden card beyond the `_FEEBLE` strength that nearly any card has.
_DOUBLING = 160
_FEEBLE = 4
_DRAWS_PER_SAMPLE = 3
# The surprise at a dealer that discarded and yet kept a singleton.
_KEPT_SINGLETON = 10


class _Bid(NamedTuple):
    """What another seat did at an opening: it called, or it passed, given `enough` to call."""

    opening: advice.Opening
    is_call: bool
    enough: int


class Inference:
    """Draws samples that fit the view, and favours those that explain the calls and plays."""

    def __init__(self, view: View) -> None:
        self._upcard = ONE[code(view.upcard)]
        self._bids = [*_bids(view)]
        self._trump = view.trump
        has_discarded = view.trump == view.turned_suit and view.phase > PHASE_DISCARD
        self._discarder = view.dealer if has_discarded and view.dealer != view.seat else None
        self._played = [b""] * SEATS
        doubts = [[1.0] * len(CARDS) for _ in range(SEATS)]
        for seat, card, passed_over in _plays(view):
            self._played[seat] += ONE[card]
            for other in passed_over:
                doubts[seat][other] = _RIVALS_DOUBT if (seat - view.seat) % 2 else _PARTNERS_DOUBT
        if self._bids and self._bids[-1].is_call:
            self._favour_caller(doubts[view.maker], view.trump)
        self._sampler = Sampler(view, doubts if view.trump else None)

    def samples(self, count: int, random: Random) -> list[Sample]:
        """The `count` least surprising of a few times as many."""
        draws = count * (_DRAWS_PER_SAMPLE if self._bids else 1)
        drawn = [self._sampler.draw(random) for _ in range(draws)]
        return sorted(drawn, key=self._surprise)[:count]

    def _favour_caller(self, doubts: list[float], trump: int) -> None:
        """Few hands are fit to call on, so too few would be drawn by luck alone."""
        opening, _, enough = self._bids[-1]
        shown = self._played[opening.seat].replace(self._upcard, b"")
        lacking = enough - opening.best(shown)[0]
        per_card = lacking / max(engine.TRICKS - len(shown), 1)
        pull = max(per_card - _FEEBLE, 0) / _DOUBLING
        for card, one in enumerate(ONE):
            doubts[card] /= 2 ** (pull * advice.strength(one, trump))

    def _surprise(self, sample: Sample) -> int:
        """How far, in strength, the sample is from explaining the bids and the discard."""
        total = 0
        for opening, is_call, enough in self._bids:
            dealt = sample.hands[opening.seat] + self._played[opening.seat]
            strength, _ = opening.best(dealt.replace(self._upcard, b""))
            if is_call != (strength >= enough):
                total += abs(strength - enough) + 1
        if (dealer := self._discarder) is not None:
            kept = sample.hands[dealer] + self._played[dealer]
            total += _KEPT_SINGLETON * bool(advice.singletons(kept, self._trump))
        return total


def _bids(view: View) -> Iterator[_Bid]:
    """The bids that other seats chose freely."""
    openings = advice.openings(view, view.turned_suit) if view.turned_suit else []
    for opening, bid in zip(openings, advice.bids(view), strict=False):
        if bid.seat != view.seat and (opening.enough or bid.alone):
            suits = tuple([each for each in opening.suits if bid.suit in (0, each[0])])
            enough = opening.enough_alone if bid.alone else opening.enough
            yield _Bid(opening._replace(suits=suits), bool(bid.suit), enough)


def _plays(view: View) -> Iterator[tuple[int, int, bytes]]:
    """Each seat and card played, with the cards that the advice would have played instead."""
    plays = [(play.seat, code(play.card)) for play in (*view.played, *view.trick)]
    trump, playing = view.trump, SEATS - len(view.sitting_out)
    for start in range(0, len(plays), playing):
        (taker, led), *followers = plays[start : start + playing]
        yield taker, led, _better_leads(trump, led, (taker - view.maker) % SEATS)
        best, power = led, engine.POWER[trump][led]
        for seat, card in followers:
            yield seat, card, _better_plays(trump, card, led, best, (seat - taker) % 2 == 1)
            if power[card] > power[best]:
                best, taker = card, seat


@cache
def _better_leads(trump: int, card: int, from_maker: int) -> bytes:
    """A trump lead says nothing of plain cards, since it may have had another trump behind it."""
    others = engine.SUITED[trump][trump] if SUIT[trump][card] == trump else range(len(CARDS))
    return bytes(
        other
        for other in others
        if ORDER[trump][other] != ORDER[trump][card]
        and advice.lead(advice.rising(bytes([card, other]), trump), trump, from_maker) == other
    )


@cache
def _better_plays(trump: int, card: int, led: int, best: int, is_rivals: bool) -> bytes:
    return bytes(
        other
        for other in range(len(CARDS))
        if ORDER[trump][other] != ORDER[trump][card]
        and advice.follow(advice.rising(bytes([card, other]), trump), trump, led, best, is_rivals)
        == other
    )
