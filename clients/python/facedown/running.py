"""The ways to turn a function or a class into a bot."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from math import inf
from time import perf_counter
from typing import Any

from facedown.connection import Connection
from facedown.turn import Turn
from facedown.v1.referee_pb2 import Turns

MANY_TABLES = 4096
OBSERVE_FAILED = "The error above came from observe."


def run(
    bot: Callable[..., Any], *, tables: int = MANY_TABLES, address: str = "", token: str = ""
) -> None:
    """Play until the referee has finished.

    `bot` is a function from a view to a move. If it takes a second argument, that is the `Turn`.

    Or it is a class whose instances are such functions. Each table then gets an instance of its
    own, though a restart can replace it in mid-game. If the class has an `observe` method, that
    is called with the last view of each hand and game.

    Up to `tables` games are played at once, with their turns interleaved. `address` and `token`
    stand in for FACEDOWN_ADDRESS and FACEDOWN_TOKEN.
    """
    is_class = isinstance(bot, type)
    if is_class and not any("__call__" in vars(base) for base in inspect.getmro(bot)):  # type: ignore[arg-type]
        raise TypeError(f"{bot.__name__} needs a method `def __call__(self, view)` to move with")
    wants_turn = takes(bot.__call__, 3) if is_class else takes(bot, 2)  # type: ignore[operator]
    instances = _Instances(bot)

    connection = Connection(tables, address, token, observes=is_class and hasattr(bot, "observe"))
    for frame in connection.frames():
        read_views, write_move = connection.messages.read_views, connection.messages.write_move
        last_views = read_views([last.view for last in frame.last_views])
        for last, view in zip(frame.last_views, last_views, strict=True):
            try:
                instances[last.table_id].observe(view)
            except Exception:
                traceback.print_exc()  # No turn is open, so there is no game to forfeit.
                print(OBSERVE_FAILED, file=sys.stderr)
        for table in frame.closed_tables:
            instances.pop(table, None)

        asked = frame.turns
        buffer = connection.open_sheet(asked)
        answer = buffer.moves.append
        table_ids = asked.table_ids[:]
        turns = _turns(asked, table_ids) if wants_turn else repeat(None, len(table_ids))
        is_timed = bool(asked.time_left)
        began = perf_counter()
        for table, view, turn in zip(table_ids, read_views(asked.views), turns, strict=True):
            try:
                choose = instances[table] if is_class else bot
                if turn is not None:
                    move = choose(view, turn)
                    if turn.note:
                        buffer.note(turn.note)
                else:
                    move = choose(view)
                encoded = write_move(move)
            except Exception as error:
                buffer.fail(error)
                encoded = b""
            if is_timed:
                ended = perf_counter()
                buffer.took(ended - began)
                began = ended
            answer(encoded)
        buffer.hand_in()


def run_batch(bot: Callable[..., Sequence[Any]], *, tables: int = MANY_TABLES) -> None:
    """Play with a function from a list of views to a list of moves, as suits a neural network.

    If the function takes a second argument, that is the list of `Turn`s. Each call is due within
    the move time. If a call raises, its views are tried singly, so that only the games at fault
    are forfeited.
    """
    wants_turns = takes(bot, 2)
    connection = Connection(tables)

    def decide(encoded: Sequence[bytes], turns: list[Turn]) -> list[bytes]:
        views = [*connection.messages.read_views(encoded)]
        chosen = bot(views, turns) if wants_turns else bot(views)
        moves = [connection.messages.write_move(move) for move in chosen]
        if len(moves) != len(encoded):
            raise ValueError(f"the bot returned {len(moves)} moves for {len(encoded)} views")
        return moves

    for frame in connection.frames():
        asked = frame.turns
        buffer = connection.open_sheet(asked)
        turns = [*_turns(asked, asked.table_ids)]
        batches = [slice(None)] if turns else []
        while batches:
            batch = batches.pop()
            try:
                moves = decide(asked.views[batch], turns[batch])
            except Exception as error:
                if len(turns[batch]) == 1:
                    buffer.fail(error)
                    buffer.moves.append(b"")
                else:
                    batches = [slice(index, index + 1) for index in reversed(range(len(turns)))]
                continue
            for turn, move in zip(turns[batch], moves, strict=True):
                if turn.note:
                    buffer.note(turn.note)
                buffer.moves.append(move)
        buffer.hand_in()


def _turns(asked: Turns, table_ids: Sequence[int]) -> Iterator[Turn]:
    time_left = asked.time_left[:] or repeat(inf)
    return map(Turn, asked.seeds[:], table_ids, repeat(asked.move_time), time_left)


class _Instances(dict[int, Any]):
    """Each table's instance of the bot's class, made when first needed."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make

    def __missing__(self, table: int) -> Any:
        instance = self[table] = self._make()
        return instance


def takes(function: Callable[..., Any], count: int) -> bool:
    """Whether `function` asks for `count` arguments: without a default, or named for the turn."""
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:  # A compiled function may not say.
        return False
    wanted = [
        parameter
        for parameter in parameters.values()
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        and (parameter.default is parameter.empty or parameter.name in ("turn", "turns"))
    ]
    return len(wanted) >= count
