"""Liar's Dice as it is told across the table."""

from pathlib import Path
from typing import Any

from facedown.liars_dice import matching, text
from referee.games.state import CHANCE
from referee.games.teller import Moment, Teller


class DiceTeller(Teller):
    picture = Path(__file__).with_name("picture.js")

    def text(self, message: Any) -> str:
        return text(message)

    def decision(self, view: Any, played: Any, advised: Any) -> str:
        if played.challenge or advised.challenge:
            return "challenging" if played.challenge else "not challenging"
        return "raising a bid" if view.bids else "opening bids"

    def caption(self, moment: Moment) -> str:
        view = moment.view
        if moment.mover == CHANCE:
            return " ".join(
                f"{self.seat(seat)} "
                f"{'rolls ' + ' '.join(map(str, own.dice)) if own.dice else 'is out'}."
                for seat, own in moment.views.items()
            )
        bid = view.bids[-1]
        if not view.shown:
            return f"{self.seat(moment.mover)} bids {text(bid)}."
        found = sum(matching(cup.dice, bid.face, view.rules) for cup in view.shown)
        cups = " | ".join(" ".join(map(str, cup.dice)) for cup in view.shown if cup.dice)
        fate = "is out" if view.dice_counts[view.loser] == 1 else "loses a die"
        return (
            f"{self.seat(moment.mover)} challenges. The cups show {cups}, which makes {found}. "
            f"{self.seat(view.loser)} {fate}."
        )
