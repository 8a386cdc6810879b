"""Where a mentor would have moved otherwise, and what that would have gained.

Both moves are played out with the cards as they lay, and the reference bot for the rivals. Where a
hand can be valued by itself, the bot plays it to its end. Otherwise the mentor plays the rest of
the game, since a bot with a bad flaw would lose that whatever it did now.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from facedown.ranges import has_choice
from facedown.v1.record_pb2 import KIND_COMPARE, Record
from ratings.scale import ELO_PER_LOG_ODDS
from referee.arena.arena import Arena
from referee.arena.deal import Deal
from referee.arena.table import Table
from referee.bots.run.program import Program
from referee.errors import Refused
from referee.games import State
from referee.improve.reviewing.excerpt import Excerpt
from referee.ladder.settings import Settings
from referee.replay import fold

BOT, MENTOR, RIVAL, PARTNER = "the bot", "the mentor", "the reference bot", "the partner"
_ELO_OF_A_WIN = 4 * ELO_PER_LOG_ODDS
"""The slope of the Elo scale between equals."""


@dataclass(frozen=True)
class _Turn:
    record: Record
    step: int
    state: State
    played: bytes


@dataclass(frozen=True)
class Disagreement:
    game: str
    step: int
    kind: str
    played: str
    advised: str
    cost: float
    """In Elo, or the game's unit of score, if the bot lost this much in every game."""


class SecondOpinions:
    def __init__(
        self, settings: Settings, arena: Arena, label: str, programs: Mapping[str, Program]
    ) -> None:
        self.turns = 0
        self.faults: Counter[str] = Counter()
        """For each part, such as the mentor's, the turns that were lost to its faults."""
        self._game, self._rules = settings.game, settings.settled_rules
        self._hands = settings.game.single_hands(settings.rules)
        self._arena, self._label, self._programs = arena, label, programs

    @property
    def swing(self) -> float:
        """The most that one hand can cost."""
        scoring, rules = self._game.scoring, self._rules
        return scoring.swing(rules) * scoring.point(rules) if scoring else _ELO_OF_A_WIN

    async def on(self, records: Sequence[Record]) -> list[Disagreement]:
        turns = [turn for record in records for turn in self._choices(record)]
        asked = [
            (turn, (MENTOR,) * turn.state.seats, Excerpt(turn.state, "move")) for turn in turns
        ]
        differing = [
            (turn, table.steps[0])
            for turn, table in zip(turns, await self._play(asked), strict=True)
            if table and table.steps[0] != turn.played
        ]
        branches = [
            self._branch(turn, move)
            for turn, advised in differing
            for move in (turn.played, advised)
        ]
        tables = await self._play(branches)
        self.turns += len(turns)
        return [
            self._disagreement(turn, advised, ours, theirs)
            for (turn, advised), ours, theirs in zip(
                differing, tables[::2], tables[1::2], strict=True
            )
            if ours and theirs
        ]

    def _choices(self, record: Record) -> Iterator[_Turn]:
        position = fold.start(record)
        state, seats = position.state, record.seats[:]
        forfeits = [each for each in record.forfeits if each.HasField("step")]
        last = min((f.step for f in forfeits if seats[f.seat] == self._label), default=None)
        for index, step in enumerate(fold.walk(record, state)):
            if index == last:
                return
            is_ours = state.mover >= 0 and seats[state.mover] == self._label
            if is_ours and has_choice(position.view(state.mover)):
                yield _Turn(record, index + 1, state.copy(), step)

    def _branch(self, turn: _Turn, move: bytes) -> tuple[_Turn, tuple[str, ...], Excerpt]:
        state, seats = turn.state.copy(), turn.record.seats
        side = range(state.mover % state.sides, state.seats, state.sides)
        partner = PARTNER if PARTNER in self._programs else RIVAL
        is_by_hand = self._hands or self._game.scoring
        own = BOT if is_by_hand else MENTOR
        lineup = tuple(
            RIVAL if seat not in side else own if seats[seat] == self._label else partner
            for seat in range(state.seats)
        )
        state.apply(move)
        return turn, lineup, Excerpt(state, "hand" if is_by_hand else "game")

    async def _play(
        self, excerpts: Sequence[tuple[_Turn, tuple[str, ...], Excerpt]]
    ) -> list[Table | None]:
        """None for one that was forfeited. The excerpts of one turn have the same luck."""
        played: list[Table | None] = [None] * len(excerpts)

        def finished(tables: list[Table]) -> None:
            (table,) = tables
            self.faults.update(table.lineup[forfeit.seat] for forfeit in table.forfeits[:1])
            played[table.deal.number] = None if table.forfeits else table

        deals = []
        for number, (turn, lineup, excerpt) in enumerate(excerpts):
            key = turn.record.bot_seed + turn.step.to_bytes(4)
            deals.append(Deal(KIND_COMPARE, 0, number, lineup, key, single=True, start=excerpt))
        await self._arena.play(deals, self._programs, finished)
        for bot, failure in self._arena.absent.items():
            raise Refused(f"There is nothing to review, because {bot} {failure}")
        return played

    def _disagreement(self, turn: _Turn, move: bytes, ours: Table, theirs: Table) -> Disagreement:
        messages, teller, seat = self._game.messages, self._game.teller, turn.state.mover
        played, advised = map(messages.Move.FromString, (turn.played, move))
        side = seat % turn.state.sides
        return Disagreement(
            turn.record.id,
            turn.step,
            teller.decision(messages.View.FromString(turn.state.view(seat)), played, advised),
            teller.text(played),
            teller.text(advised),
            self._value(theirs.state, side) - self._value(ours.state, side),
        )

    def _value(self, excerpt: Any, side: int) -> float:
        if self._hands:
            return self._hands.chance(excerpt.state) * (-1 if side else 1) * _ELO_OF_A_WIN
        result = self._game.results(self._rules, excerpt.outcome())[side]
        return result if self._game.scoring else result / 2 * _ELO_OF_A_WIN
