from collections import Counter

import pytest

from facedown import holdem
from referee.games import CHANCE, NOBODY, Illegal, Luck
from referee.games.conformance import check_game
from referee.games.holdem import spots
from referee.replay import fold
from tests.games.holdem.pokerkit_oracle import TABLES, compare
from tests.games.holdem.table import GAME, deal, hand, move, offered, play
from tests.records import random_record

CHECKED_DOWN = "check check / check check / check check"
ACES_AGAINST_KINGS = "As Ad | Ks Kd | 2c 7h 9d Jc 3s"


@pytest.mark.parametrize(("limit", "seats"), TABLES)
@pytest.mark.parametrize("stack", [450, 20_000])
def test_it_conforms(limit, seats, stack):
    check_game(GAME, games=3, hands=4, limit=limit, seats=seats, stack=stack)


def test_it_agrees_with_pokerkit():
    seen = compare(640)
    for table in TABLES:
        assert seen["short all-ins", *table] and seen["split pots", *table]
    assert seen["odd chips"] > 20


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    position = hand()
    view = position.view(1)
    assert (view.button, position.mover, view.bets, view.to_call) == (1, 1, [100, 50], 50)
    assert play(position, "call check").mover == 0


def test_the_button_moves_and_stacks_are_reset():
    position = hand("20000 fold fold", seats=3)
    deal(position)
    view = position.view(0)
    assert (view.button, view.small_blind_seat, view.big_blind_seat) == (0, 1, 2)
    assert (view.stacks, view.winnings) == ([20_000, 19_950, 19_900], [-50, -100, 150])


def test_the_call_is_listed_first_and_then_the_fold_the_least_raise_and_all_in():
    assert offered(hand("350")) == [
        *("call", "fold", "raise to 600", "raise to 20000"),
        "raise to between 600 and 20000",
    ]


def test_the_big_blind_has_its_option():
    position = hand("call call", seats=3, limit=True)
    assert (position.mover, offered(position)) == (1, ["check", "raise to 200"])


def test_limit_doubles_on_the_turn_and_is_capped_at_four_bets():
    position = hand("200 300 400", limit=True)
    assert offered(position) == ["call", "fold"]
    assert offered(play(position, "call / 100 200 300 400")) == ["call", "fold"]
    assert offered(play(position, "call")) == ["check", "raise to 200"]
    play(position, "200 400 600 800 call / 200 400 600 800 call")
    assert max(position.state.outcome().score) == GAME.scoring.swing(GAME.rules(limit=True))


def test_a_short_stack_may_go_all_in_for_less_than_a_raise():
    position = hand("300", stack=350)
    assert offered(position) == ["call", "fold", "raise to 350"]
    assert offered(play(position, "350")) == ["call", "fold"]
    assert len(play(position, "call").view(0).board) == 5


@pytest.mark.parametrize(
    ("before", "words", "options", "reason"),
    [
        ("", "check", {}, "it is 50 to call"),
        ("call", "fold", {}, "no bet to call or to fold to"),
        ("call", "call", {}, "no bet to call or to fold to"),
        ("350", "599", {}, "between 600 and 20000, not to 599"),
        ("", "300", {"limit": True}, "must be to 200, not to 300"),
        ("200 300 400", "500", {"limit": True}, "capped at 4 bets"),
        ("20000", "20000", {}, "puts it all in"),
        ("", "unspecified", {}, "must check, call, fold or raise"),
    ],
)
def test_an_illegal_move_is_told_why(before, words, options, reason):
    with pytest.raises(Illegal, match=reason):
        hand(before, **options).apply(move(words))


def test_a_pot_that_nobody_contests_is_won_unseen_and_the_uncalled_bet_goes_back():
    view = hand("300 fold", ACES_AGAINST_KINGS).view(0)
    assert (view.shown, view.board) == ([], [])
    assert (view.pot, view.winners, view.payoffs) == (200, [1], [-100, 100])


