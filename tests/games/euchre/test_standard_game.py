import pytest

from facedown import euchre
from referee.games import CHANCE, NOBODY, Illegal, Luck
from tests.games.euchre.table import EAST, EUCHRE, NORTH, SOUTH, TOP_HEARTS, WEST, Table

ALL_PASS = ", ".join(["pass"] * 4)


def test_a_led_left_bower_calls_for_trumps_and_not_its_printed_suit():
    table = Table().deal("♥9", north="♦J", east="♥10 ♦A ♦K ♠9 ♠10", west="♣9")
    table.say("call hearts, discard ♣9").play("♦J")
    assert table.may == ["play ♥10"]
    refusal = table.refusal(action=euchre.ACTION_PLAY, card=euchre.card("♦A"))
    assert refusal == "♦A does not follow hearts, the suit led, and it holds ♥10"


def test_hearts_are_trumps_and_diamonds_led_the_left_bower_need_not_follow():
    table = Table().deal("♥9", north="♦A", east="♦J ♠9 ♠10 ♠Q ♠K", west="♣9")
    assert len(table.say("call hearts, discard ♣9").play("♦A").may) == 5


def test_the_left_bower_must_follow_trumps_and_beats_the_ace():
    table = Table().deal("♥9", north="♥A", east="♦J ♠9 ♠10 ♠Q ♠K", south="♥K", west="♣9")
    table.say("call hearts, discard ♣9").play("♥A")
    assert table.may == ["play ♦J"]
    assert table.play("♦J ♥K ♥9").mover == EAST


def test_a_seat_that_sits_out_never_leads_and_is_never_waited_for():
    table = Table().deal("♥9", south=TOP_HEARTS, west="♣9")
    table.say("pass, pass, call hearts alone, discard ♣9")
    assert table.mover == EAST
    asked = table.play_out()
    assert (len(asked), NORTH in asked, table.score) == (15, False, [4, 0])


def test_a_dealer_who_sits_out_still_discards():
    table = Table().deal("♥9", east=TOP_HEARTS, west="♣9").say("pass, call hearts alone")
    assert (table.mover, len(table.view(WEST).hand)) == (WEST, 6)
    assert WEST not in table.say("discard ♣9").play_out()


def test_the_dealer_may_not_discard_the_upcard():
    table = Table().deal("♥9").say("call hearts")
    assert "may not discard the upcard" in table.refusal(
        action=euchre.ACTION_DISCARD, card=euchre.card("♥9")
    )


def test_the_second_round_offers_every_suit_but_the_one_turned_down():
    table = Table().deal("♥9").say(ALL_PASS)
    assert [move for move in table.may if "alone" not in move] == [
        "pass",
        "call clubs",
        "call diamonds",
        "call spades",
    ]
    assert table.say("call spades").view(NORTH).phase == euchre.PHASE_PLAY


def test_eight_passes_throw_the_hand_in_and_the_deal_moves_left():
    table = Table().deal("♥9").say(ALL_PASS).say(ALL_PASS)
    assert (table.mover, table.score) == (CHANCE, [0, 0])
    assert table.position.draw(Luck(b"")).dealer == NORTH
    with pytest.raises(Illegal, match="not seat 3's deal"):
        table.deal("♥9", dealer=WEST)


@pytest.mark.parametrize(
    ("options", "hands"), [({}, 100), ({"target": 5}, 50), ({"target": 0, "max_hands": 3}, 3)]
)
def test_endless_passing_ends_in_a_draw(options, hands):
    position = EUCHRE.start(**options)
    while position.mover != NOBODY:
        position.apply(
            position.draw(Luck(b"")) if position.mover == CHANCE else position.legal_moves[0]
        )
    assert (position.view(NORTH).hand_number, position.outcome()) == (hands, ((0, 0), (1, 1)))


@pytest.mark.parametrize(
    ("north", "east", "call", "score"),
    [
        (TOP_HEARTS, "", "call hearts", [2, 0]),
        (TOP_HEARTS, "", "call hearts alone", [4, 0]),
        ("♦J ♥A ♥K ♥Q ♥10", "♥J", "call hearts", [1, 0]),
        ("♦J ♥A ♥K ♥Q ♥10", "♥J", "call hearts alone", [1, 0]),
        ("", TOP_HEARTS, "call hearts", [0, 2]),
        ("", TOP_HEARTS, "call hearts alone", [0, 2]),
    ],
)
def test_points(north, east, call, score):
    table = Table().deal("♥9", north=north, east=east, west="♣9").say(f"{call}, discard ♣9")
    table.play_out()
    assert table.score == score


def test_reaching_the_target_ends_the_game():
    table = (
        Table(target=4).deal("♥9", north=TOP_HEARTS, west="♣9").say("call hearts alone, discard ♣9")
    )
    table.play_out()
    assert table.position.outcome() == ((4, 0), (1, 2))


def test_only_the_dealer_sees_the_discard_even_after_the_hand():
    table = Table().deal("♥9", west="♣9").say("call hearts, discard ♣9")
    table.play_out()
    assert [euchre.text(table.view(seat).put_away) for seat in (NORTH, EAST, SOUTH, WEST)] == [
        "",
        "",
        "",
        "♣9",
    ]


def test_a_deal_with_a_card_twice_is_refused():
    with pytest.raises(Illegal, match="once"):
        EUCHRE.start().apply(euchre.Chance(hands=["9c Tc Jc Qc Kc"] * 4, kitty="9h Th Jh Qh"))
