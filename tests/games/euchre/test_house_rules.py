import pytest

from facedown import euchre
from referee.games import CHANCE, Luck
from tests.games.euchre.table import EAST, NORTH, SOUTH, TOP_HEARTS, WEST, Table

ALL_PASS = ", ".join(["pass"] * 4)
SWAP, REDEAL = euchre.FARMERS_HAND_SWAP, euchre.FARMERS_HAND_REDEAL
FARM = "♣9 ♣10 ♦9 ♦10 ♠9"


def test_a_stuck_dealer_must_name_a_suit():
    table = Table(stick_the_dealer=True).deal("♥9").say(ALL_PASS).say("pass, pass, pass")
    assert (table.mover, "pass" in table.may, len(table.may)) == (WEST, False, 6)


def test_a_canadian_dealers_partner_orders_alone_or_not_at_all():
    table = Table(canadian_loner=True).deal("♥9").say("pass")
    assert table.may == ["pass", "call hearts alone"]
    assert "call spades" in table.say(ALL_PASS).may


@pytest.mark.parametrize(("option", "leader"), [(False, EAST), (True, WEST)])
def test_who_leads_against_a_loner_in_the_south(option, leader):
    table = Table(lead_left_of_loner=option).deal("♥9", west="♣9")
    assert table.say("pass, pass, call hearts alone, discard ♣9").mover == leader


def test_the_upcard_may_be_discarded():
    table = Table(discard_upcard=True).deal("♥9").say("call hearts, discard ♥9")
    assert "♥9" not in table.holds(WEST)


def test_in_a_deck_of_32_a_seven_of_trumps_beats_an_ace():
    table = Table(deck=32).deal("♥9", north="♠A", east="♥7 ♦7 ♦8 ♦9 ♦10", south="♠8", west="♠7 ♣7")
    assert table.say("call hearts, discard ♣7").play("♠A ♥7 ♠8 ♠7").mover == EAST


def test_the_benny_follows_trumps_and_beats_the_right_bower():
    table = Table(benny=True).deal("♥9", north="♥J", east="B ♠9 ♠10 ♠Q ♠K", south="♥K", west="♣9")
    table.say("call hearts, discard ♣9").play("♥J")
    assert table.may == ["play Benny"]
    assert table.play("Benny ♥K ♥9").mover == EAST


def test_a_turned_benny_is_named_blind_and_then_bid_as_that_suit():
    table = Table(benny=True).deal("B")
    assert (table.mover, table.holds(WEST)) == (WEST, "")
    assert table.say("name benny spades").may == ["pass", "call spades", "call spades alone"]
    assert "call spades" not in table.say(ALL_PASS).may


def test_a_turned_club_is_forced_on_the_dealer():
    table = Table(club_euchre=True).deal("♣9")
    assert (table.mover, table.may) == (WEST, ["call clubs", "call clubs alone"])
    assert "♣9" in table.say("call clubs").holds(WEST)


def test_a_benny_named_as_clubs_forces_nothing():
    table = Table(club_euchre=True, benny=True).deal("B").say("name benny clubs")
    assert (table.mover, table.may[0]) == (NORTH, "pass")


def test_a_blind_loner_sees_no_hand_skips_the_bidding_and_scores_eight():
    table = (
        Table(blind_loner=True, farmers_hand=SWAP)
        .deal("♥9", east=TOP_HEARTS, west="♣9")
        .say("pass")
    )
    assert [table.holds(seat) for seat in range(4)] == [""] * 4
    table.say("blind loner, discard ♣9").play_out()
    assert table.score == [0, 8]


def test_a_farmer_swaps_three_for_the_top_of_the_kitty_in_any_order():
    table = Table(farmers_hand=SWAP).deal("♥A", north=FARM, kitty="♠A ♠K ♠Q")
    assert len(table.may) == 1 + 10
    table.position.apply(euchre.Move(action=euchre.ACTION_CLAIM, cards=euchre.cards("♦9 ♣10 ♣9")))
    assert table.holds(NORTH) == "♦10 ♠9 ♠Q ♠K ♠A"
    assert table.view(EAST).phase == euchre.PHASE_FIRST_ROUND
    assert [call.action for call in table.view(EAST).calls] == [euchre.ACTION_CLAIM]


