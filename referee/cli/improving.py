"""The commands that tell an author whether a change helped, and what to change."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from referee.cli import options as o
from referee.cli.option_groups import group
from referee.cli.terminal import remark, run

if TYPE_CHECKING:
    from referee.ladder.play.pool import WorkerPool
    from referee.ladder.settings import RequestedSettings

Bot = Annotated[str, Argument(metavar="BOT", help="A path, a name or name@version.")]
Against = Annotated[
    list[str] | None,
    Option(metavar="BOT", help="Measure against this rival, on shared cards. May be repeated."),
]
WholeGames = Annotated[
    bool, Option("--whole-games", help="Count the plain results of whole games, which is slower.")
]


def compare(
    new: Annotated[str, Argument(metavar="NEW", help="A path, a name or name@version.")],
    old: Annotated[
        str | None, Argument(metavar="[OLD]", help="By default, NEW's best version so far.")
    ] = None,
    against: Against = None,
    margin: Annotated[
        float | None,
        Option(
            metavar="LEAD",
            help="Bots within this are close: Elo, or the game's unit of score.  [default: 20 Elo]",
        ),
    ] = None,
    games: Annotated[
        int, Option(metavar="N", help="Give up after so many games, or as many hands as they have.")
    ] = 10_000,
    whole_games: WholeGames = False,
    pool: "WorkerPool" = group(o.pool),
    requested: "RequestedSettings" = group(o.settings, "games"),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Play until it is known whether NEW is better than OLD."""
    from referee.cli.verdicts import VerdictWatcher
    from referee.improve.compare import compare

    watcher = VerdictWatcher(folder)
    duel = partial(
        compare,
        *(folder, new, old),
        against=against or (),
        margin=margin,
        games=games,
        whole_games=whole_games,
        requested=requested,
        pool=pool,
        watcher=watcher,
        show=watcher.update,
    )
    try:
        with watcher:
            watcher.lead = run(duel)
    except KeyboardInterrupt:
        watcher.conclude(as_json)
        raise
    watcher.conclude(as_json)


def tune(
    bot: Bot,
    values: Annotated[
        list[str],
        Argument(metavar="NAME=VALUES...", help="A range, as CALL=1.5..3, or a list, LONER=3,4,5."),
    ],
    against: Against = None,
    minutes: Annotated[float, Option(metavar="M", help="How long to take in all.")] = 5,
    whole_games: WholeGames = False,
    pool: "WorkerPool" = group(o.pool),
    requested: "RequestedSettings" = group(o.settings, "games"),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Search for the values of a bot's parameters at which it plays best."""
    from referee.cli.tunings import TuningWatcher
    from referee.improve.tuning.tune import tune

    watcher = TuningWatcher(folder)
    search = partial(
        tune,
        *(folder, bot, values),
        against=against or (),
        minutes=minutes,
        whole_games=whole_games,
        requested=requested,
        pool=pool,
        watcher=watcher,
        show_search=watcher.searching,
        show_test=watcher.update,
    )
    try:
        with watcher:
            tuning = run(search)
    except KeyboardInterrupt:
        remark("Stopped. The same command carries on.")
        raise
    watcher.report(tuning, as_json)


def review(
    bot: Bot,
    mentor: Annotated[
        str | None,
        Option(metavar="BOT", help="Whose moves to try.  [default: the game's own choice]"),
    ] = None,
    games: Annotated[
        int | None,
        Option(metavar="N", help="How many to review.  [default: 400, or as many as take 40 s]"),
    ] = None,
    pool: "WorkerPool" = group(o.pool),
    requested: "RequestedSettings" = group(o.settings, "games"),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Find the kinds of decision that cost a bot most."""
    from referee.cli.reviews import ReviewWatcher
    from referee.improve.reviewing.review import review

    with ReviewWatcher(folder) as watcher:
        found = run(
            partial(
                review,
                folder,
                bot,
                mentor=mentor,
                games=games,
                show=watcher.reviewing,
                requested=requested,
                pool=pool,
                watcher=watcher,
            )
        )
    watcher.report(found, mentor or found.mentor, as_json)
