"""Finding the installed games. Facedown's own are entry points like any other."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from referee.errors import RefereeFault, Refused
from referee.games.game import Game
from referee.spelling import plain, suggestion

DEFAULT_GAME = "euchre"


@cache
def _entries() -> dict[str, EntryPoint]:
    return {plain(entry.name): entry for entry in entry_points(group="facedown.games")}


def game_names() -> list[str]:
    return sorted(entry.name for entry in _entries().values())


def load_game(name: str) -> Game:
    entry = _entries().get(plain(name))
    if entry is None:
        raise Refused(f"No game called {name!r} is installed. {suggestion(name, game_names())}")
    try:
        game = entry.load()
    except Exception as error:
        raise RefereeFault(f"The game {entry.name} failed to load: {error!r}") from error
    if not isinstance(game, Game) or game.name != entry.name:
        raise RefereeFault(f"{entry.value} is not a referee.games.Game named {entry.name!r}.")
    return game
