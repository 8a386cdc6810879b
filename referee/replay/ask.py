"""Putting a recorded game's turns to a bot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from facedown.v1.record_pb2 import Record
from referee.arena.conversation import Conversation
from referee.arena.faults import BotFault, fault_name, illegal_move
from referee.arena.resources import ArenaResources, open_resources
from referee.arena.turns import Turns
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.errors import Refused
from referee.games import Game, State, load_game
from referee.labels import split_label
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.watcher import Watcher
from referee.replay import fold
from referee.replay.games import turn_at
from referee.replay.story import check_seat


@dataclass(frozen=True)
class Reply:
    """What a bot says to one recorded turn. Moves are in the game's own words."""

    step: int
    seat: int
    view: str
    played: str | None
    """None if the record has no move here."""
    answer: str | None
    note: str = ""
    fault: str | None = None
    message: str = ""
    differs: bool = True


class Conditions(NamedTuple):
    """How a game of another machine's ladder was played, which its record does not say."""

    limits: Limits
    seeds: Mapping[int, int]
    """By the step's number."""


async def ask(
    folder: Path,
    bot: str,
    record: Record,
    *,
    seats: Sequence[int] = (),
    step: int | None = None,
    trust: bool = False,
    watcher: Watcher = Watcher(),
    conditions: Conditions | None = None,
) -> list[Reply]:
    """Ask each turn of `seats`, or else of the seats that a bot of this name held, or else of all.

    With `step`, that seat's turns up to it are asked with no clock, and the bot reads our input.
    The game goes on as it was recorded, whatever the bot answers.
    """
    for seat in seats:
        check_seat(record, seat)
    game = load_game(record.game)
    with open_staging(folder, RequestedSettings(trust=trust), checks_names=False) as staging:
        staging.settings = replace(staging.settings, game_name=record.game, rules=record.rules)
        candidate = staging.candidate(bot)
        program = await staging.build(candidate, watcher.building)
        limits, seeds = conditions or (staging.settings.limits, {})
        turns = [
            turn._replace(seed=seeds.get(turn.number, turn.seed)) for turn in fold.turns(record)
        ]
        if step is None:
            held = [
                each
                for each, label in enumerate(record.seats)
                if split_label(label).name == candidate.name
            ]
            seats = sorted({*seats}) or held or range(len(record.seats))
        else:
            seats, limits = [turn_at(record, step).seat], replace(limits, move_time=0, start_time=0)
            turns = [turn for turn in turns if turn.number <= step]

        replies: list[Reply] = []
        async with open_resources(game, limits, debugging=step is not None) as resources:
            for each in seats:
                interview = _Interview(resources, game, record, program, each, watcher)
                replies += await interview.ask(
                    [turn for turn in turns if turn.seat == each], candidate.name
                )
    return sorted(replies, key=lambda reply: reply.step)


async def annotate(folder: Path, mentor: str, record: Record, step: int | None) -> None:
    """Add a note to each move at which the mentor would have made another.

    If `step` is a bot's move, only that bot's are noted.
    """
    bots = {record.seats[turn.seat] for turn in fold.turns(record) if turn.number == step}
    seats = [seat for seat, bot in enumerate(record.seats) if bot in bots or not bots]
    for reply in await ask(folder, mentor, record, seats=seats):
        if reply.differs and reply.answer:
            own, advice = record.notes.get(reply.step - 1), f"{mentor} would answer: {reply.answer}"
            record.notes[reply.step - 1] = f"{own}; {advice}" if own else advice


@dataclass(frozen=True)
class _Interview:
    """One seat's turns, put to a process that is replaced if it faults."""

    resources: ArenaResources
    game: Game
    record: Record
    program: Program
    seat: int
    watcher: Watcher

    async def ask(self, turns: Sequence[fold.RecordedTurn], name: str) -> list[Reply]:
        replies, conversation, sent = [], None, 0
        state = fold.start(self.record).state
        steps = enumerate(self.record.steps, start=1)
        for turn in turns:
            try:
                conversation = conversation or await Conversation[int].start(
                    self.resources, self.program, self.seat, self.watcher.bot_output
                )
            except BotFault as fault:
                raise Refused(f"{name} failed to start: it {fault}") from None
            for number, step in islice(steps, turn.number - 1 - sent):
                fold.advance(state, self.record, number, step)
                if state.hand_ended and conversation.hello.observes:
                    conversation.show_last_view(0, state.view(self.seat))
            sent = turn.number - 1

            # How much of its time a seat had left is not recorded, so it is given all of it.
            game_time = self.resources.limits.game_time
            conversation.ask(Turns([0], [turn.view], [turn.seed]), [game_time] * bool(game_time))
            try:
                answered = await conversation.answers(0 if self.resources.debugging else game_time)
            except BotFault as fault:
                await conversation.close()
                conversation = None
                replies.append(self._reply(turn, None, fault))
            else:
                assert answered is not None
                _, moves, notes, failures, *_ = answered
                wrong = failures.get(0) or self._refusal(state, moves[0])
                replies.append(
                    self._reply(turn, moves[0] if moves else None, wrong, notes.get(0, ""))
                )
        if conversation:
            await conversation.finish()
        return replies

    def _refusal(self, state: State, move: bytes) -> BotFault | None:
        try:
            state.copy().apply(move)
        except Exception as error:
            return illegal_move(self.game, state, move, error)
        return None

    def _reply(
        self, turn: fold.RecordedTurn, move: bytes | None, fault: BotFault | None, note: str = ""
    ) -> Reply:
        messages, text = self.game.messages, self.game.teller.text
        played, answer = (
            None if each is None else text(messages.Move.FromString(each))
            for each in (turn.move, move)
        )
        reply = Reply(
            turn.number, turn.seat, text(messages.View.FromString(turn.view)), played, answer, note
        )
        if fault:
            return replace(reply, fault=fault_name(fault.fault), message=f"It {fault}")
        return replace(reply, differs=move != turn.move)
