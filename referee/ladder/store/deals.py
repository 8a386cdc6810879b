"""Stored deals: their records, their results, and the tallies of those."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from google.protobuf.message import DecodeError

from facedown.v1.record_pb2 import DealRecords, Record
from ratings import DealResult, Finish, ScoreSums
from referee.ladder.results import has_forfeit, without_scores
from referee.ladder.store.database import Database

_FIRST_PIECE, _LARGEST_PIECE = 64, 4096


class Damaged(Exception):
    """A deal's records cannot be read."""


class PlayedDeal(NamedTuple):
    pairing: int
    number: int
    result: DealResult
    independent: bool
    records: bytes


class Tallied(NamedTuple):
    """The deals of a pairing that came out alike, whatever their scores."""

    id: int
    pairing: int
    result: DealResult
    independent: bool
    deals: int


class StoredDeal(NamedTuple):
    id: int
    pairing: int
    number: int
    tallied: int


def pack(records: DealRecords) -> bytes:
    """Setting up zlib's default tables would take longer than compressing a deal does."""
    packer = zlib.compressobj(level=2, wbits=13, memLevel=5)
    return packer.compress(records.SerializeToString()) + packer.flush()


def unpack(blob: bytes | None) -> list[Record]:
    try:
        records = DealRecords.FromString(zlib.decompress(blob or b"")).records[:]
    except (zlib.error, DecodeError, TypeError):
        raise Damaged from None
    if not records:
        raise Damaged
    return records


def add_deals(db: Database, played: Sequence[PlayedDeal]) -> None:
    by_id = dict(enumerate(played, start=last_deal(db) + 1))
    add_results(db, by_id)
    db.run_for_each(
        "INSERT INTO records VALUES (?, ?)", ((id, d.records) for id, d in by_id.items())
    )


def add_results(db: Database, played: Mapping[int, PlayedDeal]) -> None:
    """All but the records of some deals, which are given by id."""
    keys = [
        (each.pairing, without_scores(each.result), each.independent) for each in played.values()
    ]
    tallied = {key: _tally(db, *key, deals) for key, deals in Counter(keys).items()}
    db.run_for_each(
        "INSERT INTO deals VALUES (?, ?, ?, ?, ?)",
        (
            (id, deal.pairing, deal.number, tallied[key], _scores_text(deal.result))
            for (id, deal), key in zip(played.items(), keys, strict=True)
        ),
    )
    by_pairing = defaultdict(list)
    for deal in played.values():
        by_pairing[deal.pairing].append(deal.result)
    for pairing, results in by_pairing.items():
        stored = db.value("SELECT sums FROM score_sums WHERE pairing = ?", pairing)
        sums = ScoreSums(**json.loads(stored)) if stored else ScoreSums.empty(len(results[0][0]))
        for result in results:
            sums.add(result)
        db.run("INSERT OR REPLACE INTO score_sums VALUES (?, ?)", pairing, _text(vars(sums)))


def last_deal(db: Database) -> int:
    """Deals are only ever added, so those up to this id stay as they are now."""
    return int(db.value("SELECT ifnull(max(id), 0) FROM deals"))


def deal_id(db: Database, pairing: int, number: int) -> int | None:
    id: int | None = db.value(
        "SELECT id FROM deals WHERE pairing = ? AND number = ?", pairing, number
    )
    return id


def records(db: Database, deal: int) -> list[Record]:
    """Raises Damaged."""
    return unpack(db.value("SELECT games FROM records WHERE deal = ?", deal))


def records_in_order(db: Database, pairing: int, first: int) -> Iterator[list[Record] | None]:
    """Of each deal from this number, up to the first that is not stored. None if it is damaged."""
    while rows := db.run(
        """SELECT number, games FROM deals LEFT JOIN records ON deal = id
        WHERE pairing = ? AND number >= ? ORDER BY number LIMIT ?""",
        *(pairing, first, _FIRST_PIECE),
    ):
        for number, blob in rows:
            if number != first:
                return
            first += 1
            try:
                yield unpack(blob)
            except Damaged:
                yield None


def tallied(db: Database, pairings: Collection[int], only_forfeits: bool = False) -> list[Tallied]:
    rows = db.run(
        """SELECT id, pairing, result, independent, deals FROM results
        WHERE pairing IN (SELECT value FROM json_each(?)) AND has_forfeit >= ?""",
        _text([*pairings]),
        only_forfeits,
    )
    return [Tallied(id, pairing, _result(text), *rest) for id, pairing, text, *rest in rows]


def score_sums(db: Database) -> dict[int, ScoreSums]:
    """By pairing."""
    rows = db.run("SELECT pairing, sums FROM score_sums")
    return {pairing: ScoreSums(**json.loads(text)) for pairing, text in rows}


def results_in_order(db: Database, pairing: int, first: int, last: int) -> Iterator[DealResult]:
    """The results of these numbers, up to the first that is not stored."""
    while rows := db.run(
        """SELECT number, results.result, scores
        FROM deals JOIN results ON results.id = deals.result
        WHERE deals.pairing = ? AND number BETWEEN ? AND ? ORDER BY number LIMIT ?""",
        *(pairing, first, last, _LARGEST_PIECE),
    ):
        for number, text, scores in rows:
            if number != first:
                return
            first += 1
            yield tuple(
                tuple(finish._replace(score=score) for finish, score in zip(*game, strict=True))
                for game in zip(_result(text), json.loads(scores), strict=True)
            )


def stored_deals(
    db: Database, among: Collection[int] | None, last: int, order: Literal["id", "newest"]
) -> Iterator[StoredDeal]:
    """The deals up to id `last` that are tallied `among` these. Nothing is held between pieces."""
    onward = {
        "id": "(pairing, number) > (?3, ?4) AND +id <= ?2 ORDER BY pairing, number",
        "newest": "id <= ?2 ORDER BY id DESC",
    }[order]
    sql = f"""SELECT id, pairing, number, result FROM deals
        WHERE (?1 IS NULL OR result IN (SELECT value FROM json_each(?1))) AND {onward} LIMIT ?5"""
    wanted, size, place = None if among is None else _text([*among]), _FIRST_PIECE, (0, 0)
    while piece := [*map(StoredDeal._make, db.run(sql, wanted, last, *place, size))]:
        yield from piece
        if len(piece) < size:
            return
        size, place = min(4 * size, _LARGEST_PIECE), (piece[-1].pairing, piece[-1].number)
        last = piece[-1].id - 1 if order == "newest" else last


def _tally(db: Database, pairing: int, result: DealResult, independent: bool, deals: int) -> int:
    id: int = db.value(
        """INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET deals = deals + excluded.deals RETURNING id""",
        *(pairing, _text(result), independent, any(map(has_forfeit, result)), deals),
    )
    return id


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=4096)
def _scores_text(deal: DealResult) -> str:
    return _text([[finish.score for finish in game] for game in deal])


@lru_cache(maxsize=4096)
def _result(text: str) -> DealResult:
    return tuple(tuple(map(Finish._make, game)) for game in json.loads(text))
