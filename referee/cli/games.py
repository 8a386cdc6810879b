"""The commands that read recorded games."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.cli import options as o
from referee.cli.links import Token, link_for
from referee.cli.option_groups import group
from referee.cli.terminal import in_folder, remark, run, say, say_json, say_table

if TYPE_CHECKING:
    from referee.ladder.records import Filter, Search

GameText = Annotated[str, Argument(metavar="ID|FILE", help="A game's id, or a file of games.")]
GameId = Annotated[
    str | None, Option("--id", metavar="ID", help="Which game of a file.  [default: the first]")
]


def games(
    wanted: "Filter" = group(o.game_filter),
    limit: Annotated[int, Option(metavar="N", min=1, max=10**6, help="List at most so many.")] = 30,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """List games, newest first."""
    from referee.ladder.records import Search
    from referee.ladder.store.ladder import Ladder
    from referee.replay.summary import result_text, side_names, summary

    with Ladder.open(folder) as ladder:
        search = Search(ladder, wanted)
        listed = list(islice(search.games("newest"), limit))
    if as_json:
        say_json({"total": search.count, "games": list(map(summary, listed))})
    elif listed:
        rows = [
            [record.id, " v ".join(side_names(record)), result_text(record)] for record in listed
        ]
        say_table([["Id", "Sides", "Result"], *rows], left=(0, 1, 2))
        if search.count > len(listed):
            remark(f"These are {len(listed):,} of {search.count:,}. Raise --limit for more.")
    else:
        remark("No game matches.")
    fail_if_damaged(search)


def fail_if_damaged(search: "Search") -> None:
    for damage in search.damage:
        remark(f"Some games are left out, because {damage}.")
    raise Exit(1 if search.damage else 0)


def replay(
    game: GameText,
    seat: Annotated[int | None, Option(metavar="N", help="Show only what this seat knew.")] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page to step through instead.")
    ] = None,
    step: Annotated[
        int | None, Option(metavar="N", help="Tell only this step's hand, or open the page at it.")
    ] = None,
    mentor: Annotated[
        str | None, Option(metavar="BOT", help="Note where this bot would have moved otherwise.")
    ] = None,
    game_id: GameId = None,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Tell a game, hand by hand."""
    from referee.replay.games import load
    from referee.replay.story import check_step, story, story_json

    record, deal = load(game, folder, game_id)
    check_step(record, step)
    if mentor:
        from referee.replay.ask import annotate

        run(partial(annotate, folder, mentor, record, step))
    if html:
        from referee.ladder.store.ladder import check_output
        from referee.replay.page import replay_page

        check_output(html, folder)
        html.write_text(replay_page(record, deal, seat, step=step), encoding="utf-8")
        remark(f"Wrote {html}.")
    elif as_json:
        say_json(story_json(record, seat, step))
    else:
        say(*story(record, seat, in_folder(folder), step))


def ask(
    bot: Annotated[str, Argument(metavar="BOT", help="A path, a name or name@version.")],
    game: Annotated[
        str,
        Argument(
            metavar="ID|FILE|URL", help="A game's id, a file, or its address on a contest's site."
        ),
    ],
    step: Annotated[
        int | None,
        Option(metavar="N", help="Ask this turn, after its seat's earlier ones, with no clock."),
    ] = None,
    seat: Annotated[
        list[int] | None,
        Option(
            metavar="N", help="Ask this seat's turns. May be repeated.  [default: its own, or all]"
        ),
    ] = None,
    game_id: GameId = None,
    trust: Annotated[bool, Option("--trust", help="Run it with no sandbox.")] = False,
    token: Token = "",
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Put a game's turns to a bot, and list where it would play otherwise."""
    from referee.cli.watching import TerminalWatcher
    from referee.games import load_game
    from referee.replay.ask import ask
    from referee.replay.games import load

    if "://" in game:
        from referee.web.site_game import ask_at_site, fetch_game, game_address

        found = fetch_game(game, link_for(game_address(game)[0], token))
        record, asking = found.record, partial(ask_at_site, bot, found)
    else:
        record, _ = load(game, folder, game_id)
        asking = partial(ask, folder, bot, record)
    watcher = TerminalWatcher(folder, most_output=None if step else 0)
    replies = run(partial(asking, seats=seat or (), step=step, trust=trust, watcher=watcher))
    if "://" in game and not {reply.seat for reply in replies} <= {*found.own_seats}:
        remark("A seat's own random numbers are only for its owner's link, so it was given others.")
    shown = replies[-1:] if step else [reply for reply in replies if reply.differs]
    seat_name = load_game(record.game).teller.seat
    asked = sorted({reply.seat for reply in replies})
    if as_json:
        differences = [vars(reply) for reply in shown if reply.differs]
        say_json(
            {
                "turns": len(replies),
                "seats": asked,
                "differences": differences,
                "last": vars(replies[-1]) if replies else None,
            }
        )
    else:
        for reply in shown:
            was = f"the game has “{reply.played}”" if reply.played else "the game has no move"
            answer = (
                reply.message
                or f"It answers “{reply.answer}”{f' ({reply.note})' * bool(reply.note)}."
            )
            say(
                *[reply.view] * bool(step),
                f"Step {reply.step}, {seat_name(reply.seat)}: {was}. {answer}",
            )
        if not step:
            whose = ", ".join(f"{seat_name(each)} ({record.seats[each]})" for each in asked)
            count = f"{len(shown) or 'No'} difference{'s' * (len(shown) != 1)}"
            say(
                f"{count} in {len(replies)} turns.",
                *[f"It was asked the turns of {whose}."] * bool(asked),
            )
    raise Exit(1 if any(reply.fault for reply in shown) else 0)


def verify(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="By default, every game in the ladder.")
    ] = None,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Replay games through the rules, and compare the outcomes."""
    from referee.ladder.store.ladder import Ladder
    from referee.replay.summary import score_text
    from referee.replay.verify import verify_file, verify_ladder

    if file:
        found = verify_file(file)
    else:
        with Ladder.open(folder) as ladder:
            found = verify_ladder(ladder)
    if as_json:
        score = {} if found.score is None else {"score": found.score}
        say_json(
            {"ok": not found.problems, "games": found.games, **score, "problems": found.problems}
        )
    elif found.problems:
        say(*(f"FAIL  {problem}." for problem in found.problems))
    elif found.score is None:
        say(f"All {found.games:,} games follow the rules and end as recorded.")
    else:
        say(f"The game follows the rules, and its score is {score_text(found.score)}.")
    raise Exit(1 if found.problems else 0)
