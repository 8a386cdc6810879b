"""The lines that a bot reads."""

import json
from functools import cache, lru_cache
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass

_EXACT_IN_A_DOUBLE = 2**53
_PARTS_REMEMBERED = 2048
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def turn_line(view: Any, table: int, seed: int, move_time: float, time_left: float | None) -> bytes:
    seed %= _EXACT_IN_A_DOUBLE
    return _line(table=table, seed=seed, move_time=move_time, time_left=time_left, view=_view(view))


def last_view_line(view: Any, table: int) -> bytes:
    return _line(table=table, last_view=_view(view))


def closed_line(table: int) -> bytes:
    return _line(table=table, closed=True)


def _view(view: Any) -> dict[str, Any]:
    """The same as `_json(view)`, in a third of the time, since cards and moves come up again."""
    rest, parts = type(view)(), {}
    rest.CopyFrom(view)
    for name, kind, is_repeated in _part_fields(view.DESCRIPTOR):
        if is_repeated:
            encoded = map(kind.SerializePartialToString, getattr(view, name)[:])
            parts[name] = [_part(kind, each) for each in encoded]
        elif view.HasField(name):
            parts[name] = _part(kind, getattr(view, name).SerializePartialToString())
        rest.ClearField(name)
    return _json(rest) | parts


@cache
def _part_fields(descriptor: Any) -> list[tuple[str, Any, bool]]:
    return [
        (field.name, GetMessageClass(field.message_type), field.is_repeated)
        for field in descriptor.fields
        if field.message_type and not field.message_type.GetOptions().map_entry
    ]


@lru_cache(_PARTS_REMEMBERED)
def _part(kind: Any, encoded: bytes) -> Any:
    return _json(kind.FromString(encoded))


def _json(message: Any) -> dict[str, Any]:
    return MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


def _line(**fields: object) -> bytes:
    return f"{_encode(fields)}\n".encode()