def test_live_hands_are_shown_and_folded_ones_are_not():
    cards = "As Ad | Ks Kd | Qs Qd | 2c 7h 9d Jc 3s"
    view = hand(f"call fold check / {CHECKED_DOWN}", cards, seats=3).view(0)
    shown = {each.seat: holdem.text(each.cards) for each in view.shown}
    assert (shown, view.payoffs) == ({1: "K♠ K♦", 2: "Q♠ Q♦"}, [-50, 150, -100])


def test_the_odd_chip_goes_to_the_first_winner_on_the_buttons_left():
    cards = "2s 3d | 2h 3c | 2d 3h | As Ks Qs Js Ts"
    position = hand(f"call fold check / {CHECKED_DOWN}", cards, seats=3, small_blind=25)
    assert position.view(0).payoffs == [-25, 13, 12]


@pytest.mark.parametrize("cards", ["As As Kd Qd 2c 3c 4c 5c 6c", "As Kd", "Xx " * 9])
def test_a_deal_must_be_of_real_and_different_cards(cards):
    with pytest.raises(Illegal, match="card"):
        GAME.start().apply(holdem.Chance(cards=cards))


def test_a_hands_cards_do_not_depend_on_how_earlier_hands_went():
    first, second = (random_record(GAME, seed, luck=b"deal", seats=6, hands=8) for seed in (1, 2))
    deals = [[moments[0].step for moments in fold.hands(record)] for record in (first, second)]
    assert first.steps != second.steps
    assert deals[0] == deals[1]
    assert len({chance.cards for chance in deals[0]}) == 8


def test_every_card_is_as_likely_in_every_place():
    start, deals = GAME.start(seats=9), 5200
    counts = Counter(
        pair
        for key in range(deals)
        for pair in enumerate(start.draw(Luck(b"%d" % key)).cards.split())
    )
    assert len(counts) == 23 * 52
    # Chi-squared, with a mean of 1,173 and a standard deviation of about 48.
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 1350


def test_forgetting_spots_changes_no_game(monkeypatch):
    whole = random_record(GAME, 1, seats=6, hands=20)
    monkeypatch.setattr(spots, "_MOST_MOVES", 5)
    spots.SPOTS.clear()
    assert random_record(GAME, 1, seats=6, hands=20) == whole
    assert len(spots.SPOTS) < 15


def test_a_stand_in_never_puts_in_another_chip():
    position = GAME.start(seats=3, hands=30)
    while position.mover != NOBODY:
        if position.mover == CHANCE:
            position.apply(position.draw(Luck(b"deal")))
            continue
        view = position.view(position.mover)
        position.apply(GAME.stand_in(view) if view.seat == 0 else view.legal_moves[0])
        assert position.view(0).stacks[0] >= view.stacks[0]


def test_figures_count_hands_entered_raised_and_won_at_showdown():
    position = hand("call check / check check / check check / 100 call", ACES_AGAINST_KINGS)
    deal(position)
    play(position, "300 fold")
    figures = {each[:2]: each[2:] for group in GAME.figures(position.state) for each in group}
    assert figures == {
        (0, "enters the pot %"): (1, 2),
        (0, "raises before the flop %"): (1, 2),
        (0, "goes to showdown %"): (1, 2),
        (0, "wins at showdown %"): (1, 1),
        (1, "enters the pot %"): (1, 2),
        (1, "raises before the flop %"): (0, 2),
        (1, "goes to showdown %"): (1, 2),
        (1, "wins at showdown %"): (0, 1),
    }


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"seats": 10}, "seats must be from 2 to 9"),
        ({"hands": 0}, "hands must be from 1"),
        ({"big_blind": 2}, "small_blind must be from 1 to big_blind, which is 2"),
        ({"stack": 100}, "stack must be more than big_blind"),
        ({"stack": 10**9}, "lower stack or hands"),
    ],
)
def test_stakes_that_cannot_be_played_are_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        GAME.rules(**options)
