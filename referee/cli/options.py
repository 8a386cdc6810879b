"""The options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

DEFAULT_FOLDER = Path("ladder")

Folder = Annotated[Path, Option("--dir", metavar="DIR", help="The ladder's folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

GameName = Annotated[
    str | None, Option("--game", metavar="NAME", help="The game of a new ladder. See `rules`.")
]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="NAME[=VALUE]", help="A house rule. May be repeated."),
]
Seed = Annotated[
    str | None,
    Option(metavar="TEXT", help="Derive the deals from this, so that they can be repeated."),
]
MoveTime = Annotated[float | None, Option(metavar="S", help="Seconds a move.  [default: 1]")]
Memory = Annotated[
    str | None, Option(metavar="SIZE", help="For a bot and its child processes.  [default: 1G]")
]
Workers = Annotated[int | None, Option(metavar="N", help="How many cores to use.  [default: all]")]
Trust = Annotated[
    bool, Option("--trust", help="Run the named bots with no sandbox, now and from now on.")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]


Result = Literal["won", "lost", "drawn"]
Kind = Literal["ladder", "compare", "play"]

OfBot = Annotated[
    str | None,
    Option("--bot", metavar="BOT", help="Only this bot's games: a name, or name@version."),
]
OfRival = Annotated[
    str | None, Option("--rival", metavar="BOT", help="Only games against this bot.")
]
OfResult = Annotated[
    Result | None,
    Option("--result", case_sensitive=False, help="Only games that the bot won, lost or drew."),
]
OfForfeit = Annotated[bool, Option("--forfeit", help="Only forfeits: the bot's, if one is named.")]
OfSwept = Annotated[bool, Option("--swept", help="Only deals that the bot lost from both sides.")]
OfKind = Annotated[
    Kind | None, Option("--kind", case_sensitive=False, help="Only games that this command played.")
]
