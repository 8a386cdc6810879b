"""The rules of games. Nothing here does I/O in play, or knows of clocks, trio or gRPC."""

from referee.games.game import Figure, Game
from referee.games.luck import Luck
from referee.games.methods import Method, SingleHands
from referee.games.position import Position
from referee.games.registry import DEFAULT_GAME, game_names, load_game
from referee.games.scoring import Scoring
from referee.games.state import CHANCE, NOBODY, Illegal, Outcome, State
from referee.games.teller import Moment, Teller

__all__ = [
    "CHANCE",
    "DEFAULT_GAME",
    "NOBODY",
    "Figure",
    "Game",
    "Illegal",
    "Luck",
    "Method",
    "Moment",
    "Outcome",
    "Position",
    "Scoring",
    "SingleHands",
    "State",
    "Teller",
    "game_names",
    "load_game",
]
