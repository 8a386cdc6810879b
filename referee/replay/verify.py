"""Replaying games through the rules, to check what was stored of them."""

import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from google.protobuf.message import DecodeError

from facedown.v1.record_pb2 import KIND_LADDER, Record
from referee.arena.table import forfeit_places
from referee.errors import Refused
from referee.games import NOBODY, Illegal, State
from referee.ladder import results
from referee.ladder.records import unpack
from referee.ladder.store.ladder import Ladder
from referee.ladder.tally import Tally, Topic, stored_sums
from referee.replay import fold
from referee.replay.files import read_games

_MOST_PROBLEMS = 20


@dataclass
class Verification:
    games: int = 0
    problems: list[str] = field(default_factory=list)
    """The first few."""
    score: list[int] | None = None
    """Of a file that holds one game."""

    def add_problem(self, problem: object) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(str(problem))


def check_record(record: Record) -> State:
    """The state that the steps lead to. Raises Illegal unless that is what the record says."""
    state = fold.start(record).state
    decisions = sum(state.mover >= 0 for _ in fold.walk(record, state))
    score, places = state.outcome()
    if record.HasField("forfeit"):
        if record.forfeit.seat != state.mover:
            raise Illegal(f"game {record.id} is forfeited by a seat that was not to move")
        places = forfeit_places(state.mover, state.sides)
    elif state.mover != NOBODY:
        if record.kind:
            raise Illegal(f"game {record.id} stops before its end")
        places = ()  # People may write down part of a game.
    claims = (
        ("score", record.score[:], list(score)),
        ("places", record.places[:], list(places)),
        ("count of decisions", record.decisions, decisions),
        ("count of seats", len(record.seats), state.seats),
    )
    for name, claimed, true in claims:
        if claimed != true:
            raise Illegal(
                f"game {record.id} gives its {name} as {claimed}, and the steps give {true}"
            )
    return state


def verify_file(path: Path) -> Verification:
    found = Verification()
    try:
        for record in read_games(path):
            found.games += 1
            found.score = record.score[:] if found.games == 1 else None
            try:
                check_record(record)
            except Illegal as error:
                found.add_problem(error)
    except Illegal as error:
        found.add_problem(error)
    if not (found.games or found.problems):
        raise Refused(f"{path} holds no game.")
    return found


def verify_ladder(ladder: Ladder) -> Verification:
    """Check every record, and that the tallies are what the records add up to."""
    found, tally, deals = Verification(), Tally(ladder.settings.game), Counter[int]()
    with ladder.reading():
        for pairing, number, kind, text, result, places, blob in ladder.db.execute(
            """SELECT deals.pairing, number, kind, bots, result, places, duplicate FROM deals
            JOIN pairings ON pairings.id = deals.pairing
            LEFT JOIN results ON results.id = result LEFT JOIN records ON deal = deals.id"""
        ):
            deals[result] += 1
            bots = tuple(text.split())
            try:
                records = unpack(blob or b"")
                found.games += len(records)
                for record in records:
                    state = check_record(record)
                    if kind == KIND_LADDER:
                        tally.add_game(record, tuple(record.seats), state)
                if results.places(bots, records) != places:
                    raise Illegal(
                        f"deal {pairing}-{number} is tallied with another result than its games "
                        "have"
                    )
            except Illegal as error:
                found.add_problem(error)
            except (zlib.error, DecodeError, ValueError):
                found.add_problem(f"the record of deal {pairing}-{number} is damaged")
            else:
                if kind == KIND_LADDER:
                    tally.add_deal(bots, places)

        stored = {
            (topic, bot, name): total
            for topic in set(Topic) - {Topic.THINKING}
            for bot, totals in stored_sums(ladder, topic).items()
            for name, total in totals.items()
        }
        counts = dict(ladder.db.execute("SELECT id, deals FROM results"))
    if not found.problems and (stored != tally.sums() or counts != deals):
        found.add_problem(
            "the tallies that the standings come from are not what the records add up to"
        )
    return found
