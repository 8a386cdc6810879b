"""The options that several commands take. The functions are for `group`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from referee.errors import Refused

if TYPE_CHECKING:
    from referee.ladder.play.pool import WorkerPool
    from referee.ladder.records import Filter
    from referee.ladder.settings import RequestedSettings

DEFAULT_FOLDER = Path("ladder")

Folder = Annotated[Path, Option("--dir", metavar="DIR", help="The ladder's folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Key = Annotated[Path | None, Option(metavar="PEM", help="The certificate's private key.")]


def settings(
    games: Annotated[
        int | None, Option(metavar="N", help="Games for each pairing.  [default: 400]")
    ] = None,
    game: Annotated[
        str | None, Option("--game", metavar="NAME", help="The game of a new ladder. See `rules`.")
    ] = None,
    rule: Annotated[
        list[str] | None,
        Option("--rule", metavar="NAME[=VALUE]", help="A house rule. May be repeated."),
    ] = None,
    seed: Annotated[
        str | None,
        Option(metavar="TEXT", help="Derive the deals from this, so that they can be repeated."),
    ] = None,
    deals: Annotated[
        Literal["duplicate", "independent"] | None,
        Option(
            case_sensitive=False,
            help="Duplicate, only if the bots are all your own: the same cards from each side.",
        ),
    ] = None,
    partner: Annotated[
        str | None, Option(metavar="BOT", help="A bundled bot to be every side's partner.")
    ] = None,
    move_time: Annotated[
        float | None,
        Option(metavar="S", help="Seconds a move.  [default: 1, or none with a game time]"),
    ] = None,
    game_time: Annotated[
        float | None,
        Option(
            metavar="S",
            help="Seconds for each seat in a game.  [default: none; in a contest, the game's]",
        ),
    ] = None,
    start_time: Annotated[
        float | None, Option(metavar="S", help="Seconds for a bot to start.  [default: 20]")
    ] = None,
    memory: Annotated[
        str | None, Option(metavar="SIZE", help="For a bot and its child processes.  [default: 1G]")
    ] = None,
    parameters: Annotated[
        list[str] | None,
        Option(
            "--set",
            metavar="NAME=VALUE",
            help="Give the first bot named this environment variable. May be repeated.",
        ),
    ] = None,
    trust: Annotated[
        bool,
        Option(
            "--trust",
            help="Run the named bots with no sandbox. A ladder that saves them remembers.",
        ),
    ] = False,
) -> "RequestedSettings":
    from referee.ladder.settings import RequestedSettings

    return RequestedSettings(
        games=games,
        game=game,
        rules=rule or (),
        seed=seed,
        dealing=deals,
        partner=partner,
        move_time=move_time,
        game_time=game_time,
        start_time=start_time,
        memory=memory,
        trust=trust,
        parameters=parameters or (),
    )


def pool(
    workers: Annotated[
        int | None, Option(metavar="N", help="How many cores to use.  [default: all]")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = None,
) -> "WorkerPool":
    """Put this before anything that is slow to load: the first worker is then ready when we are."""
    from referee.children import JOBS, WORKER, spawn_early

    if cluster is None:
        spawn_early(JOBS, WORKER)
        from referee.ladder.play.pool import LocalPool

        return LocalPool(workers)
    if workers is not None:
        raise Refused("A cluster has as many workers as Dask has threads. Leave out --workers.")
    if not find_spec("distributed"):
        raise Refused(
            "--cluster needs Dask. Install Facedown with its extra: pip install '.[cluster]'"
        )
    from referee.ladder.play.cluster.pool import ClusterPool

    return ClusterPool(cluster)


def game_filter(
    bot: Annotated[
        str | None,
        Option("--bot", metavar="BOT", help="Only this bot's games: a name, or name@version."),
    ] = None,
    rival: Annotated[
        str | None, Option("--rival", metavar="BOT", help="Only games against this bot.")
    ] = None,
    result: Annotated[
        Literal["won", "lost", "drawn"] | None,
        Option("--result", case_sensitive=False, help="Only games that the bot won, lost or drew."),
    ] = None,
    forfeit: Annotated[
        bool, Option("--forfeit", help="Only forfeits: the bot's, if one is named.")
    ] = False,
    swept: Annotated[
        bool, Option("--swept", help="Only duplicates that the bot lost from every side.")
    ] = False,
    kind: Annotated[
        Literal["ladder", "compare", "play"] | None,
        Option("--kind", case_sensitive=False, help="Only games that this command played."),
    ] = None,
) -> "Filter":
    from referee.ladder.records import Filter

    return Filter(bot, rival, result, forfeit, swept, kind)
