"""What the envelope needs to know of a game: how to announce it, and how to read its moves."""

from google.protobuf.descriptor import FileDescriptor
from google.protobuf.message import DecodeError

from facedown.v1.referee_pb2 import PlayResponse, Welcome
from referee.games import Game

_LARGEST_MOVE = 4096
_MOST_REMEMBERED = 4096


class MoveCodec(dict[bytes, bytes]):
    """Maps any encoding of a move to its canonical one, or raises DecodeError."""

    def __init__(self, game: Game) -> None:
        self._move_type = game.messages.Move
        welcome = Welcome(
            game=game.name,
            view_type=game.messages.View.DESCRIPTOR.full_name,
            move_type=self._move_type.DESCRIPTOR.full_name,
            descriptors=dict.fromkeys(_descriptors(game.messages.DESCRIPTOR)),
        )
        self.welcome = PlayResponse(welcome=welcome).SerializeToString()

    def __missing__(self, encoded: bytes) -> bytes:
        if len(encoded) > _LARGEST_MOVE:
            raise DecodeError("it is over 4 KiB")
        move = self._move_type.FromString(encoded)
        move.DiscardUnknownFields()
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        canonical: bytes = move.SerializeToString(deterministic=True)
        self[encoded] = canonical
        return canonical


def _descriptors(file: FileDescriptor) -> list[bytes]:
    imported = [each for dependency in file.dependencies for each in _descriptors(dependency)]
    return [*imported, file.serialized_pb]
