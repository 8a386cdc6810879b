from random import Random

import pytest

from facedown.v1.record_pb2 import Record
from ratings.scale import expected_score
from referee.improve.evidence import Evidence
from referee.improve.matchup import Matchup
from referee.ladder.settings import RequestedSettings
from referee.ladder.store.ladder import Ladder


def evidence_of(folder, elos, deals, **options):
    """`elos` has new, old and any rivals. Their games are drawn, and not played."""
    random, matchup = Random(1), Matchup("new", "old", tuple(elos)[2:], "games")

    def game(bot, rival):
        has_won = random.random() < expected_score(elos[bot] - elos[rival])
        return Record(seats=[bot, rival] * 2, score=[0, 0], places=[2 - has_won, 1 + has_won])

    with Ladder.create(folder, RequestedSettings().for_new_ladder()) as ladder:
        evidence = Evidence(ladder, matchup, 20, **options)
    for _ in range(deals):
        evidence._add([[game(*arm.bots), game(*arm.bots)] for arm in evidence.arms])
    return evidence


@pytest.mark.parametrize("rivals", [{"a": 0}, {"a": -400}, {"a": -500, "b": 500}], ids=str)
def test_a_lead_is_the_same_whoever_the_rivals_are(tmp_path, rivals):
    found = evidence_of(tmp_path, {"new": 40, "old": -40} | rivals, 3000).comparison
    assert 30 < found.low < 80 < found.high < 130


def test_a_test_that_plays_all_its_games_has_the_verdict_of_its_last_interval(tmp_path):
    evidence = evidence_of(tmp_path, {"new": 6, "old": 0}, 30_000, reads_all=True)
    assert (evidence.comparison.verdict, evidence.verdict) == ("close", "better")
