import numpy as np
import pytest

from ratings.amounts import mean_a_game


@pytest.mark.parametrize("deals", [1, 10, 200])
def test_the_interval_holds_for_an_amount_that_is_rare(deals):
    draws = 300 * (np.random.default_rng(deals).random((500, deals)) < 0.02)
    found = [mean_a_game([(amount, 2) for amount in row], 300) for row in draws.tolist()]
    assert np.mean([low < 3 < high for _, low, high in found]) >= 0.95
    assert np.mean([high - low for _, low, high in found]) < 1300 / deals**0.75
