import pytest

from ratings import Meeting
from referee.ladder.results import meetings, result


@pytest.mark.parametrize(
    ("places", "score"), [("12 12", 2), ("12 21", 1), ("11 21", 0.5), ("F1 12", 1), ("1F 1F", 2)]
)
def test_two_sides(places, score):
    assert meetings(places) == (Meeting(0, 1, score, 2),)


def test_after_a_forfeit_the_other_sides_are_not_compared_with_each_other():
    assert meetings("11F 213") == (Meeting(0, 1, 0, 1), Meeting(0, 2, 2, 2), Meeting(1, 2, 2, 2))


def test_only_a_sole_first_place_is_a_win():
    assert [result(word, 0) for word in ("12", "21", "11", "F1", "1F", "11F")] == [
        "won",
        "lost",
        "drawn",
        "lost",
        "won",
        "drawn",
    ]