def test_a_declined_farmers_hand_looks_like_any_other():
    others = {"east": TOP_HEARTS, "south": "♠A ♠K ♠Q ♠J ♠10", "west": "♣A ♣K ♣Q ♣J ♦A"}
    farmer = Table(farmers_hand=SWAP).deal("♥9", north=FARM, **others)
    no_farmer = Table(farmers_hand=SWAP).deal("♥9", north="♣9 ♣10 ♦9 ♦10 ♦K", **others)
    assert (len(farmer.may), no_farmer.may) == (11, ["pass"])
    assert farmer.say("pass").position.state.view(EAST) == no_farmer.say(
        "pass"
    ).position.state.view(EAST)


def test_fewer_and_lower_cards_can_make_a_farmer():
    rules = {"farmers_hand": SWAP, "farmer_cards": 3, "farmer_rank": 9}
    assert Table(**rules).deal("♥A", north=FARM).may == ["pass", "claim ♣9 ♦9 ♠9"]


def test_a_second_farmer_gets_the_firsts_rejects():
    table = Table(farmers_hand=SWAP, many_farmers=True, farmer_cards=3)
    table.deal("♥A", north="♣9 ♣10 ♦9 ♣A ♣K", east="♦10 ♠9 ♠10 ♦A ♦K")
    assert table.say("claim ♣9 ♣10 ♦9, claim ♦10 ♠9 ♠10").holds(EAST) == "♣9 ♣10 ♦9 ♦K ♦A"


def test_a_redeal_keeps_the_dealer_counts_as_a_hand_and_leaves_later_hands_aligned():
    luck = Luck(b"deal")
    claimed = Table(farmers_hand=REDEAL).deal("♥A", north=FARM).say("claim")
    assert claimed.mover == CHANCE
    claimed.position.apply(claimed.position.draw(luck))
    assert (claimed.view(NORTH).dealer, claimed.view(NORTH).hand_number) == (WEST, 2)
    declined = Table(farmers_hand=REDEAL).deal("♥A", north=FARM)
    for table in (claimed, declined):
        table.say(ALL_PASS).say(ALL_PASS).say(ALL_PASS)
    assert claimed.position.draw(luck) == declined.position.draw(luck)


def test_a_loner_is_passed_its_partners_best_and_discards_any_of_six():
    table = Table(partners_best=True).deal("♥9", north="♦J ♥A ♥K ♥Q ♠9", south="♥J", west="♣9")
    table.say("call hearts alone, discard ♣9")
    assert (table.mover, "pass" in table.may) == (SOUTH, False)
    assert "discard ♥J" in table.say("give ♥J").may
    assert [euchre.text(table.view(seat).received) for seat in range(4)] == ["♥J", "", "", ""]
    table.say("discard ♠9").play_out()
    assert table.score == [4, 0]


def test_a_lone_defenders_euchre_scores_four_and_the_lead_skips_its_partner():
    table = Table(defend_alone=True, lead_left_of_loner=True).deal("♥9", west=TOP_HEARTS)
    table.say("call hearts alone, discard ♥Q")
    assert table.mover == EAST
    assert table.say("pass, defend alone").mover == WEST
    assert (set(table.play_out()), table.score) == ({NORTH, WEST}, [0, 4])


def test_no_ace_no_face_is_claimed_after_the_discard_and_never_by_the_maker():
    table = (
        Table(no_ace_no_face=True).deal("♥A", south=FARM, west="♠A").say("call hearts, discard ♠A")
    )
    assert (table.mover, table.may) == (EAST, ["pass"])
    assert table.say("pass, claim").position.draw(Luck(b"")).dealer == WEST


def test_a_low_trump_spoils_no_ace_no_face():
    table = Table(no_ace_no_face=True).deal("♠A", east=FARM, west="♥A")
    assert table.say("call spades, discard ♥A").may == ["pass"]


@pytest.mark.parametrize(
    ("options", "calls", "points"),
    [
        ({"euchred_loner_points": 4}, "call hearts alone, discard ♣9", 4),
        ({"euchred_loner_points": 4}, "call hearts, discard ♣9", 2),
        ({"super_euchre": True}, "call hearts, discard ♣9", 4),
        ({"super_euchre": True}, "call hearts alone, discard ♣9", 2),
        (
            {"euchred_loner_points": 5, "defend_alone": True},
            "call hearts alone, discard ♣9, defend alone",
            5,
        ),
    ],
)
def test_defenders_who_take_all_five_get_the_highest_bonus_that_applies(options, calls, points):
    table = Table(**options).deal("♥9", east=TOP_HEARTS, west="♣9").say(calls)
    table.play_out()
    assert table.score == [0, points]
