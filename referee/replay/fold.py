"""A replay is a fold of `apply` over a record's steps."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError

from facedown.v1.record_pb2 import Record
from referee.arena.deal import turn_seeds
from referee.games import CHANCE, NOBODY, Illegal, Moment, Position, State, load_game


class RecordedTurn(NamedTuple):
    number: int
    """The step's number, from 1."""
    seat: int
    view: bytes
    seed: int
    move: bytes | None
    """None for a turn that was forfeited, or where the record stops."""


def start(record: Record) -> Position:
    try:
        return load_game(record.game).restart(record.rules)
    except ValueError as error:
        raise Illegal(f"game {record.id} has rules that cannot be played: {error}") from None


def advance(state: State, record: Record, number: int, step: bytes) -> None:
    """Apply step `number`, or raise Illegal with where it is."""
    try:
        if state.mover == NOBODY:
            raise Illegal("the game is over")
        state.apply(step)
    except (Illegal, DecodeError) as error:
        raise Illegal(f"step {number} of game {record.id} is illegal: {error}") from None


def walk(record: Record, state: State) -> Iterator[bytes]:
    """Yield each step, and then apply it to `state`."""
    for number, step in enumerate(record.steps[:], start=1):
        yield step
        advance(state, record, number, step)


def turns(record: Record) -> Iterator[RecordedTurn]:
    """Every turn as its bot was sent it. A side that has forfeited is sent no more."""
    state = start(record).state
    seeds = [turn_seeds(record.bot_seed, seat) for seat in range(state.seats)]
    faulted, out = {each.step for each in record.forfeits if each.HasField("step")}, set[int]()
    for index, step in enumerate(walk(record, state)):
        if (seat := state.mover) >= 0 and seat % state.sides not in out:
            move = None if index in faulted else step
            yield RecordedTurn(index + 1, seat, state.view(seat), next(seeds[seat]), move)
            if move is None:
                out.add(seat % state.sides)
    if (seat := state.mover) >= 0:
        yield RecordedTurn(len(record.steps) + 1, seat, state.view(seat), next(seeds[seat]), None)


def hands(record: Record, seat: int | None = None) -> list[list[Moment]]:
    """The game hand by hand, as `seat` knew it, or with everything shown."""
    position = start(record)
    state = position.state
    found: list[list[Moment]] = []
    before: Any = position.view(0)
    game = load_game(record.game)
    messages, chance = game.messages, game.messages.Chance()
    for number, step in enumerate(record.steps, start=1):
        mover = state.mover
        if state.hand_ended or not found:
            found.append([])
        advance(state, record, number, step)
        message = (messages.Chance if mover == CHANCE else messages.Move).FromString(step)
        views = {each: position.view(each) for each in range(state.seats)}
        chance = messages.Chance.FromString(step) if mover == CHANCE else chance
        for each in (message, *views.values()):
            game.teller.hide_guesses(chance, each)
        note = record.notes.get(number - 1, "")
        found[-1].append(Moment(number, mover, message, views, before, note))
        before = views[0]
    return found if seat is None else [*known_to(seat, record, found)]


def known_to(seat: int, record: Record, hands: Iterable[list[Moment]]) -> Iterator[list[Moment]]:
    """Of hands with everything shown, a seat knew its own views, moves and notes."""
    before = start(record).view(seat)
    for hand in hands:
        known = []
        for moment in hand:
            step, note = (moment.step, moment.note) if moment.mover == seat else (None, "")
            view = moment.views[seat]
            known.append(Moment(moment.number, moment.mover, step, {seat: view}, before, note))
            before = view
        yield known
