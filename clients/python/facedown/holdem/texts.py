"""Cards, moves and views as a player would read them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from facedown.holdem.deck import RANK_LETTERS, SUIT_SIGNS
from facedown.holdem.hands import hand_name
from facedown.holdem.v1 import holdem_pb2 as pb
from facedown.holdem.v1.holdem_pb2 import Card, Move, PastMove, View

STREET_NAMES: dict[int, str] = {
    pb.STREET_PREFLOP: "Preflop",
    pb.STREET_FLOP: "Flop",
    pb.STREET_TURN: "Turn",
    pb.STREET_RIVER: "River",
}
_ACTION_NAMES = {
    pb.ACTION_CHECK: "check",
    pb.ACTION_CALL: "call",
    pb.ACTION_FOLD: "fold",
    pb.ACTION_RAISE: "raise",
}


def text(thing: Card | Iterable[Card] | Move | View) -> str:
    """Readable text for a card, some cards, a move or a whole view."""
    match thing:
        case Card():
            return _card(thing)
        case Move():
            return _move(thing)
        case View():
            return "\n".join(_view(thing))
    return " ".join(map(_card, thing))


def signed(chips: int) -> str:
    return f"{chips:+,}" if chips else "0"


def deed(view: View, index: int) -> str:
    """What the move at this index of the history was: "bets 200", "raises to 600"."""
    move = view.history[index]
    words = f"{_ACTION_NAMES[move.action]}s"
    if move.action == pb.ACTION_RAISE:
        words = "raises to" if _follows_a_bet(move, view.history[:index]) else "bets"
    return f"{words} {move.amount:,}" if move.amount else words


def holding(hole_cards: Iterable[Card], board: Iterable[Card]) -> str:
    """The hole cards and, from the flop on, what they make."""
    hole = list(hole_cards)
    seven = [*hole, *board]
    can_be_named = len(seven) >= 5 and all(card.rank for card in seven)
    return f"{text(hole)}, {hand_name(seven)}" if can_be_named else text(hole)


def result(view: View) -> str:
    """Who takes the pot, in a last view."""
    *others, last = (f"Seat {seat}" for seat in view.winners)
    takers = f"{', '.join(others)} and {last} split" if others else f"{last} wins"
    return f"{takers} the pot of {view.pot:,}."


def _follows_a_bet(move: PastMove, earlier: Iterable[PastMove]) -> bool:
    return move.street == pb.STREET_PREFLOP or any(
        (each.street, each.action) == (move.street, pb.ACTION_RAISE) for each in earlier
    )


def _card(card: Card) -> str:
    return RANK_LETTERS.get(card.rank, "?") + SUIT_SIGNS.get(card.suit, "?")


def _move(move: Move) -> str:
    name = _ACTION_NAMES.get(move.action, "no action")
    has_amount = move.raise_to or move.action == pb.ACTION_RAISE
    return f"{name} to {move.raise_to}" if has_amount else name


def _view(view: View) -> Iterator[str]:
    yield f"Hand {view.hand_number} of {view.rules.hands}. You are Seat {view.seat}."
    yield from _seats(view)
    for street, moves in groupby(enumerate(view.history), lambda each: each[1].street):
        told = ", ".join(f"Seat {move.seat} {deed(view, index)}" for index, move in moves)
        yield f"{STREET_NAMES[street]}: {told}"
    if view.board:
        yield f"Board: {text(view.board)}"
    yield f"You hold {holding(view.hole_cards, view.board)}."
    for shown in view.shown:
        if shown.seat != view.seat:
            yield f"Seat {shown.seat} shows {holding(shown.cards, view.board)}."
    if view.winners:
        yield result(view)
    else:
        yield f"The pot is {view.pot:,}" + (
            f", and it is {view.to_call:,} to call." if view.to_call else "."
        )


def _seats(view: View) -> Iterator[str]:
    yield f"{'':<12}{'stack':>9}{'bet':>9}{'winnings':>11}"
    for seat, (stack, bet) in enumerate(zip(view.stacks, view.bets, strict=True)):
        posts = {view.small_blind_seat: "SB", view.big_blind_seat: "BB", view.button: "BTN"}
        stake = "folded" if seat not in view.live_seats else f"{bet:,}" if bet else ""
        yield (
            f"  Seat {seat} {posts.get(seat, ''):<3}{stack:>9,}{stake:>9}"
            f"{signed(view.winnings[seat]):>11}"
        )
