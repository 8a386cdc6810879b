"""The command that writes games out for other programs."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.cli import options as o
from referee.cli.games import fail_if_damaged
from referee.cli.option_groups import group
from referee.cli.terminal import remark
from referee.errors import Refused

if TYPE_CHECKING:
    from facedown.v1.record_pb2 import Record
    from referee.ladder.records import Filter


def export(
    form: Annotated[
        str,
        Option(
            "--format",
            metavar="FORMAT",
            help="jsonl, csv, npz for encoded decisions, or a notation of the game's, such as egn.",
        ),
    ] = "jsonl",
    out: Annotated[
        Path | None, Option(metavar="PATH", help="The file to write, or for a notation the folder.")
    ] = None,
    views: Annotated[
        bool, Option("--views", help="A row for each decision of a whole game: --bot's, if given.")
    ] = False,
    skip_forced: Annotated[
        bool, Option("--skip-forced", help="Leave out the decisions that had one legal move.")
    ] = False,
    wanted: "Filter" = group(o.game_filter),
    folder: o.Folder = o.DEFAULT_FOLDER,
    as_json: Annotated[bool, Option("--json", hidden=True)] = False,
) -> None:
    """Write games out, in order of id."""
    from referee.ladder.records import Search, labels_of
    from referee.ladder.store.ladder import Ladder, check_output
    from referee.replay import decisions, export

    form = form.lower()
    views = views or skip_forced or form == "npz"
    with Ladder.open(folder) as ladder:
        settings, game = ladder.settings, ladder.settings.game
        forms = ["jsonl", "npz"] if views else ["jsonl", "csv", "npz", *game.notations]
        if form not in forms:
            raise Refused(
                f"{'Views' if views else f'Games of {game.name}'} cannot be exported as {form}. "
                f"Use --format {' or '.join(forms)}."
            )
        if out:
            check_output(out, folder)
        records = (search := Search(ladder, wanted)).games("id")
        found = decisions.decisions(_whole(records), labels_of(ladder, wanted.bot), skip_forced)
        if form in ("jsonl", "csv"):
            text = out.open("w", encoding="utf-8", newline="") if out else nullcontext(sys.stdout)
            with text as file:
                if form == "csv":
                    export.write_csv(records, settings.seats, settings.sides, file)
                else:
                    lines = decisions.json_lines(found) if views else export.game_lines(records)
                    file.writelines(f"{line}\n" for line in lines)
        elif out is None:
            what = "a file. Name it" if views else "a file for each game. Name their folder"
            raise Refused(f"--format {form} writes {what} with --out.")
        elif views:
            count = decisions.write_arrays(found, game, settings.settled_rules, out)
            remark(f"Wrote {count:,} decisions to {out}.")
        else:
            count = export.write_files(records, game.notations[form], form, out)
            remark(f"Wrote {count:,} games to {out}.")
    fail_if_damaged(search)


def _whole(records: Iterable["Record"]) -> Iterator["Record"]:
    from referee.ladder.worths import is_single_hand

    hands = 0
    for record in records:
        if is_single_hand(record):
            hands += 1
        else:
            yield record
    if hands:
        remark(f"Left out {hands:,} single hands of comparisons, which have no game's result.")
