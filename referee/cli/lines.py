"""The command that shows what a bot on lines reads."""

import sys
from typing import Annotated

from typer import Argument, Option

from referee.cli import options as o
from referee.cli.games import GameId
from referee.errors import Refused


def lines(
    recorded: Annotated[
        str | None,
        Argument(
            metavar="[ID|FILE]", help="A game's id, or a file of games.  [default: a random game]"
        ),
    ] = None,
    step: Annotated[int | None, Option(metavar="N", help="Only this turn of that game.")] = None,
    game: Annotated[
        str | None, Option(metavar="NAME", help="The random game's.  [default: the ladder's]")
    ] = None,
    game_id: GameId = None,
    folder: o.Folder = o.DEFAULT_FOLDER,
) -> None:
    """Print a game's turns as the lines of JSON that a bot reads."""
    from referee.ladder.settings import RequestedSettings
    from referee.replay.games import load
    from referee.replay.lines import recorded_lines, sample_lines

    if recorded is None:
        if step is not None or game_id is not None:
            raise Refused("--step and --id are for a recorded game. Give its id or its file.")
        sys.stdout.buffer.writelines(sample_lines(folder, RequestedSettings(game=game)))
    elif game is not None:
        raise Refused("A recorded game says which game it is. Leave out --game.")
    else:
        record, _ = load(recorded, folder, game_id)
        sys.stdout.buffer.writelines(recorded_lines(folder, record, step))
