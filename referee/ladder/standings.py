"""A ladder's standings, worked out from its tallies alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from facedown.v1.record_pb2 import KIND_LADDER
from ratings import Alike, Bound, Deals, Rating, ScoreSums, elo, places, scores
from referee.games import Scoring
from referee.labels import label
from referee.ladder import dealing, roster, withdrawal
from referee.ladder.bot import Source, Status
from referee.ladder.settings import Dealing, Settings
from referee.ladder.store import deals
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids
from referee.ladder.store.tallies import stored_sums
from referee.ladder.tally import Sum, Topic, figure_value


@dataclass(frozen=True)
class HeadToHead:
    """One bot's points against another, a draw counting half."""

    points: float
    games: int
    score: float | None = None
    """In a game ranked by score, its mean in their games."""


@dataclass
class Standing:
    name: str
    version: int
    status: Status
    parameters: str
    games: int
    wins: int
    forfeits: int
    faults: dict[str, int]
    withdrawn: str | None
    seconds_per_move: float | None
    figures: dict[str, float]
    against: dict[str, HeadToHead]
    """By the rival's label."""
    elo: float | None = None
    score: float | None = None
    """In a game ranked by score, its mean against the field. It then has no Elo."""
    low: float | None = None
    high: float | None = None
    bound: Bound | None = None
    group: int | None = None
    """Bots are ranked only against those of their group, whom they met if only through others."""
    best_rank: int | None = None
    worst_rank: int | None = None

    @property
    def label(self) -> str:
        return label(self.name, self.version)

    @property
    def rating(self) -> float | None:
        return self.score if self.elo is None else self.elo


@dataclass(frozen=True)
class Standings:
    game: str
    games: int
    ranked_by: Literal["places", "score"]
    unit: str
    """Of the ratings."""
    deals: Dealing
    """How new games are dealt, other than those of bundled bots alone."""
    reference: str | None
    """The bot that is 1500, if it has played."""
    bots: list[Standing]
    """Best first."""


def standings(
    ladder: Ladder, *, every_version: bool = False, absent: Mapping[str, str] = {}
) -> Standings:
    """Every version's games count, but only scheduled ones are listed unless `every_version`."""
    settings, db, scoring = ladder.settings, ladder.db, ladder.settings.game.scoring
    with ladder.reading():
        entered = dealing.entered(roster.bots(ladder))
        sums = {topic: stored_sums(db, topic) for topic in Topic}
        withdrawn = withdrawal.withdrawn(ladder)
        ids = known_ids(db, KIND_LADDER)
        tallied = deals.tallied(db, ids.values())
        score_sums = deals.score_sums(db) if scoring else {}

    labels = [bot.label for bot in entered]
    index = {label: at for at, label in enumerate(labels) if label not in withdrawn}
    pairings = {id: tuple(index.get(bot, -1) for bot in bots) for bots, id in ids.items()}
    active = [at for at, bot in enumerate(entered) if bot.status is Status.ACTIVE]
    listed = range(len(entered)) if every_version else active
    met = places.compared(
        Alike(pairings[each.pairing], each.result, each.deals) for each in tallied
    )
    against, anchor = _head_to_head(met), None
    if scoring:
        scored = {pairings[id]: each for id, each in score_sums.items() if id in pairings}
        field = {at for at in active if against[at]}
        rated = _by_score(scored, field, settings, scoring, against)
    else:
        for at, bot in enumerate(entered):
            if (bot.name, bot.source) == (settings.game.reference_bot, Source.BUNDLED):
                anchor = at if against[at] else anchor
        rated = elo.fit(met, anchor, ranked=listed) if met else {}

    table = []
    for at in listed:
        bot = entered[at]
        own = {topic: by_bot[bot.label] for topic, by_bot in sums.items()}
        wins, thinking = own[Topic.WINS].get("", Sum()), own[Topic.THINKING].get("")
        faults = {fault: total.amount for fault, total in own[Topic.FORFEITS].items()}
        standing = Standing(
            bot.name,
            bot.version,
            bot.status,
            bot.parameters,
            games=wins.chances,
            wins=wins.amount,
            forfeits=sum(faults.values()),
            faults=faults,
            withdrawn=withdrawn.get(bot.label) or absent.get(bot.label),
            seconds_per_move=thinking.amount / thinking.chances / 1e6 if thinking else None,
            figures={name: figure_value(name, total) for name, total in own[Topic.FIGURES].items()},
            against={labels[rival]: each for rival, each in sorted(against[at].items())},
        )
        if at in rated:
            rating = dict(vars(rated[at]))
            rating["score" if scoring else "elo"] = rating.pop("value")
            standing = replace(standing, **rating)
        table.append(standing)
    table.sort(
        key=lambda bot: (bot.rating is None, bot.group, -(bot.rating or 0), bool(bot.withdrawn))
    )
    return Standings(
        settings.title,
        sum(each.deals * len(each.result) for each in tallied),
        "score" if scoring else "places",
        ladder.settings.game.unit,
        "duplicate" if dealing.plays_duplicates(settings, entered) else "independent",
        None if anchor is None else labels[anchor],
        table,
    )


def _by_score(
    pairings: Mapping[tuple[int, ...], ScoreSums],
    field: set[int],
    settings: Settings,
    scoring: Scoring,
    against: dict[int, dict[int, HeadToHead]],
) -> dict[int, Rating]:
    """Rate the bots in the game's unit, and add their means to `against`.

    Tables that were filled with the reference bot count only until fuller ones have been played.
    """
    whole = [scores.Scored(bots, sums) for bots, sums in pairings.items() if min(bots) >= 0]
    sizes = [len(set(each.bots)) for each in whole if set(each.bots) <= field]
    fullest = max(sizes, default=0)
    counted = [each for each in whole if len(set(each.bots)) >= fullest]
    means = scores.mean_scores(counted, field, scoring.swing(settings.settled_rules))

    def in_unit(points: float) -> float:
        return round(points * scoring.point(settings.settled_rules), 6)

    for bot, rivals in means.against.items():
        for rival, mean in rivals.items():
            by_places = against[bot].get(rival, HeadToHead(0, 0))
            against[bot][rival] = replace(by_places, score=in_unit(mean))
    return {
        bot: replace(
            each, value=in_unit(each.value), low=in_unit(each.low), high=in_unit(each.high)
        )
        for bot, each in means.ratings.items()
    }


def _head_to_head(met: Sequence[Deals]) -> dict[int, dict[int, HeadToHead]]:
    points: dict[tuple[int, int], float] = defaultdict(float)
    games: Counter[tuple[int, int]] = Counter()
    for meetings, times in met:
        for first, second, score, compared, _ in meetings:
            points[first, second] += score * times
            games[first, second] += compared * times
    against: dict[int, dict[int, HeadToHead]] = defaultdict(dict)
    for (first, second), count in games.items():
        against[first][second] = HeadToHead(points[first, second], count)
        against[second][first] = HeadToHead(count - points[first, second], count)
    return against
