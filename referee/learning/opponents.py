"""Bots that play in this process."""

from collections.abc import Callable
from runpy import run_path
from typing import Any

from facedown import Turn
from facedown.running import takes
from referee.errors import Refused
from referee.games import Game
from referee.spelling import suggestion

Opponent = Callable[[Any, Turn], Any]


def opponent(game: Game, bot: str | Callable[..., Any]) -> Opponent:
    """From a bundled bot's name, or a function such as `facedown.run` takes."""
    choose = _bundled(game, bot) if isinstance(bot, str) else bot
    return choose if takes(choose, 2) else lambda view, turn: choose(view)


def _bundled(game: Game, name: str) -> Callable[..., Any]:
    if not (path := game.bundled_bots.get(name.casefold())):
        raise Refused(
            f"{game.name} has no bundled bot {name!r}. {suggestion(name, game.bundled_bots)}"
        )
    names = run_path(str(path / "bot.py" if path.is_dir() else path))
    if choose_all := names.get("choose_all"):
        return lambda view: choose_all([view])[0]
    choose: Callable[..., Any] = names["choose"]
    return choose
