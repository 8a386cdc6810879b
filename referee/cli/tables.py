"""Standings as tables."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from referee.cli.terminal import columns, in_folder, say, say_table
from referee.durations import show_seconds
from referee.ladder.standings import Standing, Standings
from referee.replay.wording import (
    Scale,
    against_text,
    figure_text,
    groups,
    interval_text,
    rank_text,
    rating_heading,
    rating_text,
    standings_title,
)

_MOST_COLUMNS = 10
_NARROWEST_BAR, _WIDEST_BAR = 12, 40


def show_ratings(standings: Standings, folder: Path) -> None:
    say(standings_title(standings), "")
    ranked_apart = groups(standings.bots)
    for number, bots in enumerate(ranked_apart, start=1):
        if len(ranked_apart) > 1:
            say(
                *[""] * (number > 1),
                f"Group {number} has met no other, so its ratings are its own.",
            )
        _show_group(bots, standings)
    if given := [f"{bot.label} has {bot.parameters}" for bot in standings.bots if bot.parameters]:
        say("", *given)
    for bot in standings.bots:
        if bot.withdrawn:
            cause = bot.withdrawn.partition("\n")[0].removesuffix(".")
            say(
                "",
                f"{bot.label} is withdrawn: it {cause}. See `facedown logs "
                f"{bot.name}{in_folder(folder)}`.",
            )


def _show_group(bots: Sequence[Standing], standings: Standings) -> None:
    rows = [["Rank", "Bot", rating_heading(standings), "95% interval", "Games", "Won", "Forfeits"]]
    for bot in bots:
        won = f"{bot.wins / bot.games:.1%}" if bot.games else ""
        rows.append(
            [
                rank_text(bot),
                bot.label,
                rating_text(bot),
                interval_text(bot, standings),
                f"{bot.games:,}",
                won,
                f"{bot.forfeits:,}",
            ]
        )
    width = min(shutil.get_terminal_size().columns - max(map(len, columns(rows))) - 3, _WIDEST_BAR)
    if sys.stdout.isatty() and width >= _NARROWEST_BAR:
        scale = Scale.of(bots)
        for row, bar in zip(rows, ["", *(_bar(bot, scale, width) for bot in bots)], strict=True):
            row.insert(4, bar)
    say_table(rows, left=(1,))


def _bar(bot: Standing, scale: Scale, width: int) -> str:
    if not (marks := scale.marks(bot)):
        return ""
    low, rating, high = (round(mark * (width - 1)) for mark in marks)
    return "".join(
        "●" if at == rating else "━" if low <= at <= high else "·" for at in range(width)
    )


def show_details(standings: Standings) -> None:
    """Head to head, and each bot's conduct and figures. Wide tables keep to the first few bots."""
    bots = [bot for bot in standings.bots if bot.games]
    if not bots:
        return
    top = bots[:_MOST_COLUMNS]
    only = f", first {len(top)} (--json has all)" * (len(bots) > len(top))
    numbers = [f"({number})" for number in range(1, len(top) + 1)]
    rows = [[f"Head to head{only}", *numbers]]
    for number, bot in zip(numbers, top, strict=True):
        rows.append(
            [
                f"{number:>4} {bot.label}",
                *(against_text(bot, rival.label) for rival in top),
            ]
        )
    say("")
    say_table(rows)

    rows = [["Conduct", "Time a move", "Forfeits"]]
    for bot in bots:
        faults = ", ".join(f"{count:,} {fault}" for fault, count in bot.faults.items())
        rows.append(
            [
                bot.label,
                show_seconds(bot.seconds_per_move) if bot.seconds_per_move else "",
                faults or "none",
            ]
        )
    say("")
    say_table(rows, left=(0, 2))

    if names := sorted({name for bot in top for name in bot.figures}):
        headings = (
            [bot.label for bot in top] if sum(len(bot.label) for bot in top) < 40 else numbers
        )
        rows = [
            [name.removesuffix(" %"), *(figure_text(bot, name) for bot in top)] for name in names
        ]
        say("")
        say_table([["Figures", *headings], *rows])
