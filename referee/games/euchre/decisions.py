"""The kinds of decision by which `review` adds up where a bot loses."""

from facedown import euchre
from facedown.euchre import Move, View

_BEFORE_PLAY = {
    euchre.PHASE_NAME_BENNY: "naming the Benny",
    euchre.PHASE_BLIND_LONER: "blind loners",
    euchre.PHASE_FARMERS_HAND: "farmer’s hands",
    euchre.PHASE_FIRST_ROUND: "calls in round 1",
    euchre.PHASE_SECOND_ROUND: "calls in round 2",
    euchre.PHASE_DISCARD: "discards",
    euchre.PHASE_DEFEND_ALONE: "defending alone",
    euchre.PHASE_PARTNERS_BEST: "giving partner’s best",
    euchre.PHASE_LONERS_DISCARD: "discards",
    euchre.PHASE_NO_ACE_NO_FACE: "claims of no ace, no face",
}


def decision(view: View, played: Move, advised: Move) -> str:
    if played.suit and played.suit == advised.suit:
        return "going alone"
    if view.phase != euchre.PHASE_PLAY:
        return _BEFORE_PLAY[view.phase]
    from_maker = (view.seat - view.maker) % 4
    if not view.trick:
        return "leads as " + ("maker", "defender", "maker’s partner", "defender")[from_maker]
    led, own = (euchre.effective_suit(play.card, view.trump) for play in (view.trick[0], played))
    return "following suit" if own == led else "trumping or throwing off"
