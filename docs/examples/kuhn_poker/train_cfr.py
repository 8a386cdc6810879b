"""Train counterfactual regret minimisation on Kuhn poker, and write the result as a bot.

python train_cfr.py cfr
facedown ladder cfr random --game kuhn-poker --dir kuhn
"""

import json
import sys
from collections import defaultdict
from itertools import permutations
from pathlib import Path

from referee.games import load_game

ROUNDS = 300

BOT = """\
import json
from pathlib import Path

import facedown

BETS = json.loads(Path("bets.json").read_text())


def choose(view, turn):
    bets = turn.random.random() < BETS[str([view.card, *view.actions])]
    return view.legal_moves[bets]


facedown.run(choose)
"""

game = load_game("kuhn-poker")
regrets = defaultdict(lambda: [0.0, 0.0])
played = defaultdict(lambda: [0.0, 0.0])


def shares(weights):
    total = sum(weights)
    return [weight / total if total else 0.5 for weight in weights]


def walk(position, reach, policy):
    """Seat 0's expected chips from here. `reach` is each seat's chance of playing to here."""
    if outcome := position.outcome():
        return outcome.score[0]
    seat = position.mover
    view = position.view(seat)
    known = str([view.card, *view.actions])
    mix = policy.setdefault(known, shares([max(regret, 0) for regret in regrets[known]]))
    values = []
    for move, share in zip(view.legal_moves, mix, strict=True):
        after = position.copy()
        after.apply(move)
        further = [chance * share if each == seat else chance for each, chance in enumerate(reach)]
        values.append(walk(after, further, policy))
    mean = sum(share * value for share, value in zip(mix, values, strict=True))
    for index, value in enumerate(values):
        regrets[known][index] += reach[1 - seat] * (value - mean) * (-1) ** seat
        played[known][index] += reach[seat] * mix[index]
    return mean


def train():
    """Returns the mean value of the game to seat 0, which tends to -1/18."""
    total = 0
    for _ in range(ROUNDS):
        policy = {}
        for cards in permutations(game.messages.Card.values()[1:], 2):
            position = game.start()
            position.apply(game.messages.Chance(cards=cards))
            total += walk(position, [1, 1], policy) / 6
    return total / ROUNDS


if __name__ == "__main__":
    print(f"The first seat wins {train():.3f} chips a game.")
    folder = Path(sys.argv[1])
    folder.mkdir()
    (folder / "bot.py").write_text(BOT)
    bets = {known: shares(counts)[1] for known, counts in played.items()}
    (folder / "bets.json").write_text(json.dumps(bets, indent=1))
