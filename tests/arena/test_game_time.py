"""A seat's time for a game, with real bots."""

import pytest

from tests.arena.matches import play, raw_bot, sdk_bot

BURN = "until = time.thread_time() + {}\nwhile time.thread_time() < until: pass"

IN_THREADS = """
import hashlib, threading
def burn():
    until = time.thread_time() + 0.2
    while time.thread_time() < until: hashlib.sha256(bytes(1 << 20))
threads = [threading.Thread(target=burn) for _ in range(3)]
for thread in threads: thread.start()
for thread in threads: thread.join()
"""
IN_CHILDREN = f"""
import signal
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(30):
    if not os.fork():
        exec({BURN.format(0.02)!r})
        os._exit(0)
    try: os.wait()
    except ChildProcessError: pass
"""
# It thinks on until it is told that a game's time is nearly gone, and says nothing of how it went.
POOLS = """
import time
from facedown.connection import Connection
connection, thought = Connection(4096), 0
for frame in connection.frames():
    buffer = connection.open_sheet(frame.turns)
    for view, left in zip(connection.messages.read_views(frame.turns.views), frame.turns.time_left):
        if view.seat == 0 and left > 0.06:
            until = time.thread_time() + 0.05
            while time.thread_time() < until: pass
            print(0.05)
        buffer.moves.append(connection.messages.write_move(view.legal_moves[0]))
    buffer.hand_in()
"""


@pytest.mark.parametrize(
    "deed",
    [BURN.format(0.6), "time.sleep(2)", IN_THREADS, IN_CHILDREN],
    ids=["cpu", "sleep", "threads", "children"],
)
async def test_running_out_forfeits_that_game_and_no_other(tmp_path, deed):
    match = await play(tmp_path, sdk_bot(deed), deals=3, move_time=0, game_time=0.5)
    ((culprit, fault, message),) = match.forfeits
    assert (culprit, fault, len(match.tables)) == ("bot@1", "timeout", 6)
    assert "game 1-1" in message and "ran out of its 0.5 s for the game" in message


async def test_each_turn_says_what_is_left_and_small_thoughts_add_up(tmp_path):
    bot = sdk_bot(f"print(turn.time_left)\n{BURN.format(0.1)}", when="view.seat == 0")
    match = await play(tmp_path, bot, move_time=0, game_time=0.35)
    assert [*map(float, match.output.split())] == pytest.approx([0.35, 0.25, 0.15, 0.05], abs=0.04)
    assert [fault for _, fault, _ in match.forfeits] == ["timeout"]


async def test_four_fifths_of_it_on_one_move_is_safe_at_many_tables(tmp_path):
    bot = sdk_bot(BURN.format(0.4), when="view.seat == 0 and len(view.played) == 8")
    match = await play(tmp_path, bot, deals=5, move_time=0, game_time=0.5)
    assert (match.forfeits, match.most_tables, match.largest_frame) == ([], 4096, 1)
    spent = sorted(0.5 - table.time_left[0] for table in match.tables)
    assert spent[4] < 0.05 < 0.35 < spent[5]


async def test_holding_answers_back_gains_no_time(tmp_path):
    match = await play(tmp_path, POOLS, deals=8, move_time=0, game_time=0.2)
    assert 8 * 0.1 <= sum(map(float, match.output.split())) <= 8 * 0.2 + 1e-9


async def test_a_bot_that_has_itself_replaced_between_turns_pays_for_the_starts(tmp_path):
    speaks_again = "answer(turn_id, move); outbox.put(b'')"
    stalls = "import time; time.sleep(0.3)" + raw_bot(speaks_again).replace(
        "if seed ==", "if seed !="
    )
    rival = sdk_bot("time.sleep(0.05)", when="True")
    match = await play(tmp_path, stalls, rival, move_time=0, game_time=0.9)
    assert [culprit for culprit, _, _ in match.forfeits] == ["bot@1"] * 2
