"""From records to typed results, and from those to who beat whom."""

import pytest

from facedown.v1.record_pb2 import KIND_LADDER, Forfeit, Record
from ratings import Finish, Meeting
from ratings.places import meetings
from referee.ladder.results import deal_result, result


def game(seats, places, forfeit=None, played=()):
    forfeits = [] if forfeit is None else [Forfeit(seat=forfeit)]
    fields = {"places": places, "score": range(len(places)), "played_places": played}
    return Record(kind=KIND_LADDER, seats=[*seats], forfeits=forfeits, **fields)


def test_each_bot_of_the_pairing_gets_its_sides_finish():
    assert deal_result(("a", "b"), [game("abab", [1, 2]), game("baba", [1, 2], forfeit=3)]) == (
        (Finish(0, 1, 0), Finish(1, 2, 1)),
        (Finish(1, 2, 1, forfeited=True), Finish(0, 1, 0)),
    )


def test_a_bot_that_also_partners_or_fills_the_table_is_known_by_its_own_seats():
    assert [each.side for each in deal_result(("a", "p"), [game("appp", [1, 2])])[0]] == [0, 1]
    (filled,) = deal_result(("a", "r", "r"), [game("rar", [3, 2, 1])])
    assert [each.place for each in filled] == [2, 3, 1]


def test_with_twelve_sides_only_the_winner_wins():
    bots = tuple("abcdefghijkl")
    (only,) = deal = deal_result(bots, [game(bots, range(12, 0, -1))])
    assert [result(only, bot) for bot in range(12)] == ["lost"] * 11 + ["won"]
    assert {(met.first < met.second < 12, met.score) for met in meetings(deal)} == {(True, 0)}


@pytest.mark.parametrize(
    ("places", "own"), [([1, 2], "won"), ([2, 1], "lost"), ([1, 1], "drawn"), ([1, 1, 3], "drawn")]
)
def test_only_a_sole_first_place_is_a_win(places, own):
    bots = tuple("abc"[: len(places)])
    assert result(deal_result(bots, [game(bots, places)])[0], 0) == own


def test_a_forfeit_that_stopped_the_game_compares_only_its_bot_with_the_others():
    deal = deal_result(tuple("abc"), [game("abc", [1, 1, 3], forfeit=2)])
    assert meetings(deal) == (Meeting(0, 2, 1, 1), Meeting(1, 2, 1, 1))


def test_where_the_others_played_on_only_the_forfeiter_is_charged_its_last_place():
    deal = deal_result(tuple("abc"), [game("abc", [2, 1, 3], forfeit=2, played=[3, 1, 2])])
    assert meetings(deal) == (
        Meeting(0, 1, 0, 1),
        Meeting(0, 2, 0, 1),
        Meeting(0, 2, 1, 0, counts_for=2),
        Meeting(1, 2, 1, 1),
        Meeting(1, 2, 0, 0, counts_for=2),
    )
