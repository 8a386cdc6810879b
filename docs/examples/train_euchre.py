"""Trains a Euchre bot by self-play, and writes a folder that `facedown ladder` takes.

    python train_euchre.py mybot --minutes 10

An actor picks moves from its seat's features. A critic, which also sees the other hands, says
whether each move turned out better than expected, and the actor does more of those that did.
Run it again to go on from the checkpoint beside the folder.
"""

import argparse
import pickle
import shutil
import time
from contextlib import suppress
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from facedown.euchre.bots.expert import bot as expert
from facedown.euchre.encoder import ENCODER, SLOTS
from referee.games.euchre.chances import chances
from referee.learning import BatchedEnv

TABLES, STEPS = 256, 24  # For each update.
ACTOR = (ENCODER.features, 256, 256, 128, ENCODER.actions)
CRITIC = (ENCODER.features + 3 * SLOTS, 192, 192, 96, 1)
LEARNING_RATE = 5e-3
ENTROPY = 0.03  # Its reward, which like the learning rate falls as time runs out.
CURIOSITY = 10  # Over the updates so far, a pull towards every legal move. Or nobody would call.
FORESIGHT = 0.8  # How far a move is judged by what followed, and not by the critic's next word.
HOUSE_RULES = ({"stick_the_dealer": True}, {"deck": 32, "benny": True, "stick_the_dealer": True})
STANDARD_UPDATES = 7  # Between two under house rules.

random = np.random.default_rng()


