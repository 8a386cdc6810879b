"""What entrants send: who may send now, and the check that an upload must pass."""

import math
import os
import re
import tempfile
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.bots.source.fetching import fetch
from referee.bots.source.manifest import bot_name
from referee.contest.entries import removals
from referee.contest.naming import chosen_name, upload_name
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.bot import Bot
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import Upload, add_upload, all_uploads, deadline, upload_content
from referee.ladder.submit import passes
from referee.ladder.watcher import Watcher
from referee.stamps import show_time

MOST_WAITING = 2
MOST_IN_A_ROW = 6
ROW_MINUTES = 10
_LONGEST_STEM = 40


class Closed(Refused):
    """The ladder takes no uploads from this entrant, or from anyone."""


class TooMany(Refused):
    """This entrant must wait."""


def why_closed(ladder: Ladder, now: datetime) -> str | None:
    closes = deadline(ladder.db)
    if ladder.settings.seeded:
        return "This ladder takes no uploads: its cards come from a seed, and so can be guessed."
    if ladder.settings.dealing == "duplicate":
        return "This ladder takes no uploads: it deals duplicates, so a bot could see every hand."
    if closes and now > closes:
        return f"Uploads closed at {show_time(closes)}."
    if best_sandbox() is Sandbox.NONE:
        return "This ladder takes no uploads: its machine has no sandbox to run them in."
    return None


def check_welcome(ladder: Ladder, entrant: str, now: datetime) -> None:
    """Refuse an upload that arrives `now`, if anything but its content stands against it."""
    if cause := why_closed(ladder, now):
        raise Closed(cause)
    _check_not_removed(ladder, entrant)
    theirs = all_uploads(ladder.db, entrant)
    if sum(not upload.is_checked for upload in theirs) >= MOST_WAITING:
        raise TooMany(f"You have {MOST_WAITING} uploads still to be checked. Wait for one to end.")
    if len(theirs) >= MOST_IN_A_ROW:
        since = now - datetime.fromisoformat(theirs[-MOST_IN_A_ROW].arrived)
        if (minutes := math.ceil(ROW_MINUTES - since / timedelta(minutes=1))) > 0:
            raise TooMany(
                f"You have made {MOST_IN_A_ROW} uploads in {ROW_MINUTES} minutes. Try again in "
                f"{minutes} min."
            )


def why_removed(ladder: Ladder, entrant: str) -> str | None:
    bot = removals(ladder).get(entrant)
    return bot and f"The organiser removed {bot}. You can upload again once they allow it."


def _check_not_removed(ladder: Ladder, entrant: str) -> None:
    if cause := why_removed(ladder, entrant):
        raise Closed(cause)


def file_name(text: str) -> str:
    """A name under which an uploaded file is safe to write. The check judges what kind it is."""
    name = re.sub(r" ?\(\d+\)", "", PureWindowsPath(text).name)  # A browser numbers its copies.
    ending = re.search(r"(\.tar)?\.[a-z\d]{1,8}$|$", name, re.IGNORECASE | re.ASCII)
    assert ending is not None
    stem = name[: ending.start()][:_LONGEST_STEM]
    return bot_name(stem if re.search(r"\w", stem) else "bot") + ending[0].lower()


def receive(
    ladder: Ladder, entrant: str, file: str, name: str, content: bytes, arrived: datetime
) -> Upload:
    with ladder.writing():
        check_welcome(ladder, entrant, arrived)
        name = name and chosen_name(ladder, entrant, name)
        return add_upload(ladder.db, entrant, file_name(file), name, content, arrived)


async def check_upload(folder: Path, upload: Upload, watcher: Watcher) -> Bot | None:
    """Build and check it, and enter it if it passes. Doing so twice enters one version."""
    with open_staging(folder, RequestedSettings()) as staging:
        ladder, entrant = staging.ladder(), upload.entrant
        # A bot.py takes its folder's name, and so its entrant's.
        file = Path(tempfile.mkdtemp(dir=staging.scratch), bot_name(entrant), upload.file)
        file.parent.mkdir()
        file.write_bytes(upload_content(ladder.db, upload))
        try:
            submission = fetch(str(file), staging.scratch, name=upload.name)
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(file), upload.file)) from None

        def candidate() -> roster.Candidate:
            _check_not_removed(ladder, entrant)
            name = upload_name(ladder, entrant, upload.name, submission)
            return staging.uploaded(replace(submission, name=name), entrant)

        if not await passes(staging, candidate(), watcher):
            return None
        # During the check, another entrant may have taken the name, or the organiser stepped in.
        (bot,) = roster.save(ladder, [candidate()], enter=True)
        _flush(bot.snapshot(ladder.snapshots).folder)
        return bot


def _flush(snapshot: Path) -> None:
    """The upload itself is dropped next, so its snapshot must outlast a power cut."""
    for path in [snapshot.parent, snapshot, *snapshot.rglob("*")]:
        if not path.is_symlink():
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
