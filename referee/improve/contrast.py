"""How two compared bots differ: in the game's figures, and at the moves where they parted."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from referee.games import Game
from referee.improve.evidence import Pair
from referee.ladder.tally import Sum, Tally, Topic, figure_value
from referee.replay import fold

_MOST_STEPS = 100_000
"""Deals are replayed for this, so only the first are."""
_SHOWN = 3
_SURE = 3.0
"""Standard errors. Many figures are looked at, so two would too often be luck."""


@dataclass(frozen=True)
class Gap:
    figure: str
    new: float
    old: float


@dataclass(frozen=True)
class Parting:
    """The new bot's first move that the old one, with the same cards, did not make."""

    game: str
    step: int


@dataclass(frozen=True)
class Contrast:
    figures: list[Gap] = field(default_factory=list)
    """The surest first."""
    partings: list[Parting] = field(default_factory=list)


def contrast(game: Game, deals: Iterable[Sequence[Pair]], new: str, old: str) -> Contrast:
    sample, steps = [], 0
    for pairs in deals:
        sample.append(pairs)
        if (steps := steps + sum(len(record.steps) for record in chain(*pairs))) > _MOST_STEPS:
            break
    partings = islice(_partings(chain(*sample), new), _SHOWN)
    return Contrast(_gaps(game, sample, new, old), [*partings])


def _partings(pairs: Iterable[Pair], new: str) -> Iterator[Parting]:
    """Only in duplicates that then came out differently."""
    for first, second in pairs:
        if first.independent or first.score == second.score:
            continue
        state = fold.start(first).state
        both = zip(fold.walk(first, state), second.steps, strict=False)
        for number, (step, other) in enumerate(both, start=1):
            if step != other:
                for record in (first, second):
                    if state.mover >= 0 and record.seats[state.mover] == new:
                        yield Parting(record.id, number)
                break


def _gaps(game: Game, deals: Sequence[Sequence[Pair]], new: str, old: str) -> list[Gap]:
    shares: dict[str, list[tuple[Sum, Sum]]] = defaultdict(list)
    for pairs in deals:
        tally = Tally()
        for record in chain(*pairs):
            state = fold.start(record).state
            for _ in fold.walk(record, state):
                pass
            tally.add_game(game, record, tuple(record.seats), state)
        sums = tally.sums()
        for name in {name for topic, _, name in sums if topic is Topic.FIGURES}:
            ours, theirs = (sums.get((Topic.FIGURES, bot, name), Sum()) for bot in (new, old))
            shares[name].append((ours, theirs))
    found = [_gap(name, each) for name, each in sorted(shares.items())]
    found.sort(key=lambda each: -each[0])
    return [gap for sureness, gap in found[:_SHOWN] if sureness >= _SURE]


def _gap(name: str, shares: Sequence[tuple[Sum, Sum]]) -> tuple[float, Gap]:
    """With its size in standard errors. A deal is one observation."""
    means, values, residuals = [], [], []
    for of_one_bot in zip(*shares, strict=True):
        amounts, chances = map(sum, zip(*of_one_bot, strict=True))
        if not chances:
            return 0, Gap(name, 0, 0)
        means.append(mean := amounts / chances)
        values.append(figure_value(name, Sum(amounts, chances)))
        residuals.append([(amount - mean * chance) / chances for amount, chance in of_one_bot])
    return abs(means[0] - means[1]) / max(math.dist(*residuals), 1e-9), Gap(name, *values)
