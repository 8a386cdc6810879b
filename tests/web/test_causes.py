"""Forfeits are counted by their cause."""

import pytest

from referee.ladder.settings import RequestedSettings
from referee.ladder.store.forfeits import MOST_CAUSES, add_forfeits, causes
from referee.ladder.store.ladder import Ladder


@pytest.fixture
def count(tmp_path):
    def count(fault, *endings):
        messages = [
            f"a@1 forfeits game 1-{deal}a: in seat {deal % 2} it {ending}\n"
            f"To see it again: facedown ask a@1 1-{deal}a --step {deal}"
            for deal, ending in enumerate(endings)
        ]
        add_forfeits(ladder.db, [("a@1", fault, message) for message in messages])
        return [(messages.index(message), times) for message, times in causes(ladder.db, "a@1")]

    with Ladder.create(tmp_path, RequestedSettings().for_new_ladder()) as ladder:
        yield count


def raised(line, error):
    return f'raised an exception.\nTraceback:\n  File "bot.py", line {line}, in choose\n{error}'


def test_an_exception_is_known_by_its_kind_and_its_line(count):
    errors = [(9, "IndexError"), (5, "KeyError: 'Jh'"), (5, "KeyError: 'Qs'"), (7, "KeyError: 1")]
    assert sorted(count("error", *(raised(*error) for error in errors))) == [(0, 1), (1, 2), (3, 1)]


def test_an_illegal_move_is_known_by_its_reason(count):
    reasons = ["it does not hold ♠9", "♥A does not follow clubs", "it does not hold ♦J"]
    moves = (f"made an illegal move, “play {n}”: {reason}." for n, reason in enumerate(reasons))
    assert count("illegal", *moves) == [(0, 2), (1, 1)]


def test_a_bot_cannot_fill_the_store_with_causes(count):
    found = count("error", *(raised(line, "KeyError") for line in [*range(50), 0]))
    assert (len(found), found[:2]) == (MOST_CAUSES + 1, [(MOST_CAUSES, 40), (0, 2)])
