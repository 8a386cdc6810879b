from statistics import fmean, stdev

import pytest

from facedown import holdem
from referee.games import CHANCE, NOBODY, Luck, load_game

HOLDEM = load_game("holdem")


def peeking(view):
    """Its bets depend on its cards, which is what could bias the terms."""
    ranks = [card.rank for card in (*view.hole_cards, *view.board)]
    if len(set(ranks)) < len(ranks) or min(ranks[:2]) > 10:
        return holdem.raise_by_pot(view, 3)
    return holdem.check_or_fold(view) if view.board else holdem.check_or_call(view)


def scores_and_luck(choose, games, **options):
    rules, rows = HOLDEM.rules(hands=1, **options), []
    for number in range(games):
        position, luck, steps = HOLDEM.start(hands=1, **options), Luck(b"%d" % number), []
        while (seat := position.mover) != NOBODY:
            step = position.draw(luck) if seat == CHANCE else choose(position.view(seat))
            position.apply(step)
            steps.append(step.SerializeToString())
        owed = HOLDEM.luck_in(rules, steps, luck)
        assert sum(owed) == pytest.approx(0, abs=1e-6)
        rows.append((position.outcome().score[0], owed[0]))
    return rows


@pytest.mark.parametrize("seats", [2, 4])
def test_luck_is_nothing_on_average_and_explains_part_of_the_score(seats):
    scores, luck = zip(*scores_and_luck(peeking, 2500, seats=seats, stack=2000), strict=True)
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert stdev(map(float.__sub__, map(float, scores), luck)) < 0.8 * stdev(scores)


def test_an_all_in_is_worth_its_equity():
    rows = scores_and_luck(lambda view: holdem.raise_to(view, 10**6), 60)
    assert {abs(score) for score, _ in rows} <= {0, 20_000}
    assert all(abs(score - luck) < 0.9 * 20_000 for score, luck in rows)
    assert stdev(score - luck for score, luck in rows) < 0.4 * 20_000
