"""The example of an outside game, which `make test` installs as its author would."""

import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pyspiel

from referee.games import load_game

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "kuhn_poker"


def test_it_is_under_120_lines():
    assert len((EXAMPLE / "kuhn_poker" / "__init__.py").read_text().splitlines()) < 120


def test_every_position_agrees_with_open_spiel():
    game, known, ends = load_game("kuhn-poker"), set(), 0

    def walk(ours, theirs):
        nonlocal ends
        if theirs.is_terminal():
            assert list(ours.outcome().score) == theirs.returns()
            ends += 1
            return
        assert ours.mover == theirs.current_player()
        known.add((ours.state.view(ours.mover), theirs.information_state_string()))
        for move, action in zip(ours.legal_moves, theirs.legal_actions(), strict=True):
            (after := ours.copy()).apply(move)
            walk(after, theirs.child(action))

    for first, second in permutations(range(3), 2):
        (ours := game.start()).apply(game.messages.Chance(cards=[first + 1, second + 1]))
        walk(ours, pyspiel.load_game("kuhn_poker").new_initial_state().child(first).child(second))
    assert ends == 30
    assert len(known) == len(dict(known)) == len({state for _, state in known}) == 12


def test_a_trained_bot_with_no_generated_code_plays_a_ladder(shell):
    trained = subprocess.check_output(
        [sys.executable, EXAMPLE / "train_cfr.py", "cfr"], cwd=shell.folder, text=True
    )
    assert abs(float(trained.split()[4]) + 1 / 18) < 0.01
    standings = shell.json("ladder", "cfr", "--game", "kuhn-poker", "--workers", 1)
    assert {(bot["name"], bot["games"], bot["forfeits"]) for bot in standings["bots"]} == {
        ("cfr", 400, 0),
        ("random", 400, 0),
    }
    assert "Chance: cards: [CARD_" in shell.run("replay", "1-1a").stdout
