"""The bots that a ladder knows: their names, their versions, and which are scheduled."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from referee.bots.source.snapshot import Snapshot
from referee.contest.deadline import stamp
from referee.errors import Refused
from referee.ladder.play.schedule import check_size
from referee.ladder.store.ladder import Ladder
from referee.spelling import suggestion

HUMAN, REMOTE = GUESTS = ("human", "remote")
"""Names for seats in `facedown play` that no snapshot fills."""


class Source(StrEnum):
    BUNDLED = "bundled"
    PATH = "path"
    URL = "url"
    UPLOAD = "upload"


class Status(StrEnum):
    UNENTERED = "unentered"
    """Saved by `compare` or `play`."""
    ACTIVE = "active"
    REPLACED = "replaced"
    RETIRED = "retired"


@dataclass(frozen=True)
class Bot:
    name: str
    version: int
    digest: str
    source: Source
    origin: str
    nearby: str
    trusted: bool
    saved: str
    status: Status

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def is_strangers(self) -> bool:
        return self.source in (Source.URL, Source.UPLOAD) or self.origin.lower().endswith(".zip")

    def snapshot(self, ladder: Ladder) -> Snapshot:
        folder = ladder.snapshot_folder(self.digest)
        return Snapshot(folder, self.digest, self.origin, self.is_strangers)


@dataclass(frozen=True)
class Candidate:
    """A bot that has been named on a command line, or uploaded, and is not yet saved."""

    name: str
    snapshot: Snapshot
    source: Source
    trusted: bool = False
    takes_name: bool = False
    """Whether it was given as NAME=PATH, and so may take the name from another origin."""
    known: Bot | None = None
    """Set if it is a version that the ladder has."""

    def replaces(self, bot: Bot) -> bool:
        """Only one version of a name is scheduled, and only one bot of an entrant."""
        is_same_entrant = bot.source is Source.UPLOAD and bot.origin == self.snapshot.origin
        return is_same_entrant or bot.name.casefold() == self.name.casefold()


def bots(ladder: Ladder) -> list[Bot]:
    """By name, and then from the oldest version."""
    rows = ladder.db.execute("SELECT * FROM bots ORDER BY name, version")
    return [
        Bot(
            name,
            version,
            digest,
            Source(source),
            origin,
            nearby,
            bool(trusted),
            saved,
            Status(status),
        )
        for name, version, digest, source, origin, nearby, trusted, saved, status in rows
    ]


def active(ladder: Ladder) -> list[Bot]:
    return [bot for bot in bots(ladder) if bot.status is Status.ACTIVE]


def versions(ladder: Ladder, name: str) -> list[Bot]:
    """Letter case does not tell names apart, since on some disks it would not tell their logs."""
    return [bot for bot in bots(ladder) if bot.name.casefold() == name.casefold()]


def find(ladder: Ladder, text: str) -> Bot:
    """The bot called `name@version`, or the scheduled or else newest version of a name."""
    name, _, version = text.partition("@")
    known = versions(ladder, name)
    if not known:
        names = dict.fromkeys(bot.name for bot in bots(ladder))
        raise Refused(
            f"The ladder in {ladder.folder} has no bot called {name!r}. {suggestion(name, names)}"
        )
    if not version:
        return max(known, key=lambda bot: (bot.status is Status.ACTIVE, bot.version))
    for bot in known:
        if str(bot.version) == version:
            return bot
    raise Refused(f"{name} has no version {version!r}. Its newest is {known[-1].label}.")


def holder(ladder: Ladder, candidate: Candidate) -> Bot | None:
    """The newest version of the candidate's name, if that name is the candidate's to use."""
    known = versions(ladder, candidate.name)
    if not known or _same_origin(ladder, known[-1], candidate):
        return known[-1] if known else None
    if candidate.takes_name:
        return None
    if candidate.source is Source.UPLOAD:
        raise Refused(
            f"The name {candidate.name} is taken. Choose another, in the form or with NAME=PATH."
        )
    raise Refused(
        f"The name {candidate.name} belongs to {known[-1].origin}. Choose another with "
        f"NAME={candidate.snapshot.origin}, or take it over with "
        f"{candidate.name}={candidate.snapshot.origin}."
    )


def save(ladder: Ladder, candidates: Iterable[Candidate], *, enter: bool = False) -> list[Bot]:
    """Keep the snapshots, all or none. A version goes up only if the content has changed."""
    candidates, saved = list(candidates), []
    for candidate in candidates:  # Large weights take a while, and nobody should wait for that.
        _keep(candidate.snapshot, ladder.snapshot_folder(candidate.snapshot.digest))
    with ladder.writing():
        for candidate in candidates:
            bot = candidate.known or _version_of(ladder, candidate)
            saved.append(bot := replace(bot, trusted=bot.trusted or candidate.trusted))
            ladder.db.execute(
                "INSERT OR REPLACE INTO bots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(bot)
            )
            if enter:
                _enter(ladder, candidate, bot)
    return saved


def _enter(ladder: Ladder, candidate: Candidate, bot: Bot) -> None:
    for other in filter(candidate.replaces, active(ladder)):
        _set_status(ladder, other, Status.REPLACED if other.name == bot.name else Status.RETIRED)
    _set_status(ladder, bot, Status.ACTIVE)
    (count,) = ladder.db.execute("SELECT count(*) FROM bots WHERE status = 'active'").fetchone()
    check_size(count, ladder.settings.sides)


def retire(ladder: Ladder, text: str) -> Bot:
    """Stop scheduling a bot. Its games stay, and still count for the others."""
    with ladder.writing():
        bot = find(ladder, text)
        if bot.status is not Status.ACTIVE:
            raise Refused(f"{bot.label} is not scheduled, so there is nothing to remove.")
        _set_status(ladder, bot, Status.RETIRED)
    return bot


def _set_status(ladder: Ladder, bot: Bot, status: Status) -> None:
    ladder.db.execute(
        "UPDATE bots SET status = ? WHERE name = ? AND version = ?", (status, bot.name, bot.version)
    )


def _nearby(ladder: Ladder, candidate: Candidate) -> str:
    is_path = candidate.source is Source.PATH
    return os.path.relpath(candidate.snapshot.origin, ladder.folder.resolve()) if is_path else ""


def _same_origin(ladder: Ladder, bot: Bot, candidate: Candidate) -> bool:
    moved_together = bool(bot.nearby) and bot.nearby == _nearby(ladder, candidate)
    return bot.source is candidate.source and (
        bot.origin == candidate.snapshot.origin or moved_together
    )


def _version_of(ladder: Ladder, candidate: Candidate) -> Bot:
    newest, known = holder(ladder, candidate), versions(ladder, candidate.name)
    snapshot = candidate.snapshot
    current = [bot for bot in known if bot.status is Status.ACTIVE or bot == known[-1]]
    for bot in current:
        if bot.digest == snapshot.digest and (newest or bot == known[-1]):
            return (
                bot
                if newest
                else replace(
                    bot,
                    source=candidate.source,
                    origin=snapshot.origin,
                    nearby=_nearby(ladder, candidate),
                    trusted=False,
                )
            )
    return Bot(
        known[-1].name if known else candidate.name,
        known[-1].version + 1 if known else 1,
        snapshot.digest,
        candidate.source,
        snapshot.origin,
        _nearby(ladder, candidate),
        False,
        stamp(datetime.now(UTC)),
        Status.UNENTERED,
    )


def _keep(snapshot: Snapshot, folder: Path) -> None:
    """It appears under its name whole, or not at all."""
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as arriving:
            Path(shutil.copytree(snapshot.folder, Path(arriving) / "bot", symlinks=True)).rename(
                folder
            )
