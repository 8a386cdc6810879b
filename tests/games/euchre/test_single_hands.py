from math import atanh, tanh
from statistics import fmean, stdev

import pytest

from facedown.euchre.bots import beginner, simple
from referee.games import CHANCE, NOBODY, Luck
from referee.games.euchre.chances import chances
from tests.games.euchre.table import EUCHRE
from tests.games.euchre.test_combinations import combinations


def encoded(**options):
    return EUCHRE.rules(**options).SerializeToString()


def played(options, luck, bots, hands=None):
    position = EUCHRE.start(**options)
    if hands:
        position.state.apply(hands.opening(luck))
    while (seat := position.mover) != NOBODY:
        view = position.view(seat) if seat != CHANCE else None
        position.apply(bots[seat % 2].choose(view) if view else position.draw(luck))
    return position.state


def test_the_chances_are_those_of_a_race():
    table = chances(encoded())
    wins = table.wins[0]
    assert wins[0, :10, :10] == pytest.approx(1 - wins[1, :10, :10].T)
    assert wins[0, 9, 0] > 0.99 > wins[0, 5, 2] > wins[0, 0, 0] > 0.5 > wins[0, 2, 5]
    assert 10 < table.visits.sum() < 13


@pytest.mark.parametrize("options", [{"target": 4}, {"target": 0, "max_hands": 3}, {"target": 1}])
def test_hands_foretell_the_share_of_games(options):
    hands, lucks = EUCHRE.single_hands(encoded(**options)), [Luck(b"%d" % n) for n in range(500)]

    def duplicates(value, hands=None):
        both = ((beginner, simple), (simple, beginner))
        games = [[value(played(options, luck, bots, hands)) for bots in both] for luck in lucks]
        return [(first - second) / 2 for first, second in games]

    worths = duplicates(hands.worth, hands)
    foretold = tanh(hands.ranges * atanh(fmean(worths)))  # Leads add up on the Elo scale.
    true = duplicates(lambda state: EUCHRE.results(None, state.outcome())[0])
    noise = (hands.ranges * stdev(worths) * (1 - foretold**2) + stdev(true)) / len(lucks) ** 0.5
    assert fmean(true) > 2 * noise > abs(foretold - fmean(true))


def test_under_any_rules_a_hand_is_worth_from_minus_one_to_one_and_shows_its_place_in_a_game():
    for options in combinations(8):
        options |= {"max_hands": 30, "target": 5}
        hands = EUCHRE.single_hands(encoded(**options))
        states = [played(options, Luck(b"%d" % n), (beginner, simple), hands) for n in range(40)]
        assert all(abs(hands.worth(state)) <= 1 + 1e-9 for state in states)
        assert all(len(state.results) == 1 and min(state.outcome().score) == 0 for state in states)
        assert len({(state.single_hand.single_hand, *state.score) for state in states}) > 15


def test_games_too_long_for_a_table_have_no_single_hands():
    assert EUCHRE.single_hands(encoded(target=1000)) is None
