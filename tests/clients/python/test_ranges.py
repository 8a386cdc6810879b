from types import SimpleNamespace

import pytest
from google.protobuf.descriptor_pb2 import FieldDescriptorProto

from facedown import euchre
from facedown.liars_dice import Move, View
from facedown.ranges import amount_field, amounts, is_legal, with_amount
from facedown.v1.referee_pb2 import Answers, Hello


def between(least, most):
    return SimpleNamespace(least=least, most=most)


FOURS = between(Move(count=0, face=4), Move(count=5, face=4))


def test_a_range_gives_its_amounts_and_a_new_move_for_each():
    assert amount_field(FOURS) == "count"
    assert amounts(FOURS) == range(6)
    assert with_amount(FOURS, 3) == Move(count=3, face=4)
    assert FOURS.least.count == 0


def test_a_move_is_legal_if_it_is_listed_or_within_a_range():
    listed = Move(count=9, face=2)
    sixes = between(Move(count=2, face=6), Move(count=4, face=6))
    view = SimpleNamespace(legal_moves=[listed], legal_ranges=[FOURS, sixes])
    assert is_legal(listed, view)
    assert [count for count in range(9) if is_legal(Move(count=count, face=6), view)] == [2, 3, 4]
    assert not is_legal(Move(count=3, face=5), view)


def test_a_view_need_not_have_ranges():
    view = View(legal_moves=[Move(count=1, face=2)])
    assert is_legal(Move(count=1, face=2), view)
    assert not is_legal(Move(count=2, face=2), view)


@pytest.mark.parametrize(
    ("least", "most", "reason"),
    [
        (Move(count=1), Move(count=1), "one field, not in none"),
        (Move(count=1), Move(count=2, face=3), "one field, not in count and face"),
        (Move(count=2), Move(count=1), "below its most, not 2 and 1"),
        (Hello(), Hello(observes=True), "an integer, not in observes"),
        (euchre.Move(suit=1), euchre.Move(suit=2), "an integer, not in suit"),
        (Answers(turn_ids=[1]), Answers(turn_ids=[2]), "an integer, not in turn_ids"),
        (FieldDescriptorProto(), FieldDescriptorProto(number=2), "both set number"),
    ],
)
def test_a_bad_range_is_refused_with_the_reason(least, most, reason):
    with pytest.raises(ValueError, match=reason):
        amount_field(between(least, most))
