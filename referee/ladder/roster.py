"""The bots that a ladder knows: their names, their versions, and which are scheduled."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from typing import Self

from referee.bots.source.parameters import with_values
from referee.bots.source.snapshot import Snapshot
from referee.errors import Refused
from referee.labels import split_label
from referee.ladder.bot import Bot, Source, Status
from referee.ladder.play.schedule import check_size
from referee.ladder.store.bots import all_bots, put_bot
from referee.ladder.store.ladder import Ladder
from referee.spelling import suggestion
from referee.stamps import stamp

HUMAN, REMOTE = GUESTS = ("human", "remote")
"""Names for seats in `facedown play` that no snapshot fills."""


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
    entrant: str | None = None

    def with_parameters(self, assignments: Iterable[str]) -> Self:
        parameters = with_values(self.snapshot.parameters, assignments)
        if parameters == self.snapshot.parameters:
            return self
        return replace(self, snapshot=replace(self.snapshot, parameters=parameters), known=None)

    def replaces(self, bot: Bot) -> bool:
        """Only one version of a name is scheduled, and only one bot of an entrant."""
        is_same_entrant = bot.entrant is not None and bot.entrant == self.entrant
        return is_same_entrant or bot.name.casefold() == self.name.casefold()


def bots(ladder: Ladder) -> list[Bot]:
    """By name, and then from the oldest version."""
    return all_bots(ladder.db)


def partner(ladder: Ladder) -> Bot | None:
    """Always the first version that the ladder had, so that its games stay comparable."""
    name = ladder.settings.partner
    return versions(ladder, name)[0] if name else None


def active(ladder: Ladder) -> list[Bot]:
    return [bot for bot in bots(ladder) if bot.status is Status.ACTIVE]


def versions(ladder: Ladder, name: str) -> list[Bot]:
    """Letter case does not tell names apart, since on some disks it would not tell their logs."""
    return [bot for bot in bots(ladder) if bot.name.casefold() == name.casefold()]


def find(ladder: Ladder, text: str) -> Bot:
    """The bot called `name@version`, or the scheduled version of a name, or else its newest code.

    Of that code a version without parameters comes first, so trying values does not move the name.
    """
    name, version = split_label(text)
    known = versions(ladder, name)
    if not known:
        names = dict.fromkeys(bot.name for bot in bots(ladder))
        raise Refused(
            f"The ladder in {ladder.folder} has no bot called {name!r}. {suggestion(name, names)}"
        )
    if not version:
        scheduled = [bot for bot in known if bot.status is Status.ACTIVE]
        current = _last_with(known[-1].digest, known)
        return (scheduled or [bot for bot in current if not bot.parameters] or current[-1:])[0]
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
        raise Refused(f"The name {candidate.name} is taken. Choose another.")
    raise Refused(
        f"The name {candidate.name} belongs to {known[-1].origin}. Choose another with "
        f"NAME={candidate.snapshot.origin}, or take it over with "
        f"{candidate.name}={candidate.snapshot.origin}."
    )


def save(ladder: Ladder, candidates: Iterable[Candidate], *, enter: bool = False) -> list[Bot]:
    """Keep the snapshots, all or none. Only new content or parameters make a new version."""
    candidates, saved = list(candidates), []
    for candidate in candidates:  # Large weights take a while, and nobody should wait for that.
        _keep(candidate.snapshot, ladder.snapshots / candidate.snapshot.digest)
    with ladder.writing():
        for candidate in candidates:
            bot = candidate.known or _version_of(ladder, candidate)
            saved.append(bot := replace(bot, trusted=bot.trusted or candidate.trusted))
            put_bot(ladder.db, bot)
            if enter:
                _enter(ladder, candidate, bot)
        if enter:
            check_size(len(active(ladder)), ladder.settings.sides)
    return saved


def _enter(ladder: Ladder, candidate: Candidate, bot: Bot) -> None:
    for other in filter(candidate.replaces, active(ladder)):
        _set_status(ladder, other, Status.REPLACED if other.name == bot.name else Status.RETIRED)
    _set_status(ladder, bot, Status.ACTIVE)


def retire(ladder: Ladder, text: str) -> Bot:
    """Stop scheduling a bot. Its games stay, and still count for the others."""
    with ladder.writing():
        bot = find(ladder, text)
        if bot.status is not Status.ACTIVE:
            raise Refused(f"{bot.label} is not scheduled, so there is nothing to remove.")
        _set_status(ladder, bot, Status.RETIRED)
    return bot


def _set_status(ladder: Ladder, bot: Bot, status: Status) -> None:
    put_bot(ladder.db, replace(bot, status=status))


def _nearby(ladder: Ladder, candidate: Candidate) -> str:
    is_path = candidate.source.is_on_disk
    return os.path.relpath(candidate.snapshot.origin, ladder.folder.resolve()) if is_path else ""


def _same_origin(ladder: Ladder, bot: Bot, candidate: Candidate) -> bool:
    moved_together = bool(bot.nearby) and bot.nearby == _nearby(ladder, candidate)
    return bot.source is candidate.source and (
        bot.origin == candidate.snapshot.origin or moved_together
    )


def _version_of(ladder: Ladder, candidate: Candidate) -> Bot:
    is_ours, known = holder(ladder, candidate), versions(ladder, candidate.name)
    snapshot = candidate.snapshot
    new = Bot(
        known[-1].name if known else candidate.name,
        known[-1].version + 1 if known else 1,
        snapshot.digest,
        candidate.source,
        snapshot.origin,
        _nearby(ladder, candidate),
        False,
        stamp(datetime.now(UTC)),
        Status.UNENTERED,
        candidate.entrant,
        snapshot.parameters,
    )
    # Versions that differ only in their parameters do not outdate each other.
    current = _last_with(snapshot.digest, known)
    for bot in known:
        if (bot.digest, bot.parameters) != (snapshot.digest, snapshot.parameters):
            continue
        if is_ours and (bot in current or bot.status is Status.ACTIVE):
            return bot
        if bot == known[-1]:  # Only its origin changes.
            return replace(new, version=bot.version, saved=bot.saved, status=bot.status)
    return new


def _last_with(digest: str, known: list[Bot]) -> list[Bot]:
    """From the newest version back, for as long as they have this content."""
    return [*takewhile(lambda bot: bot.digest == digest, reversed(known))]


def _keep(snapshot: Snapshot, folder: Path) -> None:
    """It appears under its name whole, or not at all."""
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as arriving:
            copy = Path(shutil.copytree(snapshot.folder, Path(arriving) / "bot", symlinks=True))
            try:
                copy.rename(folder)
            except OSError:
                if not folder.exists():  # Or another command has just kept the same content.
                    raise
