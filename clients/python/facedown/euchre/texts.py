"""Cards, moves and views as a player would read them."""

from collections.abc import Iterable

from facedown.euchre.cards import sorted_hand, tricks_taken
from facedown.euchre.v1 import euchre_pb2 as pb
from facedown.euchre.v1.euchre_pb2 import Call, Card, Move, Play, View

SEAT_NAMES = ("North", "East", "South", "West")
SUIT_NAMES = ("no suit", "clubs", "diamonds", "hearts", "spades")
SUIT_SIGNS = " ♣♦♥♠"
_FACES = {11: "J", 12: "Q", 13: "K", 14: "A"}


def text(thing: Card | Iterable[Card] | Move | View) -> str:
    """Readable text for a card, some cards, a move or a whole view."""
    match thing:
        case Card():
            return _card(thing)
        case Move():
            return _move(thing)
        case View():
            return _view(thing)
    return " ".join(map(_card, thing))


def _card(card: Card) -> str:
    if not card.rank:
        return "??"
    if card.rank == pb.RANK_BENNY:
        return "Benny"
    return _pick(SUIT_SIGNS, card.suit) + _FACES.get(card.rank, str(card.rank))


def _pick(names: str | tuple[str, ...], suit: int) -> str:
    """An illegal move may hold any number for a suit."""
    return names[suit] if 0 <= suit < len(names) else "?"


def _move(move: Move | Call) -> str:
    name = pb.Action.Name(move.action) if move.action in pb.Action.values() else "ACTION_UNKNOWN"
    words = [name.removeprefix("ACTION_").lower().replace("_", " ")]
    if isinstance(move, Move):
        words += map(_card, [move.card] if move.HasField("card") else move.cards[:8])
    if move.suit:
        words.append(_pick(SUIT_NAMES, move.suit))
    if move.alone:
        words.append("alone")
    return " ".join(words)


def _plays(plays: Iterable[Play]) -> str:
    return ", ".join(f"{SEAT_NAMES[play.seat]} {_card(play.card)}" for play in plays)


def _view(view: View) -> str:
    side = view.seat % 2
    lines = [
        f"Hand {view.hand_number}. You are {SEAT_NAMES[view.seat]}, and the score is "
        f"{view.score[side]}–{view.score[1 - side]}.",
        f"{SEAT_NAMES[view.dealer]} dealt and turned {_card(view.upcard)}.",
    ]
    if view.calls:
        said = ", ".join(f"{SEAT_NAMES[call.seat]} {_move(call)}" for call in view.calls)
        lines.append(f"Calls: {said}")
    if view.trump:
        lines.append(
            f"{SUIT_NAMES[view.trump].capitalize()} are trumps, made by {SEAT_NAMES[view.maker]}"
            f"{' alone' * view.alone}. Tricks: {tricks_taken(view, side)}–"
            f"{tricks_taken(view, 1 - side)}."
        )
    playing = 4 - len(view.sitting_out)
    for number, winner in enumerate(view.trick_winners):
        plays = _plays(view.played[number * playing : (number + 1) * playing])
        lines.append(f"Trick {number + 1}: {plays}; {SEAT_NAMES[winner]} took it")
    if view.trick:
        lines.append(f"On the table: {_plays(view.trick)}")
    if view.put_away:
        lines.append(f"You put away: {text(view.put_away)}")
    if view.hand:
        lines.append(f"Your hand: {text(sorted_hand(view.hand, view.trump or view.turned_suit))}")
    return "\n".join(lines)
