"""A way of writing a game down that is used outside Facedown."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from facedown.v1.record_pb2 import Record


class Notation(NamedTuple):
    """Each function raises ValueError, naming it, for whatever it cannot carry over."""

    read: Callable[[Any], Record]
    """Reads one of the games that `split` found. Raises Illegal if it breaks the rules."""
    write: Callable[[Record], str]
    split: Callable[[str], Mapping[str, Any]] = lambda text: {"": text}
    """A file's games by id, which is empty for a game that is alone. By default, its whole text."""
    written_suffix: str = ""
    """Of the files that `write` makes, if it is not the name that the notation was asked for by."""
