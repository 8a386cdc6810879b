"""Hold'em as a hand history tells it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from facedown import holdem
from facedown.holdem import Chance, Move, MoveRange, View
from facedown.holdem.deck import BOARD_SHOWN, NAMES, codes
from facedown.holdem.texts import STREET_NAMES, deed, holding, result, signed
from referee.games.state import CHANCE
from referee.games.teller import Moment, Teller


class HoldemTeller(Teller):
    picture = Path(__file__).with_name("picture.js")

    def text(self, message: Any) -> str:
        return holdem.text(message)

    def range_text(self, moves: MoveRange) -> str:
        return f"raise to between {moves.least.raise_to} and {moves.most.raise_to}"

    def decision(self, view: View, played: Move, advised: Move) -> str:
        actions = {played.action, advised.action}
        if len(actions) == 1:
            kind = "sizing raises"
        elif holdem.ACTION_FOLD in actions:
            kind = "folding" if played.action == holdem.ACTION_FOLD else "staying in"
        else:
            kind = "raising" if played.action == holdem.ACTION_RAISE else "not raising"
        when = f"on the {STREET_NAMES[view.street].lower()}" if view.board else "before the flop"
        return f"{kind} {when}"

    def hide_guesses(self, chance: Chance, message: View | Move | Chance) -> None:
        if not (guessed := chance.guessed.split()):
            return
        if isinstance(message, Chance):
            names = message.cards.split()
            message.cards = " ".join("??" if name in guessed else name for name in names)
            message.guessed = ""
        elif isinstance(message, View):
            shown = [card for each in message.shown for card in each.cards]
            for card in (*message.hole_cards, *message.board, *shown):
                if NAMES[codes([card])[0]] in guessed:
                    card.Clear()

    def caption(self, moment: Moment) -> str:
        return " ".join([self._deed(moment), *self._consequences(moment)])

    def story(self, moments: Sequence[Moment]) -> Iterator[str]:
        for moment in moments:
            yield self.line(moment.number, self._deed(moment))
            yield from self.notes([moment])
            if moment.mover == CHANCE:
                for seat, view in moment.views.items():
                    yield self.line("", f"  {self.seat(seat)}  {holdem.text(view.hole_cards)}")
            for words in self._consequences(moment):
                yield self.line("", words)
        view = moments[-1].view
        if view.winners:
            totals = (
                f"{self.seat(seat)} {signed(chips) if chips else 'even'}"
                for seat, chips in enumerate(view.winnings)
            )
            yield self.line("", f"Winnings: {', '.join(totals)}.")

    def _deed(self, moment: Moment) -> str:
        view, rules = moment.view, moment.view.rules
        if moment.mover == CHANCE:
            return (
                f"{self.seat(view.button)} has the button. {self.seat(view.small_blind_seat)} "
                f"posts {rules.small_blind:,} and {self.seat(view.big_blind_seat)} posts "
                f"{rules.big_blind:,}."
            )
        all_in = "" if view.stacks[moment.mover] else " and is all in"
        return f"{self.seat(moment.mover)} {deed(view, -1)}{all_in}."

    def _consequences(self, moment: Moment) -> Iterator[str]:
        view = moment.view
        if moment.mover == CHANCE:
            return
        for street in range(moment.before.street + 1, view.street + 1):
            pot = "" if view.winners else f" The pot is {view.pot:,}."
            yield f"{STREET_NAMES[street]}: {holdem.text(view.board[: BOARD_SHOWN[street]])}.{pot}"
        for shown in view.shown:
            is_known = any(card.rank for card in shown.cards)
            words = f"shows {holding(shown.cards, view.board)}" if is_known else "mucks"
            yield f"{self.seat(shown.seat)} {words}."
        if view.winners:
            yield result(view)
