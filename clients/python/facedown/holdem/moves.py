"""Moves that are legal in whatever turn they are made for."""

from facedown.holdem.v1.holdem_pb2 import ACTION_RAISE, Move, View


def check_or_call(view: View) -> Move:
    return view.legal_moves[0]


def check_or_fold(view: View) -> Move:
    """Put no more chips in."""
    return view.legal_moves[1 if view.to_call else 0]


def raise_to(view: View, amount: float) -> Move:
    """The legal raise that is nearest to `amount`, or the call if no raise is allowed."""
    if not view.max_raise_to:
        return check_or_call(view)
    nearest = min(max(amount, view.min_raise_to), view.max_raise_to)
    return Move(action=ACTION_RAISE, raise_to=round(nearest))


def raise_by_pot(view: View, share: float = 1) -> Move:
    """Call, and raise by this share of the pot as it then stands, or as nearly as is legal."""
    called = view.bets[view.seat] + view.to_call
    return raise_to(view, called + share * (view.pot + view.to_call))
