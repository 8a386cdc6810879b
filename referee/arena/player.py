"""One bot in one seat, through however many processes that takes. The fault rules are here."""

import math
from collections import deque
from typing import Protocol

import trio

from referee.arena.conversation import Answered, Conversation
from referee.arena.faults import BotFault, CannotStart, fault_name
from referee.arena.game_time import GameTime
from referee.arena.resources import ArenaResources
from referee.arena.running_bot import RunningBot
from referee.arena.table import Table
from referee.arena.turns import Turns

_FAILED_STARTS = 3
_LONGEST_HOLD = 2.0
"""How long a process may keep the core before other bots are served."""


class Referee(Protocol):
    def take(self, answered: Answered[Table]) -> None: ...

    def forfeit(self, table: Table, fault: BotFault) -> None: ...


class Player:
    def __init__(
        self, bot: RunningBot, seat: int, resources: ArenaResources, referee: Referee
    ) -> None:
        self.bot, self.seat = bot, seat
        self.queue: Turns[Table] = Turns()
        self.tables = 0
        self.conversation: Conversation[Table] | None = None
        self.open_frame: Turns[Table] | None = None
        self._resources, self._referee = resources, referee
        self._game_time: GameTime | None = None
        self._tables_wanted = self._frame_size = 1
        self._frame_seconds, self._quickest = 0.0, math.inf
        self._is_new = self._has_dropped_tables = self._owes_start = False

        # After a fault with several turns open: those still to be asked singly, and how many
        # tables were open, unless one of the turns has since been found at fault.
        self._suspects: deque[Turns[Table]] = deque()
        self._tables_at_fault = 0

    @property
    def room(self) -> int:
        """How many more tables it can take."""
        return min(self._tables_wanted, self.bot.most_tables) - self.tables

    @property
    def has_turns(self) -> bool:
        return bool(self.queue.tables or self.open_frame or self._suspects)

    async def connect(self) -> None:
        bot, resources = self.bot, self._resources
        while self.conversation is None:
            started = trio.current_time()
            try:
                self.conversation = await Conversation.start(
                    resources, bot.program, self.seat, bot.show
                )
            except BotFault as fault:
                bot.failed_starts += 1
                if bot.failed_starts >= _FAILED_STARTS:
                    raise CannotStart(bot.label, fault) from None
        seconds, process = trio.current_time() - started, self.conversation.process
        if self.seat in bot.processes:
            self._spend(seconds)
        bot.failed_starts, bot.start_seconds = 0, min(bot.start_seconds, seconds)
        bot.processes[self.seat] = process
        self._tables_wanted, self._is_new = max(self.conversation.hello.tables, 1), True
        if process and (budget := resources.limits.game_time):
            # Or a bot could stall for ever, by having its process replaced between turns.
            self._game_time = GameTime(self.seat, budget, owed=seconds * self._owes_start)

    async def play(self) -> None:
        """Ask the tables that are waiting, or of a slow bot the oldest of them.

        A frame that takes long is left open. The next call goes on with it.
        """
        conversation, started = self.conversation, trio.current_time()
        assert conversation is not None
        try:
            if not self.open_frame:
                await self._ask(conversation)
            elif conversation.process:
                conversation.process.work()
            while conversation.open_tables and await self._hear(conversation, started):
                pass
        except BotFault as fault:
            await self._rule_on(fault, conversation)
        self._spend(seconds := trio.current_time() - started)
        self._frame_seconds += seconds
        if self.open_frame and not conversation.open_tables:
            self._finish_frame(self.open_frame)

    def pause(self) -> None:
        if self.conversation and self.conversation.process:
            self.conversation.process.pause()

    def show_last_view(self, table: Table) -> None:
        if self.conversation and self.conversation.hello.observes:
            self.conversation.show_last_view(table, table.state.view(self.seat))

    def leave(self, table: Table) -> None:
        self.tables -= 1
        if self.conversation:
            self.conversation.close_table(table)

    def drop_closed_tables(self) -> None:
        self.queue = self.queue.where(lambda table: not table.is_over)
        self._suspects = deque(turn for turn in self._suspects if not turn.tables[0].is_over)
        self._has_dropped_tables = bool(self.open_frame)

    async def _ask(self, conversation: Conversation[Table]) -> None:
        if not self._is_new:  # Or a bot that always speaks out of turn would never be asked.
            await conversation.check_quiet()
        self._is_new = self._has_dropped_tables = False
        self._frame_seconds = 0.0
        turns = self.open_frame = self._suspects.popleft() if self._suspects else self._next_frame()
        conversation.ask(turns, self._game_time.open(turns.tables) if self._game_time else ())

    def _next_frame(self) -> Turns[Table]:
        turns, self.queue = self.queue, Turns()
        size = min(
            self._frame_size, self._tables_wanted, self.bot.most_tables, self.bot.largest_frame
        )
        if len(turns) > size:
            ages = [(table.deal.number, table.deal.pairing) for table in turns.tables]
            oldest = sorted(range(len(turns)), key=ages.__getitem__)
            turns, self.queue = turns.pick(oldest[:size]), turns.pick(oldest[size:])
        return turns

    async def _hear(self, conversation: Conversation[Table], since: float) -> bool:
        """Take the next answers, or return False if it is time for other bots."""
        game_time, limit = self._game_time, self._game_time.limit if self._game_time else 0
        answered = await conversation.answers(limit, until=since + _LONGEST_HOLD)
        if answered is None:
            return False
        tables, is_last = [*answered.tables, *answered.failures], not conversation.open_tables
        if game_time and not game_time.charge(tables, answered.seconds, answered.stated, is_last):
            conversation.open_tables = tables + conversation.open_tables
            raise await conversation.out_of_time()
        self.bot.timing.thinking += answered.seconds
        self.bot.timing.turns += len(tables)
        self.bot.turns += len(tables)
        self._referee.take(_still_played(answered) if self._has_dropped_tables else answered)
        return True

    def _finish_frame(self, turns: Turns[Table]) -> None:
        timing, self.open_frame = self.bot.timing, None
        timing.frames += 1
        timing.quickest_frame = min(timing.quickest_frame, self._frame_seconds)
        self._resize(len(turns), max(self._frame_seconds, 1e-6))
        if len(turns) > 1 and self._game_time and self._game_time.has_pooled:
            self.bot.largest_frame = 1
        if self._tables_at_fault and any(table.forfeits for table in turns.tables):
            self._tables_at_fault = 0
        if self._tables_at_fault and not self._suspects:
            self.bot.most_tables = max(1, min(self.bot.most_tables, self._tables_at_fault) // 2)
            self._tables_at_fault = 0
            self._log("warning", "tables halved", tables=self.bot.most_tables)

    def _resize(self, turns: int, seconds: float) -> None:
        """A frame of half the limit is safe even for a bot that answers all of it at once.

        One whose every call takes longer than that, whatever its size, is allowed a little more.
        """
        limits = self._resources.limits
        limit = min(limits.move_time or 1, limits.game_time / 4 or math.inf)
        self._quickest = min(self._quickest, seconds)
        aim = min(max(limit / 2, self._quickest * 1.25), limit * 0.9)
        size = turns * aim / seconds
        self._frame_size = (
            max(1, int(size)) if seconds > aim else max(self._frame_size, math.ceil(size))
        )

    async def _rule_on(self, fault: BotFault, conversation: Conversation[Table]) -> None:
        """A lone open turn forfeits its game. Several are asked again, singly, of a new process."""
        unanswered = set(conversation.open_tables)
        turns = (self.open_frame or Turns()).where(lambda t: t in unanswered and not t.is_over)
        self.conversation, self.open_frame, self._owes_start = None, None, not unanswered
        await conversation.close()
        details = {"fault": fault_name(fault.fault), "cause": fault.cause, "open_turns": len(turns)}
        self._log("info", "process replaced", seat=self.seat, **details)
        if len(unanswered) > 1:
            self._suspects.extend(turns.pick([index]) for index in range(len(turns)))
            self._tables_at_fault = self.tables
        elif turns:
            self._tables_at_fault = 0
            self._referee.forfeit(turns.tables[0], fault)

    def _spend(self, seconds: float) -> None:
        self.bot.core_seconds += seconds
        self.bot.seconds += seconds
        self.bot.timing.seconds += seconds

    def _log(self, level: str, event: str, **details: object) -> None:
        self._resources.log({"level": level, "event": event, "bot": self.bot.label, **details})


def _still_played(answered: Answered[Table]) -> Answered[Table]:
    moves = dict(zip(answered.tables, answered.moves, strict=True))
    tables = [table for table in answered.tables if not table.is_over]
    failures = {table: fault for table, fault in answered.failures.items() if not table.is_over}
    return Answered(tables, [moves[table] for table in tables], answered.notes, failures)
