"""Views as a page carries them. viewer/unpacking.js reads them back.

A duplicate has thousands of views, each much like the last. Turning them into JSON would take
most of a second, so they stay serialized, and compression removes what they share.
"""

import re
import zlib
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.descriptor_pb2 import FieldDescriptorProto
from google.protobuf.message import Message


def packed(messages: Iterable[Message]) -> str:
    """Each message after its length in four bytes, deflated, in base64."""
    encoded = (message.SerializeToString(deterministic=True) for message in messages)
    joined = b"".join([len(each).to_bytes(4) + each for each in encoded])
    return b64encode(zlib.compress(joined)).decode()


def schema(root: Descriptor) -> list[dict[int, Any]]:
    """The fields by number of `root`, and then of each message within it."""
    found = [root]
    for message in found:
        for field in message.fields:
            if field.message_type and field.message_type not in found:
                found.append(field.message_type)
    return [{field.number: _field(field, found) for field in each.fields} for each in found]


def _field(field: FieldDescriptor, messages: list[Descriptor]) -> dict[str, Any]:
    inner, enum = field.message_type, field.enum_type
    return {
        "name": field.name,
        "type": _names(FieldDescriptorProto.Type.DESCRIPTOR)[field.type],
        "repeated": field.is_repeated,
        "optional": field.has_presence,
        "map": inner and inner.GetOptions().map_entry,
        "message": inner and messages.index(inner),
        "names": enum and _names(enum),
    }


def _names(enum: EnumDescriptor) -> dict[int, str]:
    """SUIT_CLUBS is "clubs", and SUIT_UNSPECIFIED is empty."""
    prefix = re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", enum.name).lower() + "_"
    return {
        value.number: value.name.lower().removeprefix(prefix).removesuffix("unspecified")
        for value in enum.values
    }
