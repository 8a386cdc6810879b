"""A contest's final: each entrant's last accepted bot, on cards that none of them has met."""

import csv
import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

from referee.errors import Refused
from referee.escaping import for_spreadsheet
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.dealing import entered
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.roster import Candidate
from referee.ladder.round_robin import RoundRobin
from referee.ladder.settings import RequestedSettings, Settings
from referee.ladder.standings import Standings, standings
from referee.ladder.store import uploads
from referee.ladder.store.entrants import all_entrants
from referee.ladder.store.ladder import Ladder, check_output
from referee.ladder.watcher import Watcher

CSV_FILE = "final.csv"
_OF_A_STANDING = ("elo", "low", "high", "bound", "best_rank", "worst_rank", "games", "forfeits")


@dataclass(frozen=True)
class Finalist:
    entrant: str
    bot: Bot
    """As the contest's ladder knows it."""
    submitted: str
    """When its upload arrived."""


@dataclass(frozen=True)
class Final:
    standings: Standings
    finalists: dict[str, Finalist]
    """By the bot's name."""
    absent: list[str]
    """Those that could not be run, so that games are still due."""

    def rows(self) -> list[dict[str, Any]]:
        """Best first."""
        return [
            {
                "entrant": (finalist := self.finalists[bot.name]).entrant,
                "name": bot.name,
                "version": finalist.bot.version,
                "submitted": finalist.submitted,
                "hash": finalist.bot.digest,
                **{column: getattr(bot, column) for column in _OF_A_STANDING},
                "withdrawn": bot.withdrawn is not None,
                **({"score": bot.score} if self.standings.ranked_by == "score" else {}),
            }
            for bot in self.standings.bots
        ]

    def write_csv(self, out: TextIO) -> None:
        rows = self.rows()
        csv.writer(out).writerows(
            [for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row]
            for row in [list(rows[0]), *(list(row.values()) for row in rows)]
        )


def finalists(contest: Ladder) -> list[Finalist]:
    """The uploaded bots that are scheduled. So removing one keeps its entrant out of the final."""
    with contest.reading():
        revoked = {entrant.name for entrant in all_entrants(contest.db) if entrant.revoked}
        for upload in uploads.waiting_uploads(contest.db):
            if upload.entrant not in revoked:
                raise Refused(
                    f"An upload from {upload.entrant} has not been checked yet. Let `facedown "
                    "serve` finish with it first, or do without it by revoking their token."
                )
        arrived = {upload.bot: upload.arrived for upload in uploads.all_uploads(contest.db)}
        found = [
            Finalist(entrant, bot, arrived.get(bot.label, bot.saved))
            for bot in roster.active(contest)
            if (entrant := bot.entrant)
        ]
    if len(found) < contest.settings.sides:
        raise Refused(
            f"A final needs bots from {contest.settings.sides} entrants, and the ladder in "
            f"{contest.folder} has {len(found)}. Only uploaded bots take part."
        )
    return found


async def play_final(
    source: Path,
    folder: Path,
    games: int | None = None,
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
) -> Final:
    """Play the final of the ladder in `source` as a ladder in `folder`, or carry on with it."""
    with Ladder.open(source) as contest:
        field = finalists(contest)
        candidates = [_candidate(each.bot, contest) for each in field]
        partners = [_candidate(bot, contest) for bot in [roster.partner(contest)] if bot]
        requested = RequestedSettings(games=games)
        wanted = requested.for_ladder(contest.settings, source)
    check_output(folder, source)
    fresh = replace(wanted, key=secrets.token_bytes(32), seeded=False, dealing="independent")
    with Ladder.find(folder) or Ladder.create(folder, fresh) as ladder:
        _check_is_final(ladder, wanted, field)
        with ladder.playing():
            ladder.adjust(requested)
            if not entered(roster.bots(ladder)):
                roster.save(ladder, partners)
                roster.save(ladder, candidates, enter=True)
            played = RoundRobin(ladder, watcher, pool or LocalPool())
            await played.run()
        final = Final(
            standings(ladder, absent=played.absent),
            {each.bot.name: each for each in field},
            [*played.absent],
        )
    with (folder / CSV_FILE).open("w", encoding="utf-8-sig", newline="") as file:
        final.write_csv(file)
    return final


def _candidate(bot: Bot, contest: Ladder) -> Candidate:
    known = replace(bot, status=Status.UNENTERED)
    return Candidate(bot.name, bot.snapshot(contest.snapshots), bot.source, known=known)


def _check_is_final(ladder: Ladder, contest: Settings, field: list[Finalist]) -> None:
    ours = ladder.settings
    bots = {(bot.name, bot.digest) for bot in entered(roster.bots(ladder))}
    if (
        ours.seeded
        or ours.key == contest.key
        or (ours.game_name, ours.rules, ours.partner)
        != (contest.game_name, contest.rules, contest.partner)
        or replace(ours.limits, start_time=contest.start_time) != contest.limits
        or bots not in (set(), {(each.bot.name, each.bot.digest) for each in field})
    ):
        raise Refused(
            f"The ladder in {ladder.folder} is not the final of these entrants' last bots. "
            "Name a new folder."
        )
