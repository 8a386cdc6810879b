"""Speaking the referee's protocol on behalf of a bot that reads and writes lines."""

from collections.abc import Sequence
from itertools import repeat
from time import perf_counter

from facedown.connection import Connection
from facedown.lines.pipes import Pipes
from facedown.lines.reading import WrongLine, read_answer
from facedown.lines.writing import closed_line, last_view_line, turn_line
from facedown.v1.referee_pb2 import Failure, Turns


def play(command: Sequence[str], tables: int, observes: bool) -> None:
    connection = Connection(tables, observes=observes)
    bot = Pipes(command)
    bot.wait_until_ready()
    for frame in connection.frames():
        if observes:
            views = connection.messages.read_views([last.view for last in frame.last_views])
            for last, view in zip(frame.last_views, views, strict=True):
                bot.tell(last_view_line(view, last.table_id))
            for table in frame.closed_tables:
                bot.tell(closed_line(table))
        _answer(frame.turns, bot, connection)
    bot.close()


def _answer(asked: Turns, bot: Pipes, connection: Connection) -> None:
    buffer, messages = connection.open_sheet(asked), connection.messages
    move_time, views = asked.move_time, messages.read_views(asked.views)
    times_left = asked.time_left[:] or repeat(None, len(asked.seeds))
    for view, table, seed, time_left in zip(
        views, asked.table_ids[:], asked.seeds[:], times_left, strict=True
    ):
        began = perf_counter()
        try:
            line = bot.ask(turn_line(view, table, seed, move_time, time_left), move_time)
            move, note = read_answer(line, view.legal_moves)
            bot.check_in_step(line)
        except WrongLine as wrong:
            buffer.give_up(wrong.failure)
            buffer.moves.append(b"")
            if wrong.failure.kind == Failure.KIND_PROTOCOL:
                break  # The referee replaces this process.
            continue
        if note is not None:
            buffer.note(note)
        if time_left is not None:
            buffer.took(perf_counter() - began)
        buffer.moves.append(messages.write_move(move))
    buffer.hand_in()
