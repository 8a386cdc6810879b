"""Turns that wait to be asked."""

from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

from facedown.v1 import referee_pb2

T = TypeVar("T")


class Turns(Generic[T]):
    """Parallel lists of tables, and of their movers' views and seeds.

    Views and seeds are packed in a message. As thousands of objects, each would have left the
    processor's cache by the time that it was sent.
    """

    __slots__ = ("packed", "seeds", "tables", "views")

    def __init__(
        self, tables: Iterable[T] = (), views: Iterable[bytes] = (), seeds: Iterable[int] = ()
    ) -> None:
        self.packed = packed = referee_pb2.Turns(views=views, seeds=seeds)
        self.tables, self.views, self.seeds = [*tables], packed.views, packed.seeds

    def __len__(self) -> int:
        return len(self.tables)

    def pick(self, indices: list[int]) -> Self:
        columns = self.tables, self.views, self.seeds
        return type(self)(*[map(column.__getitem__, indices) for column in columns])  # type: ignore[arg-type]

    def where(self, is_kept: Callable[[T], bool]) -> Self:
        return self.pick([index for index, table in enumerate(self.tables) if is_kept(table)])
