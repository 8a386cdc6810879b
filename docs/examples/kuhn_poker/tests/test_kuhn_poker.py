from kuhn_poker import GAME

from referee.games.conformance import check_game


def test_it_conforms():
    check_game(GAME, games=100)
    check_game(GAME, ante=3)
