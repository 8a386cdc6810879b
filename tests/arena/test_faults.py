"""Each fault gets its ruling, from real processes on real sockets."""

from dataclasses import replace

import pytest

from referee.arena.running_bot import MOST_TABLES
from referee.games.euchre.state import Euchre
from tests.arena.matches import EUCHRE, FIRST_MOVE, chosen_seed, play, raw_bot, sdk_bot

TWICE = (
    "outbox.put(PlayRequest(answers=Answers(turn_ids=[turn_id] * 2, moves=[move] * "
    "2)).SerializeToString())"
)


@pytest.mark.parametrize(
    ("bot", "fault", "words"),
    [
        (sdk_bot("return Move(action=9)"), "illegal", "made an illegal move, “give”: it may only"),
        (sdk_bot("1 / 0"), "error", "line 8, in choose\n    1 / 0"),
        (sdk_bot("return view.hand[0]"), "error", "must return one of view.legal_moves"),
        (sdk_bot("print('goodbye'); os._exit(3)"), "crash", "exited with status 3.\ngoodbye"),
        (sdk_bot("import ctypes; ctypes.string_at(0)"), "crash", "killed by SIGSEGV"),
        (sdk_bot("while True: pass"), "timeout", "did not answer within 0.3 s"),
        (sdk_bot("time.sleep(3600)"), "timeout", "did not answer within 0.3 s"),
        (raw_bot("time.sleep(1.5); answer(turn_id, move)"), "timeout", "did not answer"),
        (raw_bot(TWICE), "protocol", "answered a turn twice"),
        (raw_bot("answer(turn_id - 1, move)"), "protocol", "answered a turn twice"),
        (raw_bot("answer(turn_id + 9, move)"), "protocol", "never sent"),
        (raw_bot("outbox.put(b'\\xff garbage')"), "protocol", "not a PlayRequest"),
        (raw_bot("answer(turn_id, b'\\xff')"), "protocol", "not a Move"),
        (raw_bot("outbox.put(bytes(5 << 20))"), "protocol", "over the limit of 4 MiB"),
        (
            raw_bot("while True: outbox.put(bytes(0)); time.sleep(0.0001)"),
            "protocol",
            "not a list of turn ids",
        ),
    ],
    ids=lambda value: value[:24] if len(value) < 60 else "bot",
)
async def test_a_fault_on_one_turn_costs_that_game_and_no_other(tmp_path, bot, fault, words):
    match = await play(tmp_path, bot, deals=2, move_time=0.3)
    ((culprit, ruled, message),) = match.forfeits
    assert (culprit, ruled, len(match.tables)) == ("bot@1", fault, 4)
    assert message.startswith("bot@1 forfeits game 1-1")
    assert words in message


async def test_a_second_answer_is_never_taken_for_the_next_turn(tmp_path):
    match = await play(tmp_path, raw_bot("answer(turn_id, move); answer(turn_id, b'')"))
    honest = await play(tmp_path, FIRST_MOVE)
    # It arrives either between turns, and costs nothing, or once the next is open.
    assert [fault for _, fault, _ in match.forfeits] in ([], ["protocol"])
    assert all(honest.games[id][: len(steps)] == steps for id, steps in match.games.items())


async def test_a_crash_among_500_open_tables_costs_one_game(tmp_path):
    match = await play(tmp_path, sdk_bot("os._exit(1)", number=250), deals=500)
    honest = await play(tmp_path, FIRST_MOVE, deals=500)
    ((_, fault, message),) = match.forfeits
    assert (fault, match.most_tables) == ("crash", MOST_TABLES)
    assert [id for id in honest.games if honest.games[id] != match.games[id]] == [
        message.split()[3][:-1]
    ]


async def test_a_bot_that_faults_only_at_many_tables_forfeits_nothing_and_gets_fewer(tmp_path):
    bot = (
        "import os, facedown\nfacedown.run_batch(lambda views: [v.legal_moves[0] for v in views] "
        "if len(views) < 5 else os._exit(1))"
    )
    match = await play(tmp_path, bot, deals=12)
    assert (match.forfeits, len(match.tables)) == ([], 24)
    assert match.most_tables <= 6


async def test_an_exception_in_a_batch_costs_only_the_game_that_caused_it(tmp_path):
    bot = (
        "import facedown\nfacedown.run_batch(lambda views, turns: [v.legal_moves[0 // (t.seed - "
        f"{chosen_seed(3)})] for v, t in zip(views, turns)])"
    )
    ((_, fault, message),) = (await play(tmp_path, bot, deals=10)).forfeits
    assert (fault, "game 1-3" in message, "ZeroDivisionError" in message) == ("error", True, True)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("import time; time.sleep(3600)", "did not connect within 3 s"),
        ("import nonesuch", "No module named 'nonesuch'"),
    ],
)
async def test_a_bot_that_cannot_start_is_absent_and_forfeits_nothing(tmp_path, bot, cause):
    match = await play(tmp_path, bot, start_time=3)
    assert (match.tables, list(match.absent)) == ([], ["bot@1"])
    assert cause in match.absent["bot@1"]


async def test_another_encoding_of_a_move_is_the_same_move(tmp_path):
    unknown_field, explicit_default = "b'\\x78\\x01'", "b'\\x20\\x00'"
    match = await play(
        tmp_path, raw_bot(f"answer(turn_id, {explicit_default} + move + {unknown_field})")
    )
    assert match.games == (await play(tmp_path, FIRST_MOVE)).games


async def test_turns_may_be_answered_in_any_order(tmp_path):
    hold_back = "threading.Timer(0.2, answer, [turn_id, move]).start()"
    bot = raw_bot(f"import threading; {hold_back}", number=3, tables=100)
    match = await play(tmp_path, bot, deals=10)
    assert match.games == (await play(tmp_path, FIRST_MOVE, deals=10)).games


async def test_a_finished_answer_does_not_wait_behind_a_slow_turn(tmp_path):
    """Each turn is within the limit, and a whole frame of them is not."""
    bot = sdk_bot("time.sleep(0.2)", when="view.seat == 0 and view.phase == 5 and not view.calls")
    match = await play(tmp_path, bot, deals=30, move_time=0.5)
    assert (match.forfeits, match.most_tables) == ([], MOST_TABLES)


async def test_a_batch_that_takes_over_half_the_limit_whatever_its_size_stays_wide(tmp_path):
    bot = """
import time, facedown
def choose(views):
    print(len(views))
    time.sleep(0.16)
    return [view.legal_moves[0] for view in views]
facedown.run_batch(choose)
"""
    match = await play(tmp_path, bot, deals=8, move_time=0.3)
    sizes = [int(size) for size in match.output.split()]
    assert (match.forfeits, sum(sizes) / len(sizes) > 2) == ([], True)


class StumblesAfterAMove(Euchre):
    def apply(self, step):
        was_a_seat = self.mover >= 0
        super().apply(step)
        if was_a_seat:
            raise ZeroDivisionError


class BidsForEver(Euchre):
    def apply(self, step):
        self.order = (self.mover, self.mover, -1)
        super().apply(step)


@pytest.mark.parametrize(
    ("state", "error"), [(StumblesAfterAMove, ZeroDivisionError), (BidsForEver, RuntimeError)]
)
async def test_a_bug_in_the_game_is_never_a_bots_fault(tmp_path, state, error):
    with pytest.raises(error):
        await play(tmp_path, FIRST_MOVE, game=replace(EUCHRE, state=state, most_steps=100))
