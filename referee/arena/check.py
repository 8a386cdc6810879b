"""Trying a bot out, step by step, to tell its author what is wrong before a ladder does."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from facedown.v1.record_pb2 import FAULT_ERROR, FAULT_ILLEGAL, FAULT_TIMEOUT
from referee.arena.faults import BotFault, CannotStart
from referee.arena.large_frames import try_large_frames
from referee.arena.running_bot import MOST_TABLES
from referee.arena.trial import BOT, SECONDS_OF_PLAY, ObserveFailed, Run, Trial
from referee.durations import show_seconds
from referee.games.length import usual_turns
from referee.sizes import show_size

_FEWEST_DEALS, _MOST_DEALS = 2, 200
_ROUND_TRIP = 0.0002

_ENDED_AT_ONCE = """
A bot must join the referee and keep playing. In Python, end it with facedown.run(choose).
One that reads and prints lines needs protocol = "lines" in its bot.toml."""
_SLOW_START = """
If it loads a large model, give it longer with --start-time."""
_GLOBALS = """\
It repeats its moves at one table, but plays the same games differently at many. Turns from many
games are interleaved, so something that it keeps between turns is shared by them all.
Keep that state per table and not in globals: in Python, pass facedown.run a class, and take
random numbers from turn.random. Or ask for one table (tables=1, in facedown.run or in the
bot.toml of a bot on lines), which is far slower."""


class Finding(NamedTuple):
    step: str
    passed: bool
    text: str


@dataclass(frozen=True)
class Check:
    trial: Trial
    games_due: int
    """How many games the bot would play in its ladder."""

    async def passes(self, report: Callable[[Finding], None]) -> bool:
        """Report each step as it is done, up to the first failure."""
        try:
            async with aclosing(self._findings()) as findings:
                async for finding in findings:
                    report(finding)
                    if not finding.passed:
                        return False
        except CannotStart as failure:
            report(Finding("connects", False, f"It {failure}{self._cure(failure.fault)}"))
            return False
        except ObserveFailed as failure:
            report(Finding("observes", False, f"It raised an exception in observe.\n{failure}"))
            return False
        return True

    async def _findings(self) -> AsyncGenerator[Finding, None]:
        alone = await self._play_alone()
        yield Finding("connects", True, f"in {show_seconds(alone.start_seconds)}")
        if failure := await try_large_frames(self.trial, alone.timing.thinking):
            yield Finding("reads large frames", False, failure)
        if alone.failure:
            yield Finding("plays legally", False, alone.failure)

        # Round trips are most of a fast bot's time at one table, and they vanish at many.
        thinking = max(alone.timing.thinking - alone.timing.turns * _ROUND_TRIP, 1e-9)
        at_first = int(len(alone.tables) * max(1, SECONDS_OF_PLAY / thinking))
        many = await self.trial.play(self.trial.games(_MOST_DEALS), MOST_TABLES, at_first)
        if many.failure:
            hint = f"\n\n{_GLOBALS}" * await self._is_fine_alone(many, alone)
            yield Finding("plays legally", False, many.failure + hint)
            return
        is_whole = many.is_whole
        games = f"{len(many.tables)} games" if is_whole else "games that were cut short"
        played = f"{many.timing.turns:,} moves in {games}"
        yield Finding("plays legally", True, played + self._phases(many))

        if not (is_whole and alone.is_whole):
            yield Finding("keeps tables apart", True, "not tried, as it is too slow")
        elif many.repeats(alone):
            yield Finding("keeps tables apart", True, "the same moves at one table and at many")
        elif await self._is_repeatable(alone):
            yield Finding("keeps tables apart", False, _GLOBALS)
        else:
            yield Finding(
                "keeps tables apart", True, "it plays at random, so its games will not repeat"
            )

        yield Finding("time", True, self._time(many))
        memory, allowed = map(show_size, (many.timing.memory, self.trial.limits.memory))
        yield Finding("memory", True, f"{memory} of the {allowed} allowed")

    def _time(self, many: Run) -> str:
        """Games that were cut short are taken to be of the usual length."""
        trial, timing = self.trial, many.timing
        lengths = [table.decisions for table in many.tables]
        turns = fmean(lengths) if many.is_whole else usual_turns(trial.game, trial.rules)
        state = trial.game.restart(trial.rules).state
        move = timing.thinking / max(timing.turns, 1)
        own = timing.mean_turn * turns / state.sides
        if trial.limits.game_time:
            own = min(own, trial.limits.game_time * state.seats / state.sides)
        rivals = many.rivals_timing.added_turn * turns * (1 - 1 / state.sides)
        return (
            f"{show_seconds(move)} a move and {show_seconds(move * turns / state.seats)} a game; "
            f"its {self.games_due:,} ladder games will take about "
            f"{show_seconds((own + rivals) * self.games_due)} on one core; "
            f"the limit is {trial.limits.time_text}"
        )

    async def _play_alone(self) -> Run:
        return await self.trial.play(self.trial.games(_FEWEST_DEALS), tables=1)

    async def _is_repeatable(self, alone: Run) -> bool:
        return (await self._play_alone()).repeats(alone)

    async def _is_fine_alone(self, many: Run, alone: Run) -> bool:
        """Whether a bot that does not play at random gets through its forfeited game by itself."""
        lost = [
            table.deal
            for table in many.tables
            if any(each.fault in (FAULT_ILLEGAL, FAULT_ERROR) for each in table.forfeits)
        ]
        return (
            bool(lost)
            and not (await self.trial.play(lost[:1], 1)).failure
            and await self._is_repeatable(alone)
        )

    def _phases(self, run: Run) -> str:
        """For a game whose view has a `phase`, the ones in which the bot was asked."""
        field = self.trial.game.messages.View.DESCRIPTOR.fields_by_name.get("phase")
        if not (field and field.enum_type):
            return ""
        met = set()
        for table in run.tables:
            position = self.trial.game.restart(self.trial.rules)
            for step in table.steps:
                if position.mover >= 0 and table.lineup[position.mover] == BOT:
                    met.add(position.view(position.mover).phase)
                position.state.apply(step)
        names = [field.enum_type.values_by_number[phase].name for phase in sorted(met)]
        words = [name.removeprefix("PHASE_").lower().replace("_", " ") for name in names]
        return f", in these phases: {', '.join(words)}"

    def _cure(self, fault: BotFault) -> str:
        if fault.status == 0 and not self.trial.bot.is_bridged:
            return _ENDED_AT_ONCE
        return _SLOW_START if fault.fault == FAULT_TIMEOUT else ""
