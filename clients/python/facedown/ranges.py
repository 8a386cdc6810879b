"""Ranges of moves, in any game whose view has `legal_ranges`.

A range is two moves, `least` and `most`, that differ in one whole number: the amount. That move
is legal with any amount from the one to the other.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any

from google.protobuf.descriptor import FieldDescriptor as Field

_INTEGERS = (Field.CPPTYPE_INT32, Field.CPPTYPE_INT64, Field.CPPTYPE_UINT32, Field.CPPTYPE_UINT64)


def legal_ranges(view: Any) -> Sequence[Any]:
    """The view's ranges, or none in a game that has no such field."""
    return getattr(view, "legal_ranges", ())


def has_choice(view: Any) -> bool:
    """Whether more than one move is legal."""
    return len(view.legal_moves) > 1 or bool(legal_ranges(view))


def amount_field(move_range: Any) -> str:
    """The name of the move's field that holds the amount. Raises ValueError for a bad range."""
    least, most = dict(move_range.least.ListFields()), dict(move_range.most.ListFields())
    differing = [field for field in least | most if least.get(field) != most.get(field)]
    if len(differing) != 1:
        names = " and ".join(field.name for field in differing) or "none"
        raise ValueError(f"a range's least and most must differ in one field, not in {names}")
    (field,) = differing
    name: str = field.name
    is_single = isinstance(getattr(move_range.least, name), int)  # Old protobufs lack is_repeated.
    if not is_single or field.cpp_type not in _INTEGERS:
        raise ValueError(f"a range's least and most must differ in an integer, not in {name}")
    if field.has_presence and (field not in least or field not in most):
        raise ValueError(f"a range's least and most must both set {name}")
    low, high = least.get(field, 0), most.get(field, 0)
    if low > high:
        raise ValueError(f"a range's least {name} must be below its most, not {low} and {high}")
    return name


def amounts(move_range: Any) -> range:
    """Every legal amount, with both ends."""
    name = amount_field(move_range)
    return range(getattr(move_range.least, name), getattr(move_range.most, name) + 1)


def with_amount(move_range: Any, amount: int) -> Any:
    """The range's move with this amount, which is legal only if it is one of `amounts`."""
    move = copy(move_range.least)
    setattr(move, amount_field(move_range), amount)
    return move


def is_legal(move: Any, view: Any) -> bool:
    """Whether the view lists the move, or has a range that holds it."""
    return move in view.legal_moves or any(_holds(each, move) for each in legal_ranges(view))


def _holds(move_range: Any, move: Any) -> bool:
    amount = getattr(move, amount_field(move_range))
    return amount in amounts(move_range) and move == with_amount(move_range, amount)
