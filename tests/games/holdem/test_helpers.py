"""What `facedown.holdem` gives a bot's author."""

from itertools import combinations

import pytest

from facedown import holdem
from facedown.holdem import Category, cards
from facedown.holdem.deck import CARDS
from tests.games.holdem.table import hand, play

# The worst and the best of each category, from the lowest.
HANDS = [
    ("7s 5d 4c 3c 2c", "seven high"),
    ("As Kd Qc Jc 9c", "ace high"),
    ("2s 2d 5c 4c 3c", "a pair of twos"),
    ("As Ad Kc Qc Jc", "a pair of aces"),
    ("3s 3d 2c 2h 4c", "two pair, threes and twos"),
    ("As Ad Kc Kh Qc", "two pair, aces and kings"),
    ("2s 2d 2c 4c 3c", "three twos"),
    ("As Ad Ac Kc Qc", "three aces"),
    ("As 2d 3c 4c 5c", "a straight, five high"),
    ("As Kd Qc Jc Tc", "a straight, ace high"),
    ("7c 5c 4c 3c 2c", "a flush, seven high"),
    ("Ac Kc Qc Jc 9c", "a flush, ace high"),
    ("2s 2d 2c 3h 3c", "a full house, twos full of threes"),
    ("As Ad Ac Kh Kc", "a full house, aces full of kings"),
    ("2s 2d 2c 2h 3c", "four twos"),
    ("As Ad Ac Ah Kc", "four aces"),
    ("Ac 2c 3c 4c 5c", "a straight flush, five high"),
    ("Ac Kc Qc Jc Tc", "a royal flush"),
]


def test_hands_are_ranked_and_named():
    hands = [cards(names) for names, _ in HANDS]
    ranks = [holdem.hand_rank(each) for each in hands]
    assert (ranks, ranks[0], ranks[-1]) == (sorted(set(ranks)), 1, 7462)
    assert [holdem.hand_name(each) for each in hands] == [name for _, name in HANDS]
    assert [holdem.hand_category(each) for each in hands] == sorted([*Category] * 2)


def test_the_best_five_of_seven_play():
    assert holdem.text(holdem.best_five(cards("6s 6d Kc Kh 2c 2d As"))) == "K♣ K♥ 6♠ 6♦ A♠"


def test_cards_are_read_as_people_write_them():
    assert cards("AsTd") == cards("a♠, 10D") == [holdem.card("As"), holdem.card("T♦")]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: cards("As 1d"), "'1d' is not a card"),
        (lambda: holdem.hand_rank(cards("As Kd")), "five to seven cards, not from 2"),
        (lambda: holdem.hand_rank([holdem.Card()] * 5), "both a rank and a suit"),
        (lambda: holdem.equity(cards("As Kd"), cards("As 2c 3c")), "As is given twice"),
        (lambda: holdem.equity(cards("As")), "two hole cards"),
        (lambda: holdem.equity(cards("As Kd"), rivals=0), "1 to 8 rivals"),
    ],
)
def test_a_mistake_is_named(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_equity_on_the_river_is_near_that_of_counting_every_rival_hand():
    hole, board = cards("9h 8h"), cards("9c Kd 4s 4h Ac")
    ours, unseen = holdem.hand_rank(hole + board), [c for c in CARDS if c not in hole + board]
    theirs = [holdem.hand_rank([*rival, *board]) for rival in combinations(unseen, 2)]
    exact = sum((ours > rank) + (ours == rank) / 2 for rank in theirs) / len(theirs)
    assert holdem.equity(hole, board, trials=10_000) == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize(
    ("hole", "board", "rivals", "share"),
    [("As Ad", "", 1, 0.852), ("As Ad", "", 5, 0.492), ("2c 3d", "As Ks Qs Js Ts", 3, 0.25)],
)
def test_equity_gives_the_known_figures(hole, board, rivals, share):
    found = holdem.equity(cards(hole), cards(board), rivals, trials=10_000)
    assert found == pytest.approx(share, abs=0.015)


def test_raises_are_sized_and_kept_legal():
    position = hand("300")
    view = position.view(0)
    assert holdem.pot_odds(view) == 200 / 600
    assert holdem.raise_by_pot(view).raise_to == 900
    assert [holdem.raise_to(view, each).raise_to for each in (0, 777.4, 1e9)] == [500, 777, 20_000]
    assert holdem.raise_by_pot(play(position, "20000").view(1)).action == holdem.ACTION_CALL


def test_a_view_reads_as_a_player_would_want_it():
    cards = "As Kd | 7h 7c | 2c 3d | Kc 7d 2h 9s 4s"
    assert holdem.text(hand("fold 300 call / 400 1200", cards, seats=3).view(0)).splitlines() == [
        "Hand 1 of 100. You are Seat 0.",
        "                stack      bet   winnings",
        "  Seat 0 SB    19,300      400          0",
        "  Seat 1 BB    18,500    1,200          0",
        "  Seat 2 BTN   20,000   folded          0",
        "Preflop: Seat 2 folds, Seat 0 raises to 300, Seat 1 calls 200",
        "Flop: Seat 0 bets 400, Seat 1 raises to 1,200",
        "Board: K♣ 7♦ 2♥",
        "You hold A♠ K♦, a pair of kings.",
        "The pot is 2,200, and it is 800 to call.",
    ]
