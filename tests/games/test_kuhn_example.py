"""The example of an outside game, which `make test` installs as its author would."""

import json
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
    kuhn = ("--game", "kuhn-poker", "--workers", 1, "--seed", 1)
    standings = shell.json("ladder", "cfr", *kuhn, "--games", 4000)
    cfr, random = standings["bots"]
    assert (standings["ranked_by"], cfr["name"], cfr["elo"], cfr["forfeits"]) == (
        "score",
        "cfr",
        None,
        0,
    )
    assert (
        random["high"] < 0 < cfr["low"] < exact_value(shell.folder / "cfr/bets.json") < cfr["high"]
    )
    assert cfr["score"] == cfr["against"]["random@1"]["score"] == -random["score"]
    assert "Chance: cards: [CARD_" in shell.run("replay", "1-1a").stdout

    lead = shell.json("compare", "cfr", "random", "--workers", 1)
    assert (lead["verdict"], lead["elo"], lead["unit"]) == ("better", None, "chips a game")
    assert 0 < lead["low"] < lead["score"] < lead["high"]


def exact_value(bets_file):
    """The trained bot's mean against `random`, from the whole game tree."""
    game, bets = load_game("kuhn-poker"), json.loads(bets_file.read_text())

    def value(position, seat):
        if outcome := position.outcome():
            return outcome.score[seat]
        view = position.view(position.mover)
        bet = bets[str([view.card, *view.actions])] if position.mover == seat else 0.5
        total = 0
        for move, chance in zip(view.legal_moves, (1 - bet, bet), strict=True):
            (after := position.copy()).apply(move)
            total += chance * value(after, seat)
        return total

    values = []
    for cards in permutations((1, 2, 3), 2):
        (position := game.start()).apply(game.messages.Chance(cards=cards))
        values += [value(position, seat) for seat in (0, 1)]
    return sum(values) / len(values)
