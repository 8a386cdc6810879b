"""The random source that chance draws from."""

from array import array
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import shake_128
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Luck:
    """All the luck of one deal.

    Each draw names its occasion, such as the number of the hand, and depends on the key and the
    occasion alone. So hand 7 has the same cards in both games of a duplicate, however the first
    six were played, and no draw gives away another. Two draws need two occasions.
    """

    key: bytes

    def secret(self, size: int, occasion: str | int) -> bytes:
        return shake_128(self.key + f"/{occasion}".encode()).digest(size)

    def numbers(self, count: int, occasion: str | int) -> MutableSequence[int]:
        """Random numbers of 64 bits. Take one modulo n to pick among n things."""
        return array("Q", self.secret(8 * count, occasion))

    def shuffled(self, things: Sequence[T], occasion: str | int) -> list[T]:
        keys = iter(self.numbers(len(things), occasion))
        # `sorted` asks for each thing's key once and in order; `next` takes the thing as a default.
        return sorted(things, key=partial(next, keys))
