"""The referee's side of the protocol, with one bot process.

Every id that the process sees is counted here, so none says anything of any other process.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count
from operator import ne
from typing import Generic, NamedTuple, Self, TypeVar

import trio
from google.protobuf.message import DecodeError

from facedown.v1.record_pb2 import (
    FAULT_CRASH,
    FAULT_ERROR,
    FAULT_ILLEGAL,
    FAULT_MEMORY,
    FAULT_PROTOCOL,
    FAULT_TIMEOUT,
    Fault,
)
from facedown.v1.referee_pb2 import Failure, Hello, LastView, PlayRequest, PlayResponse
from referee.arena.advice import with_advice
from referee.arena.clock import Clock, Wait
from referee.arena.faults import BotFault
from referee.arena.guest import Guest
from referee.arena.resources import ArenaResources
from referee.arena.stream import LARGEST_FRAME, Stream
from referee.arena.turns import Turns
from referee.bots.run.process import Process
from referee.bots.run.program import Program
from referee.bots.run.supervisor import Unrunnable
from referee.sizes import show_size

T = TypeVar("T", bound=Hashable)

LONGEST_NOTE = 200
_LONGEST_STATED = 1e9
# A process that answers ten turns faster than this has had no time to exceed a limit.
_TOO_QUICK_TO_INSPECT = 0.05
_SECONDS_TO_EXIT = 2.0  # On a busy machine, even a process that has crashed is slow to end.


class Answered(NamedTuple, Generic[T]):
    tables: list[T]
    moves: list[bytes]
    """One for each of `tables`, which leaves out those that have a failure."""
    notes: dict[T, str]
    failures: dict[T, BotFault]
    seconds: float = 0.0
    """What the bot is charged for them all."""
    stated: Mapping[T, float] = {}
    """How long it says that some of them took."""


class Conversation(Generic[T]):
    """Once a method has raised BotFault, only `close` may be called."""

    def __init__(
        self,
        resources: ArenaResources,
        stream: Stream,
        process: Process | None = None,
        program: Program | None = None,
    ) -> None:
        self.hello = Hello()
        self.process, self._program = process, program
        self.open_tables: list[T] = []
        """Those whose turns it has yet to answer."""
        self._thinking = 0.0
        self._clock = Clock(stream, process)
        self._resources, self._stream = resources, stream
        self._turns_sent = 0
        self._open_ids: Sequence[int] = ()
        self._table_ids: defaultdict[T, int] = defaultdict(count(1).__next__)
        self._last_views: list[LastView] = []
        self._closed_tables: list[int] = []

    @classmethod
    async def start(
        cls,
        resources: ArenaResources,
        bot: Program | Guest,
        seat: int,
        show: Callable[[bytes], None],
    ) -> Self:
        if isinstance(bot, Guest):
            resources.streams.add(stream := bot.listen(seat))
            conversation = cls(resources, stream)
        else:
            folder = resources.supervisor.make_folder()
            socket = folder / "socket"
            resources.streams.add(stream := Stream(f"unix:{socket}"))
            variables = {"FACEDOWN_ADDRESS": f"unix:{socket}", "FACEDOWN_TOKEN": stream.token}
            try:
                process = resources.supervisor.start(
                    bot, resources.limits, folder, show, socket, variables, resources.debugging
                )
            except Unrunnable as error:
                await cls(resources, stream).close()
                raise BotFault(FAULT_CRASH, str(error)) from None
            conversation = cls(resources, stream, process, bot)
        try:
            await conversation._greet()
        except BaseException:
            with trio.CancelScope(shield=True):
                await conversation.close()
            raise
        return conversation

    def show_last_view(self, table: T, view: bytes) -> None:
        self._last_views.append(LastView(table_id=self._table_ids[table], view=view))

    def close_table(self, table: T) -> None:
        if table_id := self._table_ids.pop(table, 0):
            self._closed_tables.append(table_id)

    async def check_quiet(self) -> None:
        """Raise any fault that it has committed with no turn open."""
        if self._stream.has_frame or (self.process and self.process.breach):
            await self._receive()
            raise BotFault(FAULT_PROTOCOL, "sent a frame when no turn was open")

    def ask(self, asked: Turns[T], time_left: Sequence[float] = (), padding: int = 0) -> None:
        self._open_ids = range(self._turns_sent + 1, self._turns_sent + 1 + len(asked))
        self._turns_sent += len(asked)
        self.open_tables = asked.tables
        self._thinking = 0.0
        frame = self._news()
        frame.padding = bytes(padding)
        turns = frame.turns
        turns.CopyFrom(asked.packed)
        turns.turn_ids.extend(self._open_ids)
        turns.table_ids.extend(map(self._table_ids.__getitem__, asked.tables))
        if self.process:
            turns.move_time = self._resources.limits.move_time
            turns.time_left.extend(time_left)
            if not time_left:  # Only a game's time pays for thinking between turns.
                self._clock.take()
            self.process.work()
        self._stream.send(frame.SerializeToString())

    async def allow(self, seconds: float) -> None:
        """Wait this long for the next answers, whatever the move time."""
        if await self._clock.wait(seconds) is Wait.LATE:
            raise await self._ended(FAULT_TIMEOUT, f"did not answer within {seconds:.0f} s")

    async def answers(self, time_left: float = 0, until: float = math.inf) -> Answered[T] | None:
        """The next frame of answers, or None if there is none by `until`.

        It is due within the move time, and within `time_left` unless that is 0. A frame that is
        wrong anywhere answers nothing.
        """
        move_time = self._resources.limits.move_time
        limit = min(filter(None, (move_time, time_left)), default=0)
        match await self._clock.wait(limit, until, closely=bool(time_left)):
            case Wait.INTERRUPTED:
                return None
            case Wait.LATE if limit == move_time:
                raise await self._ended(FAULT_TIMEOUT, f"did not answer within {limit:g} s")
            case Wait.LATE:
                raise await self.out_of_time()
        seconds = self._clock.take()
        self._thinking += seconds
        answers = (await self._receive()).answers

        ids = answers.turn_ids
        if not ids or len(ids) != len(answers.moves):
            raise BotFault(
                FAULT_PROTOCOL, "sent a frame that is not a list of turn ids and their moves"
            )
        if len(ids) > len(self._open_ids) or any(map(ne, ids, self._open_ids)):
            self._put_first(ids)
        tables, still_open = self.open_tables[: len(ids)], self.open_tables[len(ids) :]
        remarked = {*answers.notes, *answers.failures, *answers.seconds}
        asked = dict(zip(ids, tables, strict=True)) if remarked else {}
        if not remarked <= asked.keys():
            raise BotFault(
                FAULT_PROTOCOL,
                "sent a note, a failure or a time for a turn that the frame does not answer",
            )
        for failure in answers.failures.values():
            if failure.kind == Failure.KIND_PROTOCOL:
                raise BotFault(FAULT_PROTOCOL, "broke the protocol", failure.message)
        try:
            moves = [*map(self._resources.codec.__getitem__, answers.moves)]
        except DecodeError:
            raise BotFault(
                FAULT_PROTOCOL, "sent a move that is not a Move message of at most 4 KiB"
            ) from None
        if not still_open:
            is_slow = self._thinking > _TOO_QUICK_TO_INSPECT * max(1, len(ids) / 10)
            await self._rest(inspect=is_slow or bool(answers.failures))

        self.open_tables, self._open_ids = still_open, self._open_ids[len(ids) :]
        notes = {asked[id]: note[:LONGEST_NOTE] for id, note in answers.notes.items()}
        failures = {asked[id]: self._reported(failure) for id, failure in answers.failures.items()}
        # The comparison leaves out what is not a number, too.
        stated = {
            asked[id]: own for id, own in answers.seconds.items() if 0 < own < _LONGEST_STATED
        }
        if failures:
            moves = [
                move for table, move in zip(tables, moves, strict=True) if table not in failures
            ]
            tables = [table for table in tables if table not in failures]
        return Answered(tables, moves, notes, failures, seconds, stated)

    async def out_of_time(self) -> BotFault:
        limit = self._resources.limits.game_time
        return await self._ended(FAULT_TIMEOUT, f"ran out of its {limit:g} s for the game")

    async def close(self) -> None:
        if self.process:
            await self.process.stop()
        self._stream.close()
        self._resources.streams.discard(self._stream)

    async def finish(self) -> None:
        """Close it in good order. One that observes gets a moment to see the last views."""
        if self._last_views or self._closed_tables:
            self._stream.send(self._news().SerializeToString())
        self._stream.finish()
        if not self.process:
            with trio.move_on_after(_SECONDS_TO_EXIT):
                await self._stream.wait()
        elif self.hello.observes:
            await self.process.stop(patience=_SECONDS_TO_EXIT)
        await self.close()

    def _put_first(self, ids: Sequence[int]) -> None:
        """Reorder the open turns, so that they begin with these."""
        others = dict(zip(self._open_ids, self.open_tables, strict=True))
        try:
            first = [*map(others.pop, ids)]
        except KeyError as error:
            how = "twice" if 0 < error.args[0] <= self._turns_sent else "that it was never sent"
            raise BotFault(FAULT_PROTOCOL, f"answered a turn {how}") from None
        self._open_ids, self.open_tables = [*ids, *others], [*first, *others.values()]

    def _news(self) -> PlayResponse:
        frame = PlayResponse(last_views=self._last_views, closed_tables=self._closed_tables)
        self._last_views, self._closed_tables = [], []
        return frame

    async def _greet(self) -> None:
        limit = self._resources.limits.start_time
        if await self._clock.wait(limit) is Wait.LATE:
            raise await self._ended(FAULT_TIMEOUT, f"did not connect within {limit:g} s")
        self.hello = (await self._receive()).hello
        await self._rest()
        if self.process:
            self.process.settle()
        self._clock.take()
        self._stream.send(self._resources.codec.welcome)

    async def _receive(self) -> PlayRequest:
        """The frame that has come. If none has, the bot has ended."""
        process = self.process
        frame = self._stream.take() if self._stream.has_frame else None
        if frame is None or (process and process.breach):
            raise await self._ended(FAULT_PROTOCOL, "closed its stream", patience=_SECONDS_TO_EXIT)
        if len(frame) > LARGEST_FRAME:
            raise BotFault(
                FAULT_PROTOCOL, f"sent a frame over the limit of {show_size(LARGEST_FRAME)}"
            )
        try:
            return PlayRequest.FromString(frame)
        except DecodeError:
            raise BotFault(FAULT_PROTOCOL, "sent a frame that is not a PlayRequest") from None

    async def _rest(self, inspect: bool = True) -> None:
        if self.process:
            if inspect and self.process.inspect().breach:
                raise await self._ended(FAULT_MEMORY, self.process.breach)
            self.process.rest()

    async def _ended(self, fault: Fault, cause: str, patience: float = 0) -> BotFault:
        """Stop the process, and prefer what that shows to the cause that was supposed."""
        if not self.process:
            return BotFault(fault, cause)
        ending = await self.process.stop(patience)
        if self.process.breach:
            fault, cause = FAULT_MEMORY, self.process.breach
        elif ending.by_itself:
            detail = with_advice(self.process.last_words(), self._program)
            return BotFault(FAULT_CRASH, str(ending), detail, ending.status)
        return BotFault(fault, cause, self.process.last_words())

    def _reported(self, failure: Failure) -> BotFault:
        if failure.out_of_memory:
            limit = show_size(self._resources.limits.memory)
            return BotFault(
                FAULT_MEMORY, f"asked for more than its limit of {limit} of memory", failure.message
            )
        if failure.kind == Failure.KIND_ILLEGAL:
            return BotFault(FAULT_ILLEGAL, "made an illegal move", failure.message)
        detail = with_advice(failure.message, self._program)
        return BotFault(FAULT_ERROR, "raised an exception", detail)
