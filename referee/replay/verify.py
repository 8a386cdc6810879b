"""Replaying games through the rules, to check what was stored of them."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from facedown.v1.record_pb2 import KIND_LADDER, Record
from ratings import ScoreSums
from referee.arena.rulings import ruled
from referee.errors import Refused
from referee.games import NOBODY, Illegal, State
from referee.ladder.records import damage_text
from referee.ladder.results import deal_result
from referee.ladder.store import deals
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import all_pairings
from referee.ladder.store.tallies import stored_sums
from referee.ladder.tally import Tally, Topic
from referee.replay import fold
from referee.replay.files import written_games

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
    movers = [state.mover for _ in fold.walk(record, state)] + [state.mover]
    decisions = sum(mover >= 0 for mover in movers[:-1])
    for forfeit in record.forfeits:
        step = forfeit.step if forfeit.HasField("step") else len(record.steps)
        if movers[step : step + 1] != [forfeit.seat]:
            raise Illegal(f"game {record.id} is forfeited by a seat that was not to move")
    score, places, played_places = ruled(state, record.forfeits)
    if state.mover != NOBODY and (played_places or not record.forfeits):
        if record.kind:
            raise Illegal(f"game {record.id} stops before its end")
        places = ()  # People may write down part of a game.
    claims = (
        ("score", record.score[:], list(score)),
        ("places", record.places[:], list(places)),
        ("places in play", record.played_places[:], list(played_places)),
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
    for written in written_games(path):
        found.games, found.score = found.games + 1, None
        try:
            record = written.read()
            found.score = record.score[:] if found.games == 1 else None
            check_record(record)
        except Illegal as error:
            found.add_problem(error)
    if not found.games:
        raise Refused(f"{path} holds no game.")
    return found


def verify_ladder(ladder: Ladder) -> Verification:
    """Check every record, and that the tallies are what the records add up to."""
    db, game = ladder.db, ladder.settings.game
    with ladder.reading():
        last, pairings = deals.last_deal(db), all_pairings(db)
        tallied = {each.id: each for each in deals.tallied(db, pairings)}
        stored_scores = deals.score_sums(db)
        stored = {
            (topic, bot, name): total
            for topic in set(Topic) - {Topic.THINKING}
            for bot, totals in stored_sums(db, topic).items()
            for name, total in totals.items()
        }

    found, tally, counts = Verification(), Tally(), Counter[int]()
    scores: dict[int, ScoreSums] = {}
    for deal in deals.stored_deals(db, None, last, "id"):
        kind, bots = pairings[deal.pairing]
        try:
            records = deals.records(db, deal.id)
            found.games += len(records)
            states = [*map(check_record, records)]
            result = deal_result(bots, records)
            alike = tallied.get(deal.tallied)
            if not (
                alike
                and alike.independent == records[0].independent
                and [*deals.results_in_order(db, deal.pairing, deal.number, deal.number)]
                == [result]
            ):
                raise Illegal(
                    f"deal {deal.pairing}-{deal.number} is tallied with another result than its "
                    "games have"
                )
        except Illegal as error:
            found.add_problem(error)
        except (deals.Damaged, ValueError):
            found.add_problem(damage_text(deal.pairing, deal.number))
        else:
            counts[deal.tallied] += 1
            scores.setdefault(deal.pairing, ScoreSums.empty(len(bots))).add(result)
            if kind == KIND_LADDER:
                tally.add_deal(bots, result)
                for record, state in zip(records, states, strict=True):
                    tally.add_game(game, record, tuple(record.seats), state)

    stored_counts = {each.id: each.deals for each in tallied.values()}
    if not found.problems and (stored, stored_counts, stored_scores) != (
        tally.sums(),
        counts,
        scores,
    ):
        found.add_problem(
            "the tallies that the standings come from are not what the records add up to"
        )
    return found
