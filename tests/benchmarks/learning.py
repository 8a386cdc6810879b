"""Steps a second with features and masks, beside OpenSpiel: python -m tests.benchmarks.learning

Each environment takes random legal actions on one core. Choosing them is not timed.
"""

from random import choice
from time import process_time

import numpy as np
from open_spiel.python import rl_environment

from referee import learning
from tests.benchmarks.runs import side_by_side

STEPS = 30_000


def open_spiel():
    env, seconds = rl_environment.Environment("euchre"), 0
    step = env.reset()
    for _ in range(STEPS):
        seen = step.observations
        action = None if step.last() else choice(seen["legal_actions"][seen["current_player"]])
        began = process_time()
        step = env.reset() if action is None else env.step([action])
        seconds += process_time() - began
    return STEPS / seconds


def batched(game, tables=1024):
    env, seconds = learning.BatchedEnv(game, tables), 0
    for _ in range(rounds := 3 * STEPS // tables):
        actions = (np.random.random(env.batch.mask.shape) * env.batch.mask).argmax(axis=1)
        began = process_time()
        env.step(actions)
        seconds += process_time() - began
    return rounds * tables / seconds


def pettingzoo(game):
    env, seconds = learning.env(game), 0
    env.reset()
    for _ in range(STEPS):
        began = process_time()
        seen, _, is_over, *_ = env.last()
        seconds += process_time() - began
        action = None if is_over else choice(np.flatnonzero(seen["action_mask"]))
        began = process_time()
        env.reset() if is_over else env.step(action)
        seconds += process_time() - began
    return STEPS / seconds


if __name__ == "__main__":
    for ours in (batched, pettingzoo):
        names = ours.__name__, "OpenSpiel"
        side_by_side("euchre", lambda ours=ours: ours("euchre"), open_spiel, names)
        print(*(f"{game} {ours(game):,.0f}" for game in ("liars-dice", "holdem")), sep=", ")
