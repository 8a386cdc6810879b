"""The commands that play games and rate them."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.cli import options as o
from referee.cli.option_groups import group
from referee.cli.terminal import in_folder, remark, run, say, say_json, say_table

if TYPE_CHECKING:
    from referee.ladder.play.pool import WorkerPool
    from referee.ladder.settings import RequestedSettings


def ladder(
    bots: Annotated[
        list[str] | None, Argument(metavar="[BOT]...", help="Paths, git URLs, or names of bots.")
    ] = None,
    pool: "WorkerPool" = group(o.pool),
    requested: "RequestedSettings" = group(o.settings),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Enter bots, play the games that are due, and rate them."""
    from referee.cli.watching import TerminalWatcher
    from referee.durations import show_seconds
    from referee.ladder.round_robin import play_ladder

    try:
        with TerminalWatcher(folder) as watcher:
            absent, was_thwarted, dealing = run(
                partial(play_ladder, folder, bots or (), requested, pool, watcher)
            )
    except KeyboardInterrupt:
        played = watcher.latest.played
        remark(f"Stopped after {played:,} games, which are stored. The same command carries on.")
        raise
    if played := watcher.latest.played:
        rate = watcher.latest.decisions / watcher.seconds
        remark(
            f"Played {played:,} games in {show_seconds(watcher.seconds)}, at {rate:,.0f} "
            "decisions a second."
        )
    elif was_thwarted:
        remark("None of the games that are due could be played.")
    else:
        remark("Every game that is due has been played. Raise --games for more.")
    remark(dealing)
    _show_standings(folder, absent=absent, as_json=as_json)
    raise Exit(1 if was_thwarted else 0)


def standings(
    every_version: Annotated[
        bool, Option("--all", help="List older versions and removed bots too.")
    ] = False,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
    as_csv: o.Csv = False,
) -> None:
    """Show the ratings, head-to-head scores and figures."""
    _show_standings(
        folder, every_version=every_version, as_json=as_json, as_csv=as_csv, details=True
    )


def _show_standings(
    folder: Path,
    *,
    absent: dict[str, str] | None = None,
    every_version: bool = False,
    as_json: bool = False,
    as_csv: bool = False,
    details: bool = False,
) -> None:
    from referee.cli.tables import show_details, show_ratings
    from referee.ladder.standings import standings
    from referee.ladder.store.ladder import Ladder
    from referee.replay.wording import standings_json, write_standings_csv

    with Ladder.open(folder) as ladder:
        table = standings(ladder, every_version=every_version, absent=absent or {})
    if as_json:
        say_json(standings_json(table))
    elif as_csv:
        write_standings_csv(table, sys.stdout)
    else:
        show_ratings(table, folder)
        if details:
            show_details(table)


def play(
    sides: Annotated[
        list[str], Argument(metavar="SIDE...", help="A bot, partners as a+b, human or remote.")
    ],
    requested: "RequestedSettings" = group(o.settings, "games", "deals"),
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to wait for a remote bot.")
    ] = "127.0.0.1",
    port: Annotated[
        int,
        Option(
            metavar="N",
            min=0,
            max=65500,
            help="Seat s waits on port N + s.  [default: any]",
            show_default=False,
        ),
    ] = 0,
    certificate: Annotated[
        Path | None, Option(metavar="PEM", help="For TLS, which any other host needs.")
    ] = None,
    key: o.Key = None,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Play one unrated game, or take a seat yourself."""
    from referee.arena.guest import Guest
    from referee.cli.seating import host_game
    from referee.replay.summary import forfeit_text, result_text, summary

    record = run(
        partial(
            host_game,
            folder,
            sides,
            requested,
            partial(Guest, host=host, port=port, certificate=certificate, key=key),
        )
    )
    if record is None:
        remark("\nYou left the table, and the game is not stored.")
        raise Exit(130)
    if as_json:
        say_json(summary(record))
        return
    say(f"Game {record.id}: {result_text(record)}.")
    for forfeit in record.forfeits:
        say(forfeit_text(record, forfeit, in_folder(folder)))
    say(f"To replay it: facedown replay {record.id}{in_folder(folder)}")


def rules(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="By default, every installed game.")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """List the games and their house rules."""
    import shutil
    import textwrap

    from referee.games import DEFAULT_GAME, game_names, load_game
    from referee.games.options import options

    games = [load_game(name) for name in ([game] if game else game_names())]
    if as_json:
        say_json(
            {
                "games": [
                    {
                        "name": each.name,
                        "bots": list(each.bundled_bots),
                        "options": list(map(vars, options(each))),
                    }
                    for each in games
                ]
            }
        )
        return
    for each in games:
        say(
            f"{each.name}{' (the default)' * (each.name == DEFAULT_GAME)}. Bundled bots: "
            f"{', '.join(each.bundled_bots)}.",
            "",
        )
        rows = [["Option", "Default", "Meaning"]]
        width = (
            min(shutil.get_terminal_size().columns, 120)
            - max((len(option.name) for option in options(each)), default=0)
            - 12
        )
        for option in options(each):
            choices = f" One of: {', '.join(option.choices)}." * bool(option.choices)
            first, *rest = textwrap.wrap(option.meaning + choices, max(width, 30)) or [""]
            rows += [[option.name, option.default, first], *(["", "", line] for line in rest)]
        say_table(rows, left=(0, 1, 2))
        say("")
    say("Choose them for a new ladder with --game NAME and --rule NAME[=VALUE].")
