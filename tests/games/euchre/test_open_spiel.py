"""OpenSpiel's Euchre as an oracle.

It plays one hand to an episode, and asks about going alone after the discard. So each hand is
played there first, and then here with the same choices.
"""

from collections import Counter
from random import Random

import pyspiel
import pytest

from facedown import euchre
from referee.games import NOBODY
from referee.games.euchre.dealing import deal
from tests.games.euchre.table import EUCHRE

PASS, FIRST_SUIT, ALONE, TOGETHER = 24, 25, 29, 30
NAMES = [rank + suit for rank in "9TJQKA" for suit in "cdhs"]


def play_there(game, random):
    """Chance's outcomes, each decision as (seat, legal actions, action), and the returns."""
    state, drawn, decisions = game.new_initial_state(), [], []
    while not state.is_terminal():
        legal = state.legal_actions()
        action = PASS if PASS in legal and random.random() < 0.75 else random.choice(legal)
        if state.is_chance_node():
            drawn.append(action := random.choice(legal))
        else:
            decisions.append((state.current_player(), legal, action))
        state.apply_action(action)
    return drawn, decisions, state.returns()


def as_action(move):
    if move.action == euchre.ACTION_CALL:
        return FIRST_SUIT + move.suit - 1
    return (
        NAMES.index(euchre.engine.NAMES[euchre.engine.code(move.card)])
        if move.HasField("card")
        else PASS
    )


def play_here(options, drawn, decisions):
    dealer, *cards = drawn
    hands = [[NAMES[card] for card in cards[(seat - dealer) % 4 : 20 : 4]] for seat in range(4)]
    dealt = [*(name for hand in hands for name in hand), NAMES[cards[20]]]
    position = EUCHRE.start(target=0, max_hands=1, **options)
    position.apply(deal(dealer, dealt + [name for name in NAMES if name not in dealt]))

    lone = [(seat, action == ALONE) for seat, legal, action in decisions if ALONE in legal]
    for seat, legal, action in decisions:
        if ALONE in legal:
            continue
        while position.view(0).phase == euchre.PHASE_DEFEND_ALONE:
            position.apply(position.legal_moves[dict(lone[1:]).get(position.mover, False)])
        assert (position.mover, sorted({as_action(move) for move in position.legal_moves})) == (
            seat,
            sorted(legal),
        )
        position.apply(
            next(
                m
                for m in position.legal_moves
                if as_action(m) == action and m.alone == (bool(m.suit) and lone[0][1])
            )
        )
    assert position.mover == NOBODY
    return position


@pytest.mark.parametrize(
    ("stick", "defend", "hands"), [(False, False, 3000), (True, False, 1000), (True, True, 3000)]
)
def test_legal_moves_and_points_agree(stick, defend, hands):
    game = pyspiel.load_game("euchre", {"stick_the_dealer": stick, "allow_lone_defender": defend})
    random, seen = Random(7), Counter()
    for _ in range(hands):
        drawn, decisions, returns = play_there(game, random)
        lone = [action == ALONE for _, legal, action in decisions if ALONE in legal]
        if any(lone[1:]) and not lone[0]:
            continue  # There a seat may defend alone against two makers, and here it may not.
        position = play_here({"stick_the_dealer": stick, "defend_alone": defend}, drawn, decisions)
        ours, theirs = position.outcome().score
        assert ours - theirs == returns[0]
        view = position.view(0)
        seen[view.calls[-1].phase, len(view.sitting_out), ours + theirs] += 1
    assert any(phase == euchre.PHASE_SECOND_ROUND and points for phase, _, points in seen)
    assert stick or seen[euchre.PHASE_SECOND_ROUND, 0, 0] > 500
    assert not defend or seen[euchre.PHASE_DEFEND_ALONE, 2, 4] > 100
