"""A ladder's standings, worked out from its tallies alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import ratings
from facedown.v1.record_pb2 import KIND_LADDER
from ratings import Bound, Deals, Meeting
from referee.ladder import results, roster, tally, withdrawal
from referee.ladder.roster import Source, Status
from referee.ladder.store.ladder import Ladder
from referee.ladder.tally import Sum, Topic


@dataclass(frozen=True)
class Score:
    """One bot's points against another, a draw counting half."""

    points: float
    games: int


@dataclass
class Standing:
    name: str
    version: int
    status: Status
    games: int
    wins: int
    forfeits: int
    faults: dict[str, int]
    withdrawn: str | None
    seconds_per_move: float | None
    figures: dict[str, float]
    against: dict[str, Score]
    """By the rival's label."""
    elo: float | None = None
    low: float | None = None
    high: float | None = None
    bound: Bound | None = None
    group: int | None = None
    """Bots are ranked only against those of their group, whom they met if only through others."""
    best_rank: int | None = None
    worst_rank: int | None = None

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"


@dataclass(frozen=True)
class Standings:
    game: str
    games: int
    reference: str | None
    """The bot that is 1500, if it has played."""
    bots: list[Standing]
    """Best first."""


def standings(
    ladder: Ladder, *, every_version: bool = False, absent: Mapping[str, str] = {}
) -> Standings:
    """Every version's games count, but only scheduled ones are listed unless `every_version`."""
    with ladder.reading():
        entered = [bot for bot in roster.bots(ladder) if bot.status is not Status.UNENTERED]
        sums = {topic: tally.stored_sums(ladder, topic) for topic in Topic}
        withdrawn = withdrawal.withdrawn(ladder)
        rows = ladder.db.execute(
            "SELECT bots, places, deals FROM results JOIN pairings ON pairings.id = pairing WHERE "
            "kind = ?",
            (KIND_LADDER,),
        ).fetchall()

    labels = [bot.label for bot in entered]
    deals = _rated_deals(
        rows, {label: index for index, label in enumerate(labels) if label not in withdrawn}
    )
    listed = [
        index for index, bot in enumerate(entered) if every_version or bot.status is Status.ACTIVE
    ]
    against = _head_to_head(deals)
    references = [
        index
        for index, bot in enumerate(entered)
        if (bot.name, bot.source) == (ladder.settings.game.reference_bot, Source.BUNDLED)
        and against[index]
    ]
    anchor = references[-1] if references else None
    fitted = ratings.fit(deals, anchor, ranked=listed) if deals else {}

    table = []
    for index in listed:
        label = labels[index]
        wins = sums[Topic.WINS][label].get("", Sum())
        faults = {fault: total.amount for fault, total in sums[Topic.FORFEITS][label].items()}
        thinking = sums[Topic.THINKING][label].get("")
        table.append(
            Standing(
                entered[index].name,
                entered[index].version,
                entered[index].status,
                games=wins.chances,
                wins=wins.amount,
                forfeits=sum(faults.values()),
                faults=faults,
                withdrawn=withdrawn.get(label) or absent.get(label),
                seconds_per_move=thinking.amount / thinking.chances / 1e6 if thinking else None,
                figures={
                    name: total.amount / total.chances * (100 if name.endswith("%") else 1)
                    for name, total in sums[Topic.FIGURES][label].items()
                },
                against={labels[rival]: score for rival, score in sorted(against[index].items())},
                **(vars(fitted[index]) if index in fitted else {}),
            )
        )
    table.sort(
        key=lambda bot: (bot.elo is None, bot.group, -(bot.elo or 0), bot.withdrawn is not None)
    )
    games = sum(count * len(places.split()) for _, places, count in rows)
    return Standings(
        ladder.settings.title, games, None if anchor is None else labels[anchor], table
    )


def _rated_deals(rows: list[tuple[str, str, int]], index_of: Mapping[str, int]) -> list[Deals]:
    """The results with bots by index, leaving out any bot that has none."""
    deals = []
    for bots, places, count in rows:
        index = [index_of.get(bot, -1) for bot in bots.split()]
        met = tuple(
            Meeting(index[first], index[second], score, games)
            for first, second, score, games in results.meetings(places)
            if index[first] >= 0 and index[second] >= 0
        )
        if met:
            deals.append(Deals(met, count))
    return deals


def _head_to_head(deals: list[Deals]) -> dict[int, dict[int, Score]]:
    points: dict[tuple[int, int], float] = defaultdict(float)
    games: Counter[tuple[int, int]] = Counter()
    for met, times in deals:
        for first, second, score, compared in met:
            points[first, second] += score * times
            games[first, second] += compared * times
    against: dict[int, dict[int, Score]] = defaultdict(dict)
    for (first, second), count in games.items():
        against[first][second] = Score(points[first, second], count)
        against[second][first] = Score(count - points[first, second], count)
    return against
