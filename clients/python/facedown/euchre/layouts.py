"""Where the cards that a seat cannot see may lie, found by following the hand from its deal.

A slot is one hidden card, written as the codes of all the cards that it may be. A layout lists the
slots of each seat and then of the kitty, where discards go too; a viewer that has looked has none.
A card passed face down may be any of its seat's slots, so one layout branches into several, each
counted by the number of ways to reach it. The true position always fits one of them.
"""

from collections import Counter
from collections.abc import Iterator

from facedown.euchre import engine
from facedown.euchre.cards import partner
from facedown.euchre.engine import ONE, SEATS, TRICKS, code
from facedown.euchre.v1 import euchre_pb2 as pb
from facedown.euchre.v1.euchre_pb2 import View

KITTY = SEATS
Layout = tuple[tuple[bytes, ...], ...]


def layouts(view: View) -> Counter[Layout]:
    trail = _Trail(view)
    upcard = ONE[code(view.upcard)]
    if view.trump and view.trump == view.turned_suit:
        trail.add(view.dealer, upcard)
        if view.phase > pb.PHASE_DISCARD:
            trail.pass_on(view.dealer, KITTY, kept=b"" if view.rules.discard_upcard else upcard)
    if view.alone and view.rules.partners_best:
        if view.phase > pb.PHASE_PARTNERS_BEST:
            trail.pass_on(partner(view.maker), view.maker)
        if view.phase > pb.PHASE_LONERS_DISCARD:
            trail.pass_on(view.maker, KITTY)
    for play in (*view.played, *view.trick):
        if play.seat != view.seat:
            trail.show(play.seat, code(play.card))
    return trail.layouts


class _Trail:
    """The layouts so far, starting from the deal and any farmers' swaps."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._put_away = (ONE[code(card)] for card in view.put_away)
        deck = engine.deck(view.rules)
        places = [[deck] * TRICKS for _ in range(SEATS)]
        kitty = [deck] * (len(deck) - SEATS * TRICKS - 1)
        for farmer in _farmers(view):
            low = bytes(card for card in deck if engine.RANK[card] <= view.rules.farmer_rank)
            kept_low = view.rules.farmer_cards - 3
            places[farmer] = [low] * kept_low + [deck] * (2 - kept_low) + kitty[:3]
            rejects = [next(self._put_away) if farmer == view.seat else low for _ in range(3)]
            kitty = kitty[3:] + rejects
        if view.phase > pb.PHASE_BLIND_LONER:
            places[view.seat] = []
        self.layouts: Counter[Layout] = Counter([tuple(map(tuple, (*places, kitty)))])

    def add(self, place: int, slot: bytes) -> None:
        if place != self._view.seat:
            self.layouts = Counter(
                {_with(layout, place, slot): ways for layout, ways in self.layouts.items()}
            )

    def pass_on(self, seat: int, place: int, kept: bytes = b"") -> None:
        """A card other than `kept` went face down from `seat` to `place`."""
        if seat == self._view.seat:
            self.add(place, next(self._put_away))
        elif place == self._view.seat:
            self.show(seat, code(self._view.received[-1]))
        else:
            before, self.layouts = self.layouts, Counter()
            for layout, ways in before.items():
                for slot, rest, copies in _taking_one(layout, seat):
                    if slot != kept:
                        self.layouts[_with(rest, place, slot)] += ways * copies

    def show(self, seat: int, card: int) -> None:
        """This card left the hand of `seat`, in the viewer's sight."""
        before, self.layouts = self.layouts, Counter()
        for layout, ways in before.items():
            has_own_slot = any(ONE[card] in slots for slots in layout)
            for slot, rest, copies in _taking_one(layout, seat):
                if slot == ONE[card] or (card in slot and not has_own_slot):
                    self.layouts[rest] += ways * copies


def _farmers(view: View) -> list[int]:
    """The seats that have swapped three cards with the kitty, in order."""
    if view.rules.farmers_hand != pb.FARMERS_HAND_SWAP:
        return []
    claim = (pb.PHASE_FARMERS_HAND, pb.ACTION_CLAIM)
    return [call.seat for call in view.calls if (call.phase, call.action) == claim]


def _with(layout: Layout, place: int, slot: bytes) -> Layout:
    return (*layout[:place], (*layout[place], slot), *layout[place + 1 :])


def _taking_one(layout: Layout, seat: int) -> Iterator[tuple[bytes, Layout, int]]:
    """Each kind of slot that `seat` has, the layout without one of them, and how many it has."""
    slots = layout[seat]
    for slot in dict.fromkeys(slots):
        index = slots.index(slot)
        rest = slots[:index] + slots[index + 1 :]
        yield slot, (*layout[:seat], rest, *layout[seat + 1 :]), slots.count(slot)
