"""The commands that make, check and enter bots."""

import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.cli import options as o
from referee.cli.links import Token, link_for
from referee.cli.option_groups import group
from referee.cli.terminal import in_folder, remark, run, say, say_json
from referee.errors import Refused

if TYPE_CHECKING:
    from referee.ladder.settings import RequestedSettings

BotText = Annotated[
    str, Argument(metavar="BOT", help="A file, folder, archive, git URL, NAME=PATH or bot's name.")
]
BotName = Annotated[str, Argument(metavar="BOT", help="A name, or name@version.")]
LadderOrContest = Annotated[
    Path | None,
    Option(
        "--dir", metavar="DIR", help="The ladder's folder.  [default: a kit's contest, or ladder]"
    ),
]


def new(
    path: Annotated[
        Path, Argument(metavar="DIR", help="The folder to make. It gives the bot its name.")
    ],
    lang: Annotated[
        str, Option(metavar="L", help="python, typescript, go, rust, java or cpp.")
    ] = "python",
    game: Annotated[
        str | None, Option(metavar="NAME", help="By default, the ladder's game.")
    ] = None,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Write a bot to start from."""
    import shlex

    from referee.bots.source.starter import write_starter
    from referee.games import DEFAULT_GAME, load_game
    from referee.ladder.store.ladder import ladder_game

    entered = ladder_game(folder)
    chosen = load_game(game or entered or DEFAULT_GAME)
    to_edit = write_starter(path, lang, chosen)
    if as_json:
        say_json({"folder": str(path), "game": chosen.name, "edit": str(to_edit)})
        return
    where = in_folder(folder if entered in (None, chosen.name) else Path(f"{chosen.name}-ladder"))
    which = f" --game {chosen.name}" * (chosen.name != (entered or DEFAULT_GAME))
    bot = shlex.quote(str(path))
    say(
        f"Wrote a bot for {chosen.name}. Its strategy is in {to_edit}.",
        f"  facedown check {bot}{which}{where}",
        f"  facedown ladder {bot} {chosen.reference_bot}{which}{where}",
    )


def check(
    bot: BotText,
    requested: "RequestedSettings" = group(o.settings, "games", "seed", "deals", "partner"),
    folder: LadderOrContest = None,
    as_json: o.Json = False,
) -> None:
    """Try a bot out, step by step. Nothing is stored."""
    from referee.cli.checklist import Checklist
    from referee.ladder.submit import check
    from referee.web.kit import contest_of

    with tempfile.TemporaryDirectory() as no_ladder:
        if folder is None and (contest := contest_of(bot)):
            folder, requested = Path(no_ladder), contest.with_options(requested)
            remark(f"It is for the contest at {contest.url}: {requested.for_new_ladder().title}.")
        checklist = Checklist(folder := folder or o.DEFAULT_FOLDER, as_json)
        passed = run(partial(check, folder, bot, requested, checklist))
    checklist.conclude(passed)
    raise Exit(0 if passed else 1)


def submit(
    bot: BotText,
    requested: "RequestedSettings" = group(o.settings, "games"),
    to: Annotated[
        str | None,
        Option(metavar="URL", help="Upload it to the contest there.  [default: a kit's own]"),
    ] = None,
    token: Token = "",
    folder: LadderOrContest = None,
    as_json: o.Json = False,
) -> None:
    """Check a bot, and enter it if it passes."""
    from referee.cli.checklist import Checklist
    from referee.ladder.settings import RequestedSettings
    from referee.ladder.submit import submit
    from referee.web.kit import contest_of

    contest = contest_of(bot) if to is None and folder is None else None
    checklist = Checklist(folder := folder or o.DEFAULT_FOLDER, as_json)
    if (url := contest.url if contest else to) is not None:
        from referee.labels import split_label
        from referee.web.uploader import submit_to

        if requested != RequestedSettings():
            raise Refused(
                "A contest has its own settings. Leave them out, or name a ladder with --dir."
            )
        if contest and not (token := link_for(url, token)):
            raise Refused(
                f"This kit is for the contest at {url}. Give your whole link to it in "
                "FACEDOWN_ENTRANT_TOKEN or --token. A bare token needs --to as well."
            )
        if not (token or "#" in url):
            token = link_for(url, token)
        label, words = submit_to(url, bot, token, checklist)
        name, version = split_label(label or "")
        entry = {"name": name, "version": int(version)} if label else {}
        checklist.conclude(bool(label), words, **entry)
        raise Exit(0 if label else 1)
    entered = run(partial(submit, folder, bot, requested, checklist))
    if entered is None:
        checklist.conclude(False, "It is not entered, and the ladder is as it was.")
        raise Exit(1)
    words = (
        f"{entered.label} is entered on this machine, in the folder {folder}. "
        f"`facedown ladder{in_folder(folder)}` plays its games."
    )
    checklist.conclude(True, words, name=entered.name, version=entered.version)


def remove(
    bot: BotName,
    allow_uploads: Annotated[
        bool,
        Option("--allow-uploads", help="Let its entrant upload again, now or after a removal."),
    ] = False,
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: o.Json = False,
) -> None:
    """Retire a bot. Its games are kept."""
    from referee.contest.entries import remove
    from referee.ladder.store.ladder import Ladder

    with Ladder.open(folder) as ladder:
        retired = remove(ladder, bot, allow_uploads=allow_uploads)
    if as_json:
        say_json({"name": retired.name, "version": retired.version})
        return
    say(
        f"{retired.label} is retired, and its games are kept. Naming it to `facedown ladder` "
        "enters it again."
    )
    if retired.entrant:
        command = f"facedown remove {retired.name} --allow-uploads{in_folder(folder)}"
        words = "may upload again" if allow_uploads else f"cannot upload until `{command}`"
        say(f"{retired.entrant} {words}.")


def logs(bot: BotName, folder: o.Folder = o.DEFAULT_FOLDER, as_json: o.Json = False) -> None:
    """Show the end of a bot's output, and its first forfeit of each cause."""
    from referee.ladder.logs import bot_log
    from referee.ladder.roster import find
    from referee.ladder.store.ladder import Ladder

    with Ladder.open(folder) as ladder:
        log = bot_log(ladder, find(ladder, bot).label)
    if as_json:
        say_json(vars(log))
    elif log.output or log.forfeits:
        parts = [
            log.output.rstrip("\n"),
            *(
                f"{times:,} like this: " * (times > 1) + message + in_folder(folder)
                for message, times in zip(log.forfeits, log.times, strict=True)
            ),
        ]
        say("\n\n".join(filter(None, parts)))
    else:
        remark(f"{log.bot} has printed nothing and forfeited nothing.")
