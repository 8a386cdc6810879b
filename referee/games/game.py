"""What the referee is told about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import facedown.bots
from referee.errors import Refused
from referee.games.luck import Luck
from referee.games.methods import SingleHands
from referee.games.notation import Notation
from referee.games.position import Position
from referee.games.scoring import Scoring
from referee.games.state import Outcome, State
from referee.games.teller import Teller

if TYPE_CHECKING:
    from facedown.encoding import Encoder

RANDOM_BOT = Path(facedown.bots.__file__).with_name("random.py")

PROTOS = Path(__file__).parents[1] / "proto"
"""Facedown's own .proto files."""


class Figure(NamedTuple):
    """Something that a seat did, `amount` in all over `chances` occasions.

    A name that ends in "%" is shown as a percentage, and any other as a mean.
    """

    seat: int
    name: str
    amount: int
    chances: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game, as named by an entry point in the group `facedown.games`."""

    name: str
    proto: Path
    """The file that defines Rules, View, Move and Chance. Its comments document the options."""
    messages: ModuleType
    """The module generated from that file."""
    state: Callable[[Any], State]
    """Starts a game under the given, settled Rules."""
    disguise: Callable[[Any, Sequence[Any], int, Random], Sequence[Any]]
    """For the leak test. Given Rules, the steps so far, a seat and a generator, it returns other
    steps that differ only in what that seat may not know. They may turn out illegal."""
    settle: Callable[[Any], None] = lambda rules: None
    """Fills in the defaults of a Rules message, or raises ValueError with the reason."""
    scoring: Scoring | None = None
    """Set if bots are ranked by their score. Otherwise they are ranked by their places."""
    stand_in: Callable[[Any], Any] | None = None
    """Gives the Move for a View of a seat that has forfeited, while the others play on. Without
    it, that seat takes its first legal move. In a game ranked by score, the forfeiter keeps the
    score that this leads to, so it must give up at every turn."""
    game_time: float = 5.0
    """The seconds that a seat may think in one game of a contest, unless its organiser says."""
    bots: Mapping[str, Path] = field(default_factory=dict)
    """Bundled bots that a new ladder gets, besides `random`. The first is the reference bot."""
    slow_bots: Mapping[str, Path] = field(default_factory=dict)
    """Bundled bots that play only when named."""
    figures: Callable[[Any], Iterable[tuple[Figure, ...]]] = lambda state: ()
    """What each seat did in a State that has been played, hand by hand."""
    most_steps: int = 20_000
    """A game that takes more is taken never to end, which is a bug in its rules."""
    teller: Teller = field(default_factory=Teller)
    starters: Path | None = None
    """Holds a folder per language, whose files replace those of the starter kit."""
    notations: Mapping[str, Notation] = field(default_factory=dict)
    """The ways that people write this game down, by file suffix without the dot."""
    mentor: str = ""
    """The bundled bot that `review` asks, if not the reference bot."""
    single_hands: Callable[[bytes], SingleHands | None] = lambda rules: None
    """Given serialized Rules, lets `compare` play hands in place of games."""
    luck_in: Callable[[Any, Sequence[bytes], Luck], Sequence[float]] | None = None
    """For a game ranked by score. Given Rules, a game's steps and a source for any sampling, the
    points that each side owes to chance. Their expected value must be 0 however the bots play."""
    encoder: str = ""
    """Where its `facedown.encoding.Encoder` is, as "module:name". Only training loads it."""

    @property
    def quick_bots(self) -> dict[str, Path]:
        return {**self.bots, "random": RANDOM_BOT}

    @property
    def bundled_bots(self) -> dict[str, Path]:
        return {**self.quick_bots, **self.slow_bots}

    @property
    def reference_bot(self) -> str:
        return next(iter(self.quick_bots))

    @property
    def unit(self) -> str:
        """Of a rating."""
        return self.scoring.unit if self.scoring else "Elo"

    def load_encoder(self) -> "Encoder":
        if not self.encoder:
            raise Refused(f"The game {self.name} has no encoder, so its views cannot be arrays.")
        encoder: Encoder = resolve_name(self.encoder)
        return encoder

    def results(self, rules: Any, outcome: Outcome) -> list[float]:
        """What a game was worth to each side: its score, or from 1 for first to -1 for last."""
        if self.scoring:
            return [points * self.scoring.point(rules) for points in outcome.score]
        places = outcome.places
        beaten = [sum((own < other) - (own > other) for other in places) for own in places]
        return [net / (len(places) - 1) for net in beaten]

    def hand_results(self, rules: Any, before: Sequence[int], after: Sequence[int]) -> list[float]:
        """What a hand that so changed the score was worth to each side.

        Where places count, that is what the side gained, less what its average rival did.
        """
        gains = [new - old for old, new in zip(before, after, strict=True)]
        if self.scoring:
            return [gain * self.scoring.point(rules) for gain in gains]
        return [gain - (sum(gains) - gain) / (len(gains) - 1) for gain in gains]

    def rules(self, **options: Any) -> Any:
        """A Rules message with these options, and the defaults for the rest."""
        rules = self.messages.Rules(**options)
        self.settle(rules)
        return rules

    def start(self, **options: Any) -> Position:
        """A new game, to play in this process."""
        return Position(self.messages, self.state(self.rules(**options)))

    def restart(self, rules: bytes) -> Position:
        """A new game under the serialized Rules that a record or a ladder holds."""
        settled = self.messages.Rules.FromString(rules)
        self.settle(settled)
        return Position(self.messages, self.state(settled))
