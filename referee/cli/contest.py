"""The commands that run a contest."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from referee.cli import options as o
from referee.cli.option_groups import group
from referee.cli.terminal import in_folder, remark, run, say, say_json, say_table
from referee.errors import Refused

if TYPE_CHECKING:
    from referee.ladder.play.pool import WorkerPool
    from referee.ladder.settings import RequestedSettings
    from referee.ladder.store.ladder import Ladder
    from referee.web.serve import Opening


def serve(
    bots: Annotated[
        list[str] | None, Argument(metavar="[BOT]...", help="Bots to enter, as for `ladder`.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any but loopback needs --certificate or --proxy.")
    ] = "127.0.0.1",
    url: Annotated[
        str | None, Option("--url", metavar="URL", help="The address that visitors type.")
    ] = None,
    certificate: Annotated[Path | None, Option(metavar="PEM", help="Serve with TLS.")] = None,
    key: o.Key = None,
    proxy: Annotated[
        bool, Option("--proxy", help="A proxy at --url speaks TLS to visitors.")
    ] = False,
    closes: Annotated[
        str | None,
        Option(metavar="TIME", help="Refuse uploads after '2030-06-01 17:00', or never."),
    ] = None,
    max_upload: Annotated[str, Option(metavar="SIZE", help="The largest upload.")] = "32M",
    pool: "WorkerPool" = group(o.pool),
    requested: "RequestedSettings" = group(o.settings, "parameters"),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Keep a ladder played, show it in the browser and take uploads."""
    from referee.cli.watching import TerminalWatcher
    from referee.sizes import read_size
    from referee.web.address import Address
    from referee.web.serve import serve

    with TerminalWatcher(folder) as watcher:
        run(
            partial(
                serve,
                folder,
                bots or (),
                requested,
                Address(host, port, certificate, key, proxy, url or ""),
                closes=closes,
                largest_upload=read_size(max_upload),
                pool=pool,
                watcher=watcher,
                announce=partial(_announce, folder, as_json),
            )
        )


def _announce(folder: Path, as_json: bool, opening: "Opening") -> None:
    if as_json:
        say_json(opening._asdict())
    else:
        say(
            f"The ladder is at {opening.url}",
            f"Your own link, as organiser: {opening.organiser_link}",
            opening.uploads,
            opening.time,
            f"`facedown invite NAME{in_folder(folder)}` gives an entrant a link. Ctrl-C stops.",
        )
    sys.stdout.flush()


def invite(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A person or a team.")] = None,
    names: Annotated[
        Path | None,
        Option("--from", metavar="FILE", help="Invite the new names in a list, and print CSV."),
    ] = None,
    revoke: Annotated[bool, Option("--revoke", help="End their link instead.")] = False,
    organiser: Annotated[
        bool, Option("--organiser", help="Let them see every bot's source, output and notes.")
    ] = False,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Give an entrant a link to sign in with, in place of any that they had."""
    from referee.contest import entrants
    from referee.ladder.store.ladder import Ladder

    if names and (name is not None or revoke or organiser):
        raise Refused("--from goes with no NAME, --revoke or --organiser.")
    if names:
        return _invite_class(names, folder, as_json)
    if name is None or (Path(name).suffix and Path(name).is_file()):
        raise Refused("Give an entrant's name, or a file of names with --from FILE.")
    with Ladder.open(folder) as ladder:
        if revoke:
            name = entrants.revoke(ladder, name).name
            if as_json:
                return say_json({"name": name, "token": None, "link": None})
            return say(f"The link of {name} is revoked. Their bot plays until `facedown remove`.")
        earlier = entrants.named(ladder, name)
        entrant, token = entrants.invite(ladder, name, organises=organiser)
        (invitation,) = _invitations(ladder, {entrant.name: token})
    if earlier:
        role = ", and they organise" * entrant.organises
        remark(f"{entrant.name} was already an entrant. Their old link ends here{role}.")
    if as_json:
        return say_json(invitation)
    remark(f"This signs {entrant.name} in. It is not kept, so pass it on now.")
    return say(invitation["link"] or token)


def _invite_class(file: Path, folder: Path, as_json: bool) -> None:
    import csv

    from referee.contest.class_list import read_names
    from referee.contest.entrants import invite_new
    from referee.escaping import for_spreadsheet
    from referee.ladder.store.ladder import Ladder

    names = read_names(file)
    with Ladder.open(folder) as ladder:
        invitations = _invitations(ladder, invite_new(ladder, names))
    if as_json:
        say_json({"entrants": invitations})
    else:
        rows = [
            [for_spreadsheet(each["name"]), each["link"] or each["token"]] for each in invitations
        ]
        csv.writer(sys.stdout).writerows([["name", "link"], *rows])
    known = len(names) - len(invitations)
    others = f" The other {known:,} were entrants already, and keep their links." * bool(known)
    remark(f"Invited {len(invitations):,}. Links are not kept, so pass them on now.{others}")


def _invitations(ladder: "Ladder", tokens: dict[str, str]) -> list[dict[str, Any]]:
    from referee.ladder.store.uploads import site_url
    from referee.web.address import sign_in_link

    if not (url := site_url(ladder.db)):
        remark("There is no address until `facedown serve` has run, so a token stands for a link.")
    return [
        {"name": name, "token": token, "link": url and sign_in_link(url, token)}
        for name, token in tokens.items()
    ]


def final(
    out: Annotated[Path, Argument(metavar="DIR", help="The folder for the final's own ladder.")],
    games: Annotated[
        int | None, Option(metavar="N", help="Games for each pairing.  [default: the contest's]")
    ] = None,
    pool: "WorkerPool" = group(o.pool),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
    as_csv: o.Csv = False,
) -> None:
    """Play each entrant's last accepted bot on new cards."""
    from referee.cli.watching import TerminalWatcher
    from referee.contest.final import CSV_FILE, play_final
    from referee.replay.wording import (
        interval_text,
        rank_text,
        rating_heading,
        rating_text,
        standings_title,
    )

    with TerminalWatcher(out) as watcher:
        result = run(partial(play_final, folder, out, games, pool, watcher))
    table = result.standings
    if as_json:
        say_json(
            {
                "games": table.games,
                "ranked_by": table.ranked_by,
                "unit": table.unit,
                "bots": result.rows(),
            }
        )
    elif as_csv:
        result.write_csv(sys.stdout)
    else:
        rows = [["Rank", "Entrant", "Bot", rating_heading(table), "95% interval", "Forfeits"]]
        for bot in table.bots:
            finalist = result.finalists[bot.name]
            rating = [rating_text(bot), interval_text(bot, table), f"{bot.forfeits:,}"]
            rows.append([rank_text(bot), finalist.entrant, finalist.bot.label, *rating])
        say(f"The final of {standings_title(table)}", "")
        say_table(rows, left=(1, 2))
    remark(f"Wrote {out / CSV_FILE}.")
    if result.absent:
        remark(f"The final is not complete: {', '.join(result.absent)} could not be run.")
        raise Exit(1)


def report(
    out: Annotated[Path, Argument(metavar="DIR", help="The folder to write the site into.")],
    replays: Annotated[
        int, Option(metavar="N", min=0, max=100_000, help="How many games to include.")
    ] = 50,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Write the public pages as a static site."""
    from referee.ladder.store.ladder import Ladder
    from referee.web.report import write_report

    with Ladder.open(folder) as ladder:
        written = write_report(ladder, out, replays)
    if as_json:
        say_json({"index": str(out / "index.html"), "replays": written})
    else:
        say(f"Wrote {out / 'index.html'}, with {written:,} replay{'s' * (written != 1)}.")
