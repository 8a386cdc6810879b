"""The strength and speed of `search`. Run as `python -m tests.benchmarks.search [GAMES]`.

It plays, in one process, the very games of `facedown ladder search beginner --seed search`.
"""

import hashlib
import sys
from statistics import fmean
from time import process_time

from facedown import Turn
from facedown.euchre.bots import beginner, search
from facedown.v1.record_pb2 import KIND_LADDER
from ratings import Deals, Meeting
from ratings.elo import fit
from referee.arena.deal import turn_seeds
from referee.games import CHANCE, NOBODY, load_game
from referee.ladder.play.schedule import make_deal

KEY = hashlib.sha256(b"search").digest()
BEGINNER, SEARCH = BOTS = ("beginner@1", "search@1")


def play(deal, lineup, seconds):
    """One game's outcome. The CPU time of each move by `search` is added to `seconds`."""
    position = load_game("euchre").start()
    seeds = [turn_seeds(deal.bot_seed(), seat) for seat in range(len(lineup))]
    while (seat := position.mover) != NOBODY:
        if seat == CHANCE:
            step = position.draw(deal.luck())
        elif lineup[seat] == SEARCH:
            start = process_time()
            step = search.choose(position.view(seat), Turn(next(seeds[seat])))
            seconds.append(process_time() - start)
        else:
            step = beginner.choose(position.view(seat))
        position.apply(step)
    return position.outcome()


def main(games=2000):
    deals, seconds = [], []
    for number in range(1, games // 2 + 1):
        deal = make_deal(KEY, KIND_LADDER, 1, BOTS, number)
        wins = sum(
            play(deal, lineup, seconds).places[lineup.index(BEGINNER)] == 2
            for lineup in deal.lineups(4)
        )
        deals.append(Deals((Meeting(1, 0, wins, 2),), 1))
        if number % 50 == 0 or number == games // 2:
            rating = fit(deals, anchor=0)[1]
            print(
                f"{2 * number} games: {rating.value:.0f} Elo "
                f"({rating.low:.0f} to {rating.high:.0f}),"
                f" {fmean(seconds) * 1e3:.2f} ms a move and at most {max(seconds) * 1e3:.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
