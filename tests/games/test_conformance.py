"""The suite finds faults that are planted in Euchre."""

from dataclasses import replace

import pytest

from facedown.euchre import ACTION_PLAY, Move, View, engine
from referee.games import CHANCE, NOBODY, Illegal, load_game
from referee.games.conformance import Nonconforming, check_game
from referee.games.euchre.state import Euchre

EUCHRE = load_game("euchre")


class LeaksACard(Euchre):
    def view(self, seat):
        kitty = [engine.CARDS[card] for card in self.kitty[:1]]
        return super().view(seat) + View(received=kitty).SerializeToString()


class LeaksACount(Euchre):
    def view(self, seat):
        trumps = sum(
            engine.SUIT[self.trump][card] == self.trump for card in self.cards[(seat + 2) % 4]
        )
        return super().view(seat) + View(hand_number=100 + trumps).SerializeToString()


class LeaksTheDiscard(Euchre):
    def view(self, seat):
        discards = View.FromString(self.private[self.dealer]).put_away
        return super().view(seat) + View(received=discards).SerializeToString()


class AllowsARenege(Euchre):
    def apply(self, step):
        if self.playable and Move.FromString(step).action == ACTION_PLAY:
            allowed, self.playable = self.playable, self.cards[self.mover]
            try:
                return super().apply(step)
            except Illegal:
                self.playable = allowed
                raise
        return super().apply(step)


class ChangesWhenItRefuses(Euchre):
    def apply(self, step):
        try:
            super().apply(step)
        except Illegal:
            self.score[0] += 1
            raise


class SharesItsCopy(Euchre):
    def copy(self):
        twin = super().copy()
        twin.cards = self.cards
        return twin


class NeverEnds(Euchre):
    def apply(self, step):
        super().apply(step)
        self.mover = CHANCE if self.mover == NOBODY else self.mover


@pytest.mark.parametrize(
    ("state", "finding"),
    [
        (LeaksACard, "can tell apart"),
        (LeaksACount, "can tell apart"),
        (LeaksTheDiscard, "can tell apart"),
        (AllowsARenege, "not listed was accepted"),
        (ChangesWhenItRefuses, "changed the state"),
        (SharesItsCopy, "changed the original|listed move was refused"),
        (NeverEnds, "has not ended"),
    ],
)
def test_a_planted_fault_is_found(state, finding):
    with pytest.raises(Nonconforming, match=finding):
        check_game(replace(EUCHRE, state=state, most_steps=1000), games=5)


def test_a_disguise_that_changes_nothing_is_no_test():
    with pytest.raises(Nonconforming, match="no leak could be found"):
        check_game(replace(EUCHRE, disguise=lambda rules, steps, seat, random: steps), games=1)
