"""How long a game usually is, for estimates that are wanted before any has been played."""

from random import Random

from referee.games.game import Game
from referee.games.luck import Luck
from referee.games.state import CHANCE, NOBODY

_GAMES = 8
_ENOUGH_STEPS = 1000


def usual_turns(game: Game, rules: bytes) -> float:
    """The turns of all seats in one game, from a few in which they move mostly at random.

    Half of the moves are the first that is listed. That is usually the quiet one, such as a pass,
    and games without it are far shorter than those of any real bot.
    """
    random, games, turns = Random(0), 0, 0
    while games < _GAMES and turns < _ENOUGH_STEPS:
        position, luck = game.restart(rules), Luck(random.randbytes(8))
        games += 1
        for _ in range(game.most_steps):
            if position.mover == NOBODY:
                break
            if position.mover == CHANCE:
                position.apply(position.draw(luck))
            else:
                position.apply(random.choice(position.legal_moves[: random.choice((1, None))]))
                turns += 1
    return max(turns / games, 1)
