"""A way of writing a game down that is used outside Facedown."""

from collections.abc import Callable
from typing import NamedTuple

from facedown.v1.record_pb2 import Record


class Notation(NamedTuple):
    """Both functions raise ValueError, naming it, for whatever they cannot carry over."""

    read: Callable[[str], Record]
    write: Callable[[Record], str]
