"""A table at which a hand can be written down as a player would."""

import pytest

from facedown import euchre
from facedown.euchre import engine
from referee.games import Illegal, load_game
from referee.games.euchre.dealing import deal

EUCHRE = load_game("euchre")
NORTH, EAST, SOUTH, WEST = range(4)


class Table:
    """West deals unless told otherwise. Cards that are not given fill the gaps, clubs first."""

    def __init__(self, **options):
        self.position = EUCHRE.start(**options)
        self.deck = engine.deck(EUCHRE.rules(**options))

    def deal(self, upcard, north="", east="", south="", west="", kitty="", dealer=WEST):
        given = [
            [engine.code(card) for card in euchre.cards(text)]
            for text in (north, east, south, west, f"{upcard} {kitty}")
        ]
        rest = [card for card in self.deck if not any(card in cards for cards in given)]
        for hand in given[:4]:
            while len(hand) < 5:
                hand.append(rest.pop(0))
        self.position.apply(
            deal(dealer, [engine.NAMES[card] for cards in (*given, rest) for card in cards])
        )
        return self

    @property
    def mover(self):
        return self.position.mover

    @property
    def may(self):
        return [euchre.text(move) for move in self.position.legal_moves]

    @property
    def score(self):
        return list(self.view(NORTH).score)

    def view(self, seat):
        return self.position.view(seat)

    def holds(self, seat):
        return euchre.text(self.view(seat).hand)

    def say(self, moves):
        for move in moves.split(", "):
            assert move in self.may
            self.position.apply(self.position.legal_moves[self.may.index(move)])
        return self

    def play(self, cards):
        return self.say(", ".join(f"play {card}" for card in cards.split()))

    def play_out(self):
        """Everyone plays their highest card. Returns the seats that were asked."""
        asked = []
        while self.mover >= 0:
            asked.append(self.mover)
            trump = self.view(NORTH).trump
            self.position.apply(
                max(self.position.legal_moves, key=lambda move: euchre.card_order(move.card, trump))
            )
        return asked

    def refusal(self, **move):
        with pytest.raises(Illegal) as error:
            self.position.apply(euchre.Move(**move))
        return str(error.value)


TOP_HEARTS = "♥J ♦J ♥A ♥K ♥Q"
