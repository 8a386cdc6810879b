import pytest

from facedown.v1.record_pb2 import Record
from referee.replay.summary import result_text


@pytest.mark.parametrize(
    ("score", "places", "text"),
    [
        ([10, 3], [1, 2], "ann wins 10–3"),
        ([3, 10], [2, 1], "bob wins 10–3"),
        ([-2, 2], [2, 1], "bob wins 2 to -2"),
        ([4, 4], [1, 1], "drawn 4–4"),
    ],
)
def test_a_result_gives_the_winners_score_first(score, places, text):
    assert result_text(Record(seats=["ann", "bob"] * 2, score=score, places=places)) == text


@pytest.mark.parametrize(
    ("score", "places", "text"),
    [
        ([0, 0, 2], [3, 2, 1], "cy wins 2–0–0; then bob; then ann"),
        ([-4, 8, -4], [2, 1, 2], "bob wins 8, -4, -4; then ann and cy"),
        ([3, -6, 3], [1, 3, 1], "ann and cy draw 3, 3, -6; then bob"),
    ],
)
def test_a_result_of_three_sides_gives_every_place(score, places, text):
    assert result_text(Record(seats=["ann", "bob", "cy"], score=score, places=places)) == text


def test_a_win_by_forfeit_is_not_called_a_win_on_the_score():
    record = Record(seats=["ann", "bob"], score=[-5, 5], places=[1, 2], played_places=[2, 1])
    record.forfeits.add(seat=1, fault="FAULT_ERROR", step=3)
    assert result_text(record) == "bob forfeits (error), and ann wins, though the score is -5 to 5"