class Network:
    """Hidden layers learn by Muon, which takes a step of even size in every direction."""

    def __init__(self, sizes):
        self.layers = [
            random.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self.layers[-1] *= 0.01
        self.momentum = [np.zeros_like(layer) for layer in self.layers]
        self.squares = np.full_like(self.layers[-1], 1e-6)
        self.is_seen, self.updates = np.zeros(sizes[0], bool), 0

    def __call__(self, features):
        return expert.activations(self.layers, features)

    def learn(self, passes, errors, rate):
        """Takes the activations of some calls, and the gradient of the loss at their outputs."""
        inputs = [np.concatenate(layer) for layer in zip(*passes, strict=True)][:-1]
        self.is_seen |= inputs[0].any(axis=0)
        self.updates += 1
        errors = errors / len(errors)
        for depth in reversed(range(len(self.layers))):
            layer, momentum = self.layers[depth], self.momentum[depth]
            gradient = np.vstack([inputs[depth].T @ errors, errors.sum(axis=0)])
            if depth:
                errors = errors @ layer[:-1].T
                errors *= inputs[depth] > 0
            momentum += 0.1 * (gradient - momentum)
            if layer is self.layers[-1]:
                self.squares += 0.01 * (gradient**2 - self.squares)
                step = momentum / np.sqrt(self.squares + 1e-12)
            else:
                step = 0.2 * max(layer.shape) ** 0.5 * orthogonal(momentum)
            layer -= rate * (step + 0.1 * layer)


def orthogonal(matrix):
    """The matrix with all of its singular values near 1, by Newton and Schulz's iteration."""
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix


class SelfPlay:
    """Tables at which a hand is worth what it does to side 0's chance of winning the game."""

    def __init__(self, **rules):
        self.env = BatchedEnv("euchre", TABLES, rewards="hand", **rules)
        self.chances = chances(self.env.rules.SerializeToString())
        self.standing = np.array([*map(standing, self.env.states)])

    def step(self, actions):
        """Each table's reward, in units of its hand's stakes, and whether the hand has ended."""
        states = self.env.states
        ended = self.env.step(actions).hand_ended
        rewards = np.zeros(TABLES, np.float32)
        for row in np.flatnonzero(ended):
            before, after = (0, *self.standing[row]), (0, *standing(states[row]))
            gain = self.chances.wins[after] - self.chances.wins[before]
            rewards[row] = gain / self.chances.stakes[before]
        states = self.env.states
        for row in np.flatnonzero(ended):
            self.standing[row] = standing(states[row])
        return rewards, ended

    def all_cards(self, rows):
        """The features at these tables, and which slots each of the other three seats holds."""
        states, batch, owners = self.env.states, self.env.batch, []
        for row in rows.tolist():
            seat, hands = states[row].mover, states[row].cards
            left, partner, right = hands[seat - 3], hands[seat - 2], hands[seat - 1]
            marks = b"L" * len(left) + b"P" * len(partner) + b"R" * len(right)
            table = bytes.maketrans(left + partner + right, marks)
            owners.append(batch.readings[row].legend.translate(table))
        owners = np.frombuffer(b"".join(owners), np.uint8).reshape(-1, SLOTS)
        return np.hstack([batch.features[rows], *(owners == mark for mark in b"LPR")])

    @property
    def signs(self):
        return (1 - 2 * (self.env.seats % 2)).astype(np.float32)


def standing(state):
    """The side that deals, and the score. The next hand has been dealt by the time we look."""
    return state.dealer % 2, *state.score


def update(actor, critic, play, strength):
    """Play a few steps at every table, and learn from the moves that were not forced."""
    acted, judged, slopes, spreads, steps = [], [], [], [], []
    entropy, curiosity = ENTROPY * strength, CURIOSITY / (100 + actor.updates)
    for _ in range(STEPS):
        batch, signs = play.env.batch, play.signs
        actions, rows = batch.mask.argmax(axis=1), np.flatnonzero(batch.mask.sum(axis=1) > 1)
        acted.append(actor(batch.features[rows]))
        judged.append(critic(play.all_cards(rows)))
        actions[rows], slope, to_entropy, to_even = sample(acted[-1][-1], batch.mask[rows])
        slopes.append(slope)
        spreads.append(entropy * to_entropy + curiosity * to_even)
        steps.append((rows, signs[rows], judged[-1][-1][:, 0], *play.step(actions)))

    # From the last step back: what side 0 can expect, given what we know followed.
    outlook = play.signs * critic(play.all_cards(np.arange(TABLES)))[-1][:, 0]
    surprises = []
    for rows, signs, values, rewards, ended in reversed(steps):
        outlook = np.where(ended, rewards, outlook)
        surprises.insert(0, signs * outlook[rows] - values)
        outlook[rows] = signs * (values + FORESIGHT * surprises[0])
    surprise = np.concatenate(surprises)[:, None]

    gains = surprise * np.concatenate(slopes) + np.concatenate(spreads)
    actor.learn(acted, -gains, LEARNING_RATE * strength)
    critic.learn(judged, -surprise, LEARNING_RATE * strength)
    return len(surprise)


def sample(preferences, mask):
    """An action for each row, and the gradients towards it, more entropy and an even choice."""
    logs = np.where(mask, preferences, np.float32(-1e4))
    logs -= logs.max(axis=1, keepdims=True)
    shares = np.exp(np.maximum(logs, -30)) * mask
    shares /= shares.sum(axis=1, keepdims=True)
    running = shares.cumsum(axis=1)
    actions = (running > running[:, -1:] * random.random((len(mask), 1))).argmax(axis=1)
    slope = -shares
    slope[np.arange(len(mask)), actions] += 1
    to_entropy = shares * ((shares * logs).sum(axis=1, keepdims=True) - logs)
    return actions, slope, to_entropy, mask / mask.sum(1, np.float32, keepdims=True) - shares


def save(actor, critic, minutes, folder, checkpoint):
    """A feature that never came up, such as another house rule, is given no say."""
    first, *others = actor.layers
    layers = [first * np.append(actor.is_seen, True)[:, None], *others]
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(expert.__file__, folder / "bot.py")
    np.savez(folder / expert.WEIGHTS.name, *(layer.astype(np.float16) for layer in layers))
    unfinished = checkpoint.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps((actor, critic, minutes)))
    unfinished.replace(checkpoint)


def main(folder, minutes):
    checkpoint = folder.resolve().with_name(f"{folder.resolve().name}.checkpoint")
    *networks, earlier = (
        pickle.loads(checkpoint.read_bytes())
        if checkpoint.exists()
        else (Network(ACTOR), Network(CRITIC), 0)
    )
    standard = [SelfPlay()] * STANDARD_UPDATES
    plays = [play for rules in HOUSE_RULES for play in (*standard, SelfPlay(**rules))]
    began, spent, decisions = time.monotonic(), 0, 0
    with suppress(KeyboardInterrupt):
        for number, play in enumerate(cycle(plays), start=1):
            # A second run learns as gently as the end of one long run would.
            decisions += update(*networks, play, max((minutes - spent) / (earlier + minutes), 0.01))
            if (spent := (time.monotonic() - began) / 60) >= minutes:
                break
            if number % 200 == 0:
                save(*networks, earlier + spent, folder, checkpoint)
                print(f"{decisions:,} decisions, {minutes - spent:.1f} minutes left", flush=True)
    save(*networks, earlier + spent, folder, checkpoint)
    print(f"Rate it with: facedown ladder {folder} beginner")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a Euchre bot by self-play.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    main(**vars(parser.parse_args()))
