import subprocess
import sys

import pytest

from facedown import euchre
from facedown.euchre import SUIT_CLUBS, SUIT_DIAMONDS, SUIT_HEARTS, card, cards
from tests.games.euchre.table import SOUTH, Table


def test_the_left_bower_and_the_benny_are_trumps():
    assert [euchre.effective_suit(each, SUIT_HEARTS) for each in cards("♦J B ♦A ♣J")] == [
        SUIT_HEARTS,
        SUIT_HEARTS,
        SUIT_DIAMONDS,
        SUIT_CLUBS,
    ]
    assert not euchre.is_trump(card("B"), euchre.SUIT_UNSPECIFIED)


def test_card_order():
    best_first = cards("B ♥J ♦J ♥A ♥K ♥Q ♥10 ♥9 ♣A ♣Q ♣J ♣10")
    assert (
        sorted(
            cards("♣10 ♣J ♥9 ♦J ♥A B ♣Q ♥10 ♥J ♣A ♥Q ♥K"),
            key=lambda each: -euchre.card_order(each, SUIT_HEARTS),
        )
        == best_first
    )


def test_spellings_of_a_card():
    assert (
        cards("Th 10h ♥10 10♥ TH hT") == [euchre.Card(suit=SUIT_HEARTS, rank=euchre.RANK_TEN)] * 6
    )
    with pytest.raises(ValueError, match="not a card"):
        card("2s")


def test_reading_a_trick():
    table = Table().deal("♥9", north="♠K", east="♠A", south="♦J ♣A ♦A ♦K ♦Q", west="♣9")
    view = table.say("call hearts, discard ♣9").play("♠K ♠A").view(SOUTH)
    assert euchre.winning_play(view).card == card("♠A")
    assert [each for each in view.hand if euchre.beats(each, view)] == cards("♦J")
    assert euchre.text(view).splitlines()[-2:] == [
        "On the table: North ♠K, East ♠A",
        "Your hand: ♦J ♣A ♦A ♦K ♦Q",
    ]


def test_a_bot_that_is_run_by_hand_says_what_to_do():
    result = subprocess.run(
        [sys.executable, "-c", "import facedown; facedown.run(min)"], capture_output=True, text=True
    )
    assert "facedown check" in result.stderr
