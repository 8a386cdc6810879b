"""Why a move is not allowed, in a player's words."""

from facedown import euchre
from facedown.euchre import Move, View
from facedown.euchre.texts import SUIT_NAMES


def reason(encoded_view: bytes, step: bytes) -> str:
    view, move = View.FromString(encoded_view), Move.FromString(step)
    allowed = view.legal_moves
    if move.HasField("card") and move.action == allowed[0].action:
        card = euchre.text(move.card)
        if move.card not in view.hand:
            return f"it does not hold {card}"
        if all(move.card != legal.card for legal in allowed):
            if not view.trick:
                return f"it may not discard the upcard, {card}"
            led = SUIT_NAMES[euchre.effective_suit(view.trick[0].card, view.trump)]
            follows = euchre.text(legal.card for legal in allowed)
            return f"{card} does not follow {led}, the suit led, and it holds {follows}"
    if euchre.text(move) in map(euchre.text, allowed):
        return "the move sets a field that its action does not have"
    return f"it may only {', '.join(map(euchre.text, allowed))}"
