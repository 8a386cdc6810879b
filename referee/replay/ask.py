"""Putting a recorded game's turns to a bot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from facedown.v1.record_pb2 import Record
from referee.arena.client import Client
from referee.arena.faults import BotFault, fault_name, illegal_move
from referee.arena.turns import Turns
from referee.arena.venue import Venue, open_venue
from referee.bots.program import Program
from referee.errors import Refused
from referee.games import Game, State, load_game
from referee.ladder.lobby import open_lobby
from referee.ladder.settings import Wishes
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


async def ask(
    folder: Path,
    bot: str,
    record: Record,
    *,
    seat: int | None = None,
    step: int | None = None,
    trust: bool = False,
    watcher: Watcher = Watcher(),
) -> list[Reply]:
    """Ask each turn of `seat`, or else of the seats that a bot of this name held, or else of all.

    With `step`, that seat's turns up to it are asked with no clock, and the bot reads our input.
    The game goes on as it was recorded, whatever the bot answers.
    """
    check_seat(record, seat)
    game = load_game(record.game)
    with open_lobby(folder, Wishes(trust=trust), checks_names=False) as lobby:
        lobby.settings = replace(lobby.settings, game_name=record.game, rules=record.rules)
        candidate = lobby.candidate(bot)
        program = await lobby.build(candidate, watcher.building)
        turns, limits = list(fold.turns(record)), lobby.settings.limits
        if step is None:
            held = [
                each
                for each, label in enumerate(record.seats)
                if label.partition("@")[0] == candidate.name
            ]
            seats = held or range(len(record.seats)) if seat is None else [seat]
        else:
            seats, limits = [turn_at(record, step).seat], replace(limits, move_time=0)
            turns = [turn for turn in turns if turn.number <= step]

        replies: list[Reply] = []
        async with open_venue(game, limits, debugging=step is not None) as venue:
            for each in seats:
                interview = _Interview(venue, game, record, program, each, watcher)
                replies += await interview.ask(
                    [turn for turn in turns if turn.seat == each], candidate.name
                )
    return sorted(replies, key=lambda reply: reply.step)


@dataclass(frozen=True)
class _Interview:
    """One seat's turns, put to a process that is replaced if it faults."""

    venue: Venue
    game: Game
    record: Record
    program: Program
    seat: int
    watcher: Watcher

    async def ask(self, turns: Sequence[fold.RecordedTurn], name: str) -> list[Reply]:
        replies, client, sent = [], None, 0
        state = fold.start(self.record).state
        steps = enumerate(self.record.steps, start=1)
        for turn in turns:
            try:
                client = client or await Client[int].start(
                    self.venue, self.program, self.seat, self.watcher.bot_output
                )
            except BotFault as fault:
                raise Refused(f"{name} failed to start: it {fault}") from None
            for number, step in islice(steps, turn.number - 1 - sent):
                fold.advance(state, self.record, number, step)
                if state.hand_ended and client.hello.observes:
                    client.show_last_view(0, state.view(self.seat))
            sent = turn.number - 1

            client.ask(Turns([0], [turn.view], [turn.seed]))
            try:
                _, moves, notes, failures = await client.answers()
            except BotFault as fault:
                await client.close()
                client = None
                replies.append(self._reply(turn, None, fault))
            else:
                wrong = failures.get(0) or self._refusal(state, moves[0])
                replies.append(
                    self._reply(turn, moves[0] if moves else None, wrong, notes.get(0, ""))
                )
        if client:
            await client.finish()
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
