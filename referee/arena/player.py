"""One bot in one seat, through however many processes that takes. The fault rules are here."""

import math
import time
from typing import Protocol

from referee.arena.conversation import Answered, Conversation
from referee.arena.faults import BotFault, CannotStart, fault_name
from referee.arena.resources import ArenaResources
from referee.arena.running_bot import RunningBot
from referee.arena.table import Table
from referee.arena.turns import Turns

_FAILED_STARTS = 3
_FIRST_FRAME = 16


class Referee(Protocol):
    def take(self, answered: Answered[Table]) -> None: ...

    def forfeit(self, table: Table, fault: BotFault) -> None: ...


class Player:
    def __init__(
        self, entrant: RunningBot, seat: int, resources: ArenaResources, referee: Referee
    ) -> None:
        self.entrant, self.seat = entrant, seat
        self.queue: Turns[Table] = Turns()
        self.tables = 0
        self.client: Conversation[Table] | None = None
        self.observes = False
        self._resources, self._referee = resources, referee
        self._tables_wanted = 1
        self._frame_size = _FIRST_FRAME
        self._quickest = math.inf

    @property
    def room(self) -> int:
        """How many more tables it can take."""
        return min(self._tables_wanted, self.entrant.most_tables) - self.tables

    async def connect(self) -> Conversation[Table]:
        entrant = self.entrant
        while self.client is None:
            started = time.monotonic()
            try:
                self.client = await Conversation.start(
                    self._resources, entrant.bot, self.seat, entrant.show
                )
            except BotFault as fault:
                entrant.failed_starts += 1
                if entrant.failed_starts >= _FAILED_STARTS:
                    raise CannotStart(entrant.label, fault) from None
            else:
                entrant.failed_starts = 0
                entrant.processes[self.seat] = self.client.process
                entrant.start_seconds = min(entrant.start_seconds, time.monotonic() - started)
                hello = self.client.hello
                self._tables_wanted = max(hello.tables, 1)
                self.observes = hello.observes
        return self.client

    async def play(self) -> None:
        """Ask the tables that are waiting, or of a slow bot the oldest of them."""
        started, client = time.monotonic(), self.client
        turns = self._next_frame()
        if suspects := await self._ask(turns):
            tables_open = self.tables
            for index in range(len(suspects)):
                await self._ask(suspects.pick([index]))
            if not any(table.forfeit for table in suspects.tables):
                self.entrant.most_tables = max(1, min(self.entrant.most_tables, tables_open) // 2)
                self._log("warning", "tables halved", tables=self.entrant.most_tables)
        seconds = time.monotonic() - started
        if self.client is client:
            self.entrant.frames.append((len(turns), seconds))
        else:
            self.entrant.recovering += seconds

    def drop_closed_tables(self) -> None:
        tables = enumerate(self.queue.tables)
        self.queue = self.queue.pick([index for index, table in tables if not table.is_over])

    def _next_frame(self) -> Turns[Table]:
        turns, self.queue = self.queue, Turns()
        size = min(self._frame_size, self._tables_wanted, self.entrant.most_tables)
        if len(turns) > size:
            ages = [(table.deal.number, table.deal.pairing) for table in turns.tables]
            oldest = sorted(range(len(turns)), key=ages.__getitem__)
            turns, self.queue = turns.pick(oldest[:size]), turns.pick(oldest[size:])
        return turns

    async def _ask(self, turns: Turns[Table]) -> Turns[Table] | None:
        """Return the turns that were open at a fault, if there were several."""
        client = await self._quiet_client()
        client.ask(turns)
        try:
            while client.open_tables:
                self._referee.take(await client.answers())
        except BotFault as fault:
            unanswered = set(client.open_tables)
            await self._discard(client, fault, len(unanswered))
            if len(unanswered) > 1:
                return turns.pick([n for n, each in enumerate(turns.tables) if each in unanswered])
            self._referee.forfeit(unanswered.pop(), fault)
        else:
            self.entrant.thinking += client.thinking
            self.entrant.turns += len(turns)
            self._resize(len(turns), client.thinking)
        return None

    def _resize(self, turns: int, seconds: float) -> None:
        """A frame of half the limit is safe even for a bot that answers all of it at once.

        One whose every call takes longer than that, whatever its size, is allowed a little more.
        """
        limit = self._resources.limits.move_time or 1
        self._quickest = min(self._quickest, seconds)
        aim = min(max(limit / 2, self._quickest * 1.25), limit * 0.9)
        size = turns * aim / seconds
        self._frame_size = (
            max(1, int(size)) if seconds > aim else max(self._frame_size, math.ceil(size))
        )

    async def _quiet_client(self) -> Conversation[Table]:
        if self.client:
            try:
                await self.client.check_quiet()
            except BotFault as fault:
                await self._discard(self.client, fault, 0)
        return self.client or await self.connect()

    async def _discard(self, client: Conversation[Table], fault: BotFault, open_turns: int) -> None:
        self.client = None
        await client.close()
        self._log(
            "info",
            "process replaced",
            seat=self.seat,
            fault=fault_name(fault.fault),
            cause=fault.cause,
            open_turns=open_turns,
        )

    def _log(self, level: str, event: str, **details: object) -> None:
        self._resources.log({"level": level, "event": event, "bot": self.entrant.label, **details})
