"""Euchre as it is told across the table."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from facedown import euchre
from facedown.euchre import Call, Card, Chance, Move, View, engine
from facedown.euchre.texts import SEAT_NAMES, SUIT_NAMES
from referee.games.euchre.decisions import decision
from referee.games.state import CHANCE
from referee.games.teller import Moment, Teller

SIDE_NAMES = ("North–South", "East–West")
_DECLINED = {
    euchre.PHASE_BLIND_LONER: "will look first",
    euchre.PHASE_FARMERS_HAND: "claims nothing",
    euchre.PHASE_NO_ACE_NO_FACE: "claims nothing",
    euchre.PHASE_DEFEND_ALONE: "will not defend alone",
}


class EuchreTeller(Teller):
    picture = Path(__file__).with_name("picture.js")

    def seat(self, seat: int) -> str:
        return SEAT_NAMES[seat]

    def text(self, message: Any) -> str:
        return euchre.text(message)

    def decision(self, view: View, played: Move, advised: Move) -> str:
        return decision(view, played, advised)

    def hide_guesses(self, chance: Chance, message: View | Move | Chance) -> None:
        if not (guessed := chance.guessed.split()):
            return
        if isinstance(message, Chance):
            for name in guessed:
                message.kitty = message.kitty.replace(name, "??")
                message.hands[:] = [hand.replace(name, "??") for hand in message.hands]
            message.guessed = ""
            return
        if isinstance(message, View):
            cards = [*message.hand, *message.put_away, *(move.card for move in message.legal_moves)]
        for card in cards if isinstance(message, View) else [message.card]:
            if card.rank and engine.NAMES[engine.code(card)] in guessed:
                card.Clear()

    def caption(self, moment: Moment) -> str:
        return " ".join(filter(None, [_deed(moment), *_consequences(moment)]))

    def story(self, moments: Sequence[Moment]) -> Iterator[str]:
        shown: set[int] = set()
        for _, run in groupby(moments, _line_of):
            group = list(run)
            first, last = group[0], group[-1]
            if _last_play(first):
                plays = "  ".join(_play(moment) for moment in group)
                won = f"→ {SEAT_NAMES[last.view.trick_winners[-1]]}" if not last.view.trick else ""
                yield self.line(first.number, f"{plays}  {won}".rstrip())
            else:
                yield self.line(first.number, " ".join(map(_deed, group)))
            yield from self.notes(group)
            for seat, view in last.views.items():
                if view.hand and seat not in shown:
                    shown.add(seat)
                    held = euchre.sorted_hand(view.hand, view.turned_suit)
                    yield self.line("", f"  {SEAT_NAMES[seat]:<6}{euchre.text(held)}")
            if last.view.phase == euchre.PHASE_OVER:
                yield self.line("", _result(last.view))


def _line_of(moment: Moment) -> object:
    """A trick shares a line, and so do the passes of a phase."""
    view = moment.view
    if _last_play(moment):
        return "trick", len(view.trick_winners) - (not view.trick)
    call = _call(moment)
    return (call.phase,) if call and call.action == euchre.ACTION_PASS else moment.number


def _last_play(moment: Moment) -> euchre.Play | None:
    plays = [*moment.view.played, *moment.view.trick]
    return plays[-1] if plays else None


def _call(moment: Moment) -> Call | None:
    """What the mover said, unless it dealt, played or put a card away."""
    before, after = moment.before, moment.view
    is_new = moment.mover != CHANCE and len(after.calls) > len(before.calls)
    return after.calls[-1] if is_new else None


def _play(moment: Moment) -> str:
    play = _last_play(moment)
    assert play is not None
    return f"{SEAT_NAMES[play.seat]:>5} {euchre.text(play.card):<3}"


def _deed(moment: Moment) -> str:
    view = moment.view
    if moment.mover == CHANCE:
        start = f"The score is {_score(view)} " * (moment.number == 1 and any(view.score))
        return f"{start}{SEAT_NAMES[view.dealer]} deals and turns {euchre.text(view.upcard)}."
    name = SEAT_NAMES[moment.mover]
    if play := _last_play(moment):
        return f"{name} {'leads' if len(view.trick) == 1 else 'plays'} {euchre.text(play.card)}."
    if call := _call(moment):
        return name + _speech(call, view) + _exchange(moment)
    if moment.before.phase != euchre.PHASE_PARTNERS_BEST:
        card = moment.step.card if moment.step else Card()
        return f"{name} discards {euchre.text(card) if card.rank else 'a card'}."
    loner = moment.views.get(view.maker)
    given: Card | None = moment.step.card if moment.step else loner.received[-1] if loner else None
    return f"{name} passes {euchre.text(given) if given else 'a card'} to {SEAT_NAMES[view.maker]}."


def _speech(call: Call, view: View) -> str:
    suit = SUIT_NAMES[call.suit]
    match call.action:
        case euchre.ACTION_PASS if (call.phase, call.seat) == (
            euchre.PHASE_FIRST_ROUND,
            view.dealer,
        ):
            return " turns it down."
        case euchre.ACTION_PASS:
            return f" {_DECLINED.get(call.phase, 'passes')}."
        case euchre.ACTION_NAME_BENNY:
            return f" names the Benny as {suit}."
        case euchre.ACTION_BLIND_LONER:
            return f" goes alone blind. {SUIT_NAMES[view.trump].capitalize()} are trumps."
        case euchre.ACTION_DEFEND_ALONE:
            return " defends alone."
        case euchre.ACTION_CLAIM if call.phase == euchre.PHASE_FARMERS_HAND:
            return " claims a farmer’s hand."
        case euchre.ACTION_CLAIM:
            return " claims no ace, no face."
    if call.phase == euchre.PHASE_SECOND_ROUND:
        words = suit.capitalize()
    else:
        words = ("I take it up", "I order it up", "I assist", "Pick it up")[
            (call.seat - view.dealer) % 4
        ]
        if call.alone and words == "I assist":
            words = "I order it up"
    return f": “{words}{', alone' * call.alone}.” {suit.capitalize()} are trumps."


def _exchange(moment: Moment) -> str:
    if not (moment.step and moment.step.cards):
        return ""
    taken = moment.views[moment.mover].received[-3:]
    return f" It swaps {euchre.text(moment.step.cards)} for {euchre.text(taken)}."


def _consequences(moment: Moment) -> Iterator[str]:
    view = moment.view
    if view.trick_winners and not view.trick:
        yield f"{SEAT_NAMES[view.trick_winners[-1]]} takes the trick."
    if view.phase == euchre.PHASE_OVER:
        yield _result(view)


def _score(view: View) -> str:
    return f"{SIDE_NAMES[0]} {view.score[0]}, {SIDE_NAMES[1]} {view.score[1]}."


def _result(view: View) -> str:
    score = _score(view)
    if not view.trick_winners:
        is_claim = view.calls[-1].action == euchre.ACTION_CLAIM
        return f"{'The same dealer deals again' if is_claim else 'The hand is thrown in'}. {score}"
    makers, tricks = SIDE_NAMES[view.maker % 2], euchre.tricks_taken(view, view.maker)
    if tricks == engine.TRICKS:
        result = f"A march{' alone' * view.alone} for {makers}."
    else:
        result = (
            f"{makers} {'are euchred' if tricks < 3 else 'make it'} with {tricks} "
            f"trick{'s' * (tricks != 1)}."
        )
    for side, points in enumerate(view.score):
        if view.rules.target == 10 and points == 9 and max(view.score) == 9:
            score += f" {SIDE_NAMES[side]} are in the barn."
    return f"{result} {score}"
