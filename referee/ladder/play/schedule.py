"""The schedule is derived: what the settings ask for, less what is stored."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from facedown.v1.record_pb2 import Kind
from referee.arena.deal import Deal
from referee.errors import Refused
from referee.ladder.store.ladder import Ladder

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


def round_robin(bots: Iterable[str], sides: int) -> list[tuple[str, ...]]:
    return list(combinations(sorted(bots), sides))


def pairing_ids(ladder: Ladder, kind: Kind, pairings: Sequence[tuple[str, ...]]) -> list[int]:
    """Each pairing's id, which is given out when it is first scheduled."""
    texts = [" ".join(bots) for bots in pairings]
    query = "SELECT bots, id FROM pairings WHERE kind = ?"
    ids = dict(ladder.db.execute(query, (kind,)))
    if new := [(kind, text) for text in texts if text not in ids]:
        with ladder.writing():
            ladder.db.executemany("INSERT OR IGNORE INTO pairings (kind, bots) VALUES (?, ?)", new)
        ids = dict(ladder.db.execute(query, (kind,)))
    return [ids[text] for text in texts]


def outstanding(
    ladder: Ladder, kind: Kind, pairings: Sequence[tuple[str, ...]], deals: int
) -> list[Pairing]:
    """Each of `pairings`, with whatever of its first `deals` deals is not stored."""
    schedule = []
    for id, bots in zip(pairing_ids(ladder, kind, pairings), pairings, strict=True):
        stored = "FROM deals WHERE pairing = ? AND number <= ?"
        count, highest = ladder.db.execute(
            f"SELECT count(*), max(number) {stored}", (id, deals)
        ).fetchone()
        pairing = Pairing(id, bots, deals, highest or 0)
        if count < pairing.highest:
            numbers = {
                number for (number,) in ladder.db.execute(f"SELECT number {stored}", (id, deals))
            }
            pairing.gaps = [number for number in range(highest, 0, -1) if number not in numbers]
        schedule.append(pairing)
    return schedule


def make_deal(key: bytes, kind: Kind, pairing: int, bots: tuple[str, ...], number: int) -> Deal:
    """A deal's key gives away neither the ladder's key nor any other deal's."""
    name = f"{kind}/{' '.join(bots)}/{number}".encode()
    return Deal(
        kind, pairing, number, bots, hashlib.blake2b(name, key=key, digest_size=32).digest()
    )
