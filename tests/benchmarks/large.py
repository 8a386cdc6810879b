"""A ladder of 100 bots and a million games, made by copying a few real deals under other names.

Its bots run, and it passes `facedown verify`. Run `python -m tests.benchmarks.large DIR`.
"""

import math
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import trio

from facedown.v1.record_pb2 import KIND_LADDER, DealRecords
from referee.arena.deal import ROTATIONS
from referee.games import load_game
from referee.games.game import RANDOM_BOT
from referee.ladder import results, roster
from referee.ladder.play.messages import Update
from referee.ladder.play.pool import LocalPool
from referee.ladder.play.schedule import round_robin
from referee.ladder.round_robin import play_ladder
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.store import deals as stored
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import pairing_ids
from referee.ladder.tally import Tally, Topic
from referee.replay.verify import check_record

SPREAD = 200
"""The standard deviation of the bots' true ratings."""

# As strong as `random`, with other moves, so that deals come out in all four ways.
TWIN = """import facedown
facedown.run(lambda view, turn: view.legal_moves[~turn.seed % len(view.legal_moves)])
"""


def make_large_ladder(folder, bots=100, games=1_000_000):
    """Every game that is due is stored, so raise `--games` to have it play."""
    samples, random = _real_deals(), Random(1)
    deals = math.ceil(games / math.comb(bots, 2) / 2)
    with open_staging(folder, RequestedSettings(games=2 * deals)) as staging:
        named = [f"bot{number:03}={RANDOM_BOT}" for number in range(1, bots)]
        ladder = staging.ladder()
        field = staging.candidates([staging.settings.game.reference_bot, *named])
        roster.save(ladder, field, enter=True)
        elos = {bot.label: random.gauss(0, SPREAD) for bot in roster.active(ladder)}
        pairings = round_robin(elos, 2)
        ladder.db.run("PRAGMA synchronous = OFF")
        for pairing, pair in zip(
            pairing_ids(ladder.db, KIND_LADDER, pairings), pairings, strict=True
        ):
            chance = 1 / (1 + 10 ** ((elos[pair[1]] - elos[pair[0]]) / 400))
            update, tally = Update(), Tally()
            for number in range(1, deals + 1):
                places = tuple(random.choices([1, 2], [chance, 1 - chance], k=2))
                sample = random.choice(samples[places])
                update.deals.append(_renamed(sample, pair, pairing, number, tally))
            for bot in pair:
                tally.add(Topic.THINKING, bot, "", 2000 * deals, 200 * deals)
            update.sums = tally.sums()
            update.store(ladder, KIND_LADDER)


def _real_deals():
    """By the first bot's places: each deal's bots, its records, and the states they end in."""
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder, twin = Path(scratch, "ladder"), Path(scratch, "twin.py")
        twin.write_text(TWIN)
        twins = ["random", str(twin)]
        trio.run(
            play_ladder, folder, twins, RequestedSettings(seed="large", games=80), LocalPool(1)
        )
        with Ladder.open(folder) as ladder:
            for (blob,) in ladder.db.run("SELECT games FROM records"):
                records = stored.unpack(blob)
                pair = sorted(set(records[0].seats))
                states = [check_record(record) for record in records]
                result = results.deal_result(tuple(pair), records)
                samples[tuple(game[0].place for game in result)].append((pair, records, states))
    return samples


def _renamed(sample, pair, pairing, number, tally):
    twins, records, states = sample
    names, duplicate = dict(zip(twins, pair, strict=True)), DealRecords(records=records)
    for rotation, record, state in zip(ROTATIONS, duplicate.records, states, strict=False):
        lineup = tuple(names[bot] for bot in record.seats)
        record.id, record.deal, record.seats[:] = f"{pairing}-{number}{rotation}", number, lineup
        tally.add_game(load_game(record.game), record, lineup, state)
    result = results.deal_result(pair, duplicate.records)
    tally.add_deal(pair, result)
    return stored.PlayedDeal(pairing, number, result, False, stored.pack(duplicate))


if __name__ == "__main__":
    make_large_ladder(Path(sys.argv[1]))
