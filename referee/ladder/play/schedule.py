"""The schedule is derived: what the settings ask for, less what is stored."""

import hashlib
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from facedown.v1.record_pb2 import Kind
from referee.arena.deal import Deal
from referee.errors import Refused
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import pairing_ids, stored_numbers

MOST_PAIRINGS = 100_000


@dataclass(eq=False)
class Pairing:
    """Some bots, and the deals that are still to be handed out for them."""

    id: int
    bots: tuple[str, ...]
    deals: int
    highest: int = 0
    gaps: list[int] = field(default_factory=list)
    """The numbers below the highest that are neither stored nor being played, highest first."""

    @property
    def progress(self) -> int:
        return min(self.highest, self.deals) - len(self.gaps)

    @property
    def unsent(self) -> int:
        return self.deals - self.progress

    def next_number(self) -> int:
        if self.gaps:
            return self.gaps.pop()
        self.highest += 1
        return self.highest

    def give_back(self, number: int) -> None:
        self.gaps = sorted([*self.gaps, number], reverse=True)


def check_size(bots: int, sides: int) -> None:
    if (pairings := math.comb(bots, sides)) > MOST_PAIRINGS:
        raise Refused(
            f"{bots} bots, {sides} to a game, make {pairings:,} pairings, and the limit is "
            f"{MOST_PAIRINGS:,}. Use fewer bots or fewer seats."
        )


def round_robin(bots: Collection[str], sides: int, filler: str = "") -> list[tuple[str, ...]]:
    """If there are too few bots for one game, the `filler` among them takes the other sides."""
    if 1 < len(bots) < sides and filler in bots:
        bots = [*bots, *[filler] * (sides - len(bots))]
    return list(combinations(sorted(bots), sides))


def outstanding(
    ladder: Ladder, kind: Kind, pairings: Sequence[tuple[str, ...]], deals: int, series: str = ""
) -> list[Pairing]:
    """Each of `pairings`, with whatever of its first `deals` deals is not stored."""
    schedule = []
    for id, bots in zip(pairing_ids(ladder.db, kind, pairings, series), pairings, strict=True):
        highest, gaps = stored_numbers(ladder.db, id, deals)
        schedule.append(Pairing(id, bots, deals, highest, gaps[::-1]))
    return schedule


def make_deal(
    key: bytes,
    kind: Kind,
    pairing: int,
    bots: tuple[str, ...],
    number: int,
    cards: Sequence[str] = (),
) -> Deal:
    """A deal's key gives away neither the ladder's key nor any other deal's.

    It follows from the bots' names, unless other words are given for the `cards`.
    """
    name = f"{kind}/{' '.join(cards or bots)}/{number}".encode()
    return Deal(
        kind, pairing, number, bots, hashlib.blake2b(name, key=key, digest_size=32).digest()
    )
