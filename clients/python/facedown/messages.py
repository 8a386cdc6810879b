"""The game's views and moves, as the referee's welcome describes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field, FileDescriptorProto
from google.protobuf.message_factory import GetMessageClass

from facedown.v1.referee_pb2 import Turns, Welcome

# Views that are parsed together share their memory, so a bot that keeps one keeps this many.
_AT_A_TIME = 32


class Messages:
    """Generated code for the game, if the bot has imported it, is the same classes."""

    def __init__(self, welcome: Welcome) -> None:
        pool = descriptor_pool.Default()
        for descriptor in welcome.descriptors:
            # The bot's own generated code may come from an older file; it then has the last word.
            with suppress(TypeError):
                pool.AddSerializedFile(descriptor)
        self._move_type = GetMessageClass(pool.FindMessageTypeByName(welcome.move_type))
        # Finding a method on a message is slow, and proto3 has no required fields to look for.
        self._serialize: Callable[[Any], bytes] = self._move_type.SerializePartialToString

        # On the wire, Turns' list of encoded views is also a list of views.
        view = pool.FindMessageTypeByName(welcome.view_type)
        name = f"{view.full_name}List".replace(".", "_")
        file = FileDescriptorProto(name=name, dependency=[view.file.name])
        file.message_type.add(name=name).field.add(
            name="views",
            number=Turns.VIEWS_FIELD_NUMBER,
            label=Field.LABEL_REPEATED,
            type_name=f".{view.full_name}",
        )
        pool.AddSerializedFile(file.SerializeToString())
        self._view_list: Any = GetMessageClass(pool.FindMessageTypeByName(name))

    def read_views(self, encoded: Sequence[bytes]) -> Iterator[Any]:
        """Parsing several in one call takes a third less time."""
        starts = range(0, len(encoded), _AT_A_TIME)
        groups = (Turns(views=encoded[start : start + _AT_A_TIME]) for start in starts)
        parse = self._view_list.FromString
        return chain.from_iterable(parse(group.SerializeToString()).views[:] for group in groups)

    def write_move(self, move: Any) -> bytes:
        if type(move) is not self._move_type:
            raise TypeError(
                f"a bot must return one of view.legal_moves or a move in a range, not {move!r}"
            )
        return self._serialize(move)
