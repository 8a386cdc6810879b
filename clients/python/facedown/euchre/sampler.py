"""Deals the cards that a seat cannot see, in ways that fit its view."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from facedown.euchre import engine
from facedown.euchre.engine import SEATS, code
from facedown.euchre.layouts import KITTY, Layout, layouts
from facedown.euchre.v1.euchre_pb2 import PHASE_FARMERS_HAND, View

_ATTEMPTS = 50_000
_NO_DOUBT = [1.0] * len(engine.CARDS)


class Sample(NamedTuple):
    """One way that the cards may lie now, as the codes of `engine`."""

    hands: list[bytes]
    """What each seat holds, whether it is playing or not, in no order."""
    kitty: bytes
    """The face-down cards that nobody holds, discards included. A farmer would take the first."""


class _Lot(NamedTuple):
    """Some unknown cards in one place, which may be any but the barred ones.

    Whatever no lot takes is left in the kitty.
    """

    place: int
    size: int
    barred: bytes


class _Plan(NamedTuple):
    """How to deal one layout: each place's known cards, and then the lots, hardest first."""

    known: list[bytes]
    lots: list[_Lot]


class Sampler:
    """Draws samples for one view. It reads nothing into a seat's choice of call or card.

    Your own guesses go in `doubts`: a card is dealt to a seat about `doubts[seat][card]` times less
    readily than one whose doubt is 1. However great, a doubt does not rule a card out. A fifth row,
    if there is one, is for the kitty.
    """

    def __init__(self, view: View, doubts: Sequence[Sequence[float]] | None = None) -> None:
        self._doubts = [*(doubts or [_NO_DOUBT] * SEATS), _NO_DOUBT]
        played = [play.card for play in (*view.played, *view.trick)]
        seen = bytes(map(code, (view.upcard, *view.hand, *view.put_away, *played)))
        self._unseen = engine.deck(view.rules).translate(None, seen)
        self._may_draw_from_kitty = view.phase <= PHASE_FARMERS_HAND
        ruled_out = _ruled_out(view)
        self._plans: list[_Plan] = []
        weights = []
        for layout, ways in layouts(view).items():
            if plan := self._plan(layout, ruled_out):
                plan.known[view.seat] = bytes(map(code, view.hand))
                self._plans.append(plan)
                weights.append(ways)
        self._running_weights = [*accumulate(weights)]

    def draw(self, random: Random) -> Sample:
        plans = self._plans
        for _ in range(_ATTEMPTS if plans else 0):
            plan = plans[0]
            if len(plans) > 1:
                (plan,) = random.choices(plans, cum_weights=self._running_weights)
            if sample := self._deal(plan, random):
                return sample
        raise ValueError("no deal fits this view: sample from a view as the referee sent it")

    def _plan(self, layout: Layout, ruled_out: list[bytes]) -> _Plan | None:
        """None if the layout gives a seat a known card of a suit that it has shown out of."""
        plan = _Plan([b""] * len(layout), [])
        for place, slots in enumerate(layout):
            for slot in dict.fromkeys(slots):
                allowed = slot.translate(None, ruled_out[place])
                barred = self._unseen.translate(None, allowed)
                if not allowed:
                    return None
                if len(slot) == 1:
                    plan.known[place] += slot
                elif barred or place != KITTY or self._may_draw_from_kitty:
                    plan.lots.append(_Lot(place, slots.count(slot), barred))
        plan.lots.sort(key=lambda lot: -len(lot.barred))
        return plan

    def _deal(self, plan: _Plan, random: Random) -> Sample | None:
        """None if an early lot took cards that a later one needed."""
        places, pack = plan.known.copy(), self._unseen
        for place, size, barred in plan.lots:
            cards = _pick(pack.translate(None, barred), size, self._doubts[place], random)
            if len(cards) < size:
                return None
            places[place] = cards + places[place]
            pack = pack.translate(None, cards)
        kitty = places.pop()
        return Sample(places, pack + kitty)


def _pick(cards: bytes, size: int, doubts: Sequence[float], random: Random) -> bytes:
    number = random.random
    return bytes(sorted(cards, key=lambda card: number() * doubts[card])[:size])


def _ruled_out(view: View) -> list[bytes]:
    """For each place, the cards of the suits that it failed to follow."""
    suit, suited = engine.SUIT[view.trump], engine.SUITED[view.trump]
    plays = [(play.seat, suit[code(play.card)]) for play in (*view.played, *view.trick)]
    playing = SEATS - len(view.sitting_out)
    cards = [b""] * (KITTY + 1)
    for index, (seat, followed) in enumerate(plays):
        _, led = plays[index - index % playing]
        if followed != led:
            cards[seat] += suited[led]
    return cards
