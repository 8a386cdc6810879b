from array import array
from dataclasses import replace

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from facedown.encoding import Encoder, Reading
from referee import learning
from referee.errors import Refused
from referee.games import load_game

GAMES = [("euchre", {"target": 3}), ("liars-dice", {"seats": 3}), ("holdem", {"hands": 4})]
games = pytest.mark.parametrize(("game", "rules"), GAMES)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # The checkers' advice.


def any_legal(mask, rng):
    return (rng.random(mask.shape) * mask).argmax(axis=-1)


@games
@pytest.mark.parametrize("rewards", ["hand", "game"])
def test_pettingzoos_own_tests_pass(game, rules, rewards):
    api_test(learning.env(game, rewards=rewards, **rules), num_cycles=300)
    seed_test(lambda: learning.env(game, rewards=rewards, **rules), num_cycles=100)


def test_gymnasiums_own_checks_pass():
    class Legal(type(learning.gym_env("euchre"))):
        def step(self, action):  # The checker knows nothing of masks.
            return super().step(self.action_masks().argmax())

    env = learning.gym_env("euchre")
    env.__class__ = Legal
    check_env(env, skip_render_check=True)


@pytest.mark.parametrize(
    ("others", "reward"), [("expert", -1), (lambda view: view.legal_moves[0], 0)]
)
def test_a_seat_that_only_passes_loses_to_a_bot_and_draws_with_its_like(others, reward):
    env = learning.gym_env("euchre", [others, lambda view, turn: view.legal_moves[0], others])
    for seed in range(3):
        _, info = env.reset(seed=seed)
        rewards, is_over = [], False
        while not is_over:
            mask = info["action_mask"]
            _, earned, is_over, _, info = env.step(33 if mask[33] else mask.argmax())
            rewards.append(earned)
        assert rewards == [0] * (len(rewards) - 1) + [reward]


@games
def test_a_batchs_rewards_by_the_hand_add_up_to_those_of_the_game(game, rules):
    by_hand, by_game = (
        learning.BatchedEnv(game, 16, seed=1, rewards=rewards, **rules)
        for rewards in ("hand", "game")
    )
    rng, totals, ended = np.random.default_rng(0), np.zeros((16, by_hand.sides)), 0
    while ended < 30:
        assert (by_hand.batch.features == by_game.batch.features).all()
        actions = any_legal(by_hand.batch.mask, rng)
        hands, whole = by_hand.step(actions), by_game.step(actions)
        totals += hands.rewards
        assert (
            not hands.rewards[~hands.hand_ended].any()
            and not whole.rewards[~whole.game_ended].any()
        )
        assert hands.rewards.sum(axis=1) == pytest.approx(0, abs=1e-2)
        for row in np.flatnonzero(whole.game_ended):
            assert totals[row].argmax() == whole.rewards[row].argmax()
            if game == "holdem":
                assert totals[row] == pytest.approx(whole.rewards[row])
            totals[row], ended = 0, ended + 1


def test_an_illegal_action_takes_no_step_at_any_table():
    env = learning.BatchedEnv("euchre", 2, seed=0)
    before = [state.view(0) for state in env.states]
    with pytest.raises(ValueError, match="action 0 is not legal"):
        env.step([33, 0])
    assert [state.view(0) for state in env.states] == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: learning.env("euchre", rewards="trick"), "'hand' or 'game'"),
        (lambda: learning.gym_env("euchre", "beginer"), "beginner"),
        (lambda: learning.gym_env("euchre", ["simple"]), "3 other seats"),
        (lambda: learning.env(replace(load_game("euchre"), encoder="")), "no encoder"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises(Refused, match=words):
        make()


class CountsBids(Encoder):
    features, actions = 1, 2
    move_type = load_game("liars-dice").messages.Move

    def read(self, view):
        seen = load_game("liars-dice").messages.View.FromString(view)
        moves = {index: move.SerializeToString() for index, move in enumerate(seen.legal_moves[:2])}
        return Reading(array("f", [len(seen.bids)]), moves)


def test_a_game_can_bring_its_own_encoder(monkeypatch):
    monkeypatch.setattr(learning, "OUTSIDE", CountsBids(), raising=False)
    env = learning.BatchedEnv(
        replace(load_game("liars-dice"), encoder="referee.learning:OUTSIDE"), 2
    )
    env.step([0, 1])
    assert (env.batch.features.tolist(), env.seats.tolist()) == ([[1], [1]], [1, 1])
