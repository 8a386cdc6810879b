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
