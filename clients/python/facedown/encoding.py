"""Views as arrays, and actions as moves. Training and the entered bot both call this."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, starmap
from typing import Any, NamedTuple

import numpy as np
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field, FileDescriptorProto
from google.protobuf.message_factory import GetMessageClass
from numpy.typing import ArrayLike, DTypeLike, NDArray


class Reading(NamedTuple):
    """What an encoder makes of one view."""

    features: "bytes | array[float]"
    moves: dict[int, bytes]
    """The serialized move that each legal action stands for."""
    legend: bytes = b""
    """What the positions stand for, where that differs from view to view."""

    def step(self, action: int) -> bytes:
        try:
            return self.moves[action]
        except KeyError:
            raise ValueError(
                f"action {action} is not legal: the mask has {[*self.moves]}"
            ) from None


class Encoder(ABC):
    """One game's fixed list of features, and of actions. It sees nothing but the view."""

    features: int
    """How many there are."""
    actions: int
    move_type: Any
    dtype: DTypeLike = np.float32
    """Of the numbers that `read` gives."""

    @abstractmethod
    def read(self, view: bytes) -> Reading:
        """Takes a serialized view. One that has no legal moves has no actions."""

    def gap(self, move: Any, other: Any) -> float:
        """How unlike two moves are. A move that is no action is taken for the one most like it."""
        return float(move != other)

    def encode(self, views: Iterable[Any]) -> "Batch":
        return Batch(self, [self.read(view.SerializeToString()) for view in views])

    def array(self, features: "bytes | array[float]") -> NDArray[np.float32]:
        return np.frombuffer(features, self.dtype).astype(np.float32)


class Batch:
    """Many views, a row each."""

    def __init__(self, encoder: Encoder, readings: Sequence[Reading]) -> None:
        self._encoder = encoder
        self.readings = readings
        features = b"".join([reading.features for reading in readings])
        self.features = encoder.array(features).reshape(-1, encoder.features)
        self.mask = np.zeros((len(readings), encoder.actions), np.bool_)
        """True for the actions that are legal."""
        legal = [reading.moves for reading in readings]
        rows = np.arange(len(legal)).repeat([*map(len, legal)])
        self.mask[rows, np.fromiter(chain.from_iterable(legal), np.intp)] = True

    def moves(self, actions: ArrayLike) -> list[Any]:
        """The move for each view, given the number of its action."""
        return [*map(self._encoder.move_type.FromString, self.steps(actions))]

    def steps(self, actions: ArrayLike) -> list[bytes]:
        """The same, serialized."""
        chosen = zip(self.readings, np.asarray(actions).tolist(), strict=True)
        return [*starmap(Reading.step, chosen)]

    def actions(self, moves: Iterable[Any]) -> NDArray[np.int64]:
        """The number of the action for each view, given its move."""
        return np.fromiter(map(self._action, self.readings, moves), np.int64)

    def _action(self, reading: Reading, move: Any) -> int:
        parse, gap = self._encoder.move_type.FromString, self._encoder.gap
        return min(reading.moves, key=lambda action: gap(move, parse(reading.moves[action])))


def one_hot(index: int | None, size: int) -> bytes:
    return bytes([position == index for position in range(size)])


def shallow(message_type: Any) -> Any:
    """A type that reads the same bytes, and leaves the messages within them serialized.

    Looking such bytes up in a table takes a fraction of the time that reading their fields does.
    """
    file = FileDescriptorProto(name="shallow")
    message = file.message_type.add(name="Shallow")
    kinds = {Field.TYPE_MESSAGE: Field.TYPE_BYTES, Field.TYPE_ENUM: Field.TYPE_INT32}
    original = FileDescriptorProto.FromString(message_type.DESCRIPTOR.file.serialized_pb)
    (described,) = [each for each in original.message_type if each.name == message_type.__name__]
    for field in described.field:
        kind = kinds.get(field.type, field.type)
        message.field.add(name=field.name, number=field.number, label=field.label, type=kind)
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(file.SerializeToString())
    return GetMessageClass(pool.FindMessageTypeByName("Shallow"))
