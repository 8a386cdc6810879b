"""What entrants send: who may send now, and the queue that an upload waits in for its check.

The queue is in the store. An upload that has been received is checked, however the server ends.
"""

import json
import math
import os
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path, PureWindowsPath
from typing import Any

from referee.bots.run.sandbox import Sandbox, best_sandbox
from referee.bots.source.manifest import bot_name
from referee.contest.deadline import deadline, show_time, stamp
from referee.errors import Refused
from referee.ladder.roster import Bot
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.submit import admit
from referee.ladder.watcher import Watcher

MOST_WAITING = 2
MOST_IN_A_ROW = 6
ROW_MINUTES = 10

Account = list[dict[str, Any]]
"""The events of a check, as its entrant is sent them."""


class Closed(Refused):
    """The ladder takes no uploads from anyone."""


class TooMany(Refused):
    """This entrant must wait."""


@dataclass(frozen=True)
class Upload:
    id: int
    entrant: str
    file: str
    name: str
    arrived: str
    bot: str | None = None
    is_checked: bool = False


def why_closed(ladder: Ladder, now: datetime) -> str | None:
    closes = deadline(ladder)
    if ladder.settings.seeded:
        return "This ladder takes no uploads: it was made with --seed, so its cards can be guessed."
    if closes and now > closes:
        return f"Uploads closed at {show_time(closes)}."
    if best_sandbox() is Sandbox.NONE:
        return "This ladder takes no uploads: its machine has no sandbox to run them in."
    return None


def check_welcome(ladder: Ladder, entrant: str, now: datetime) -> None:
    """Refuse an upload that arrives `now`, if anything but its content stands against it."""
    if cause := why_closed(ladder, now):
        raise Closed(cause)
    theirs = uploads(ladder, entrant)
    if sum(not upload.is_checked for upload in theirs) >= MOST_WAITING:
        raise TooMany(f"You have {MOST_WAITING} uploads still to be checked. Wait for one to end.")
    if len(theirs) >= MOST_IN_A_ROW:
        since = now - datetime.fromisoformat(theirs[-MOST_IN_A_ROW].arrived)
        if (minutes := math.ceil(ROW_MINUTES - since / timedelta(minutes=1))) > 0:
            raise TooMany(
                f"You have made {MOST_IN_A_ROW} uploads in {ROW_MINUTES} minutes. Try again in "
                f"{minutes} min, and meanwhile test with `facedown check`."
            )


def file_name(text: str) -> str:
    """A name under which an uploaded file is safe to write."""
    path = PureWindowsPath(text)
    if path.suffix.lower() not in (".py", ".zip"):
        raise Refused("Upload one Python file, or a zip of the bot's folder.")
    return bot_name(path.stem) + path.suffix.lower()


def receive(
    ladder: Ladder, entrant: str, file: str, name: str, content: bytes, arrived: datetime
) -> Upload:
    row = (entrant, file_name(file), name and bot_name(name), stamp(arrived))
    with ladder.writing():
        check_welcome(ladder, entrant, arrived)
        (id,) = ladder.db.execute(
            "INSERT INTO uploads VALUES (NULL, ?, ?, ?, ?, NULL, NULL, ?) RETURNING id",
            (*row, content),
        ).fetchone()
    return Upload(id, *row)


def uploads(ladder: Ladder, entrant: str | None = None) -> list[Upload]:
    """One entrant's or everyone's, oldest first."""
    return _select(ladder, "entrant = coalesce(?, entrant)", entrant)


def waiting(ladder: Ladder) -> list[Upload]:
    """Those that are still to be checked, or whose check the referee failed to finish."""
    return _select(ladder, "typeof(content) = 'blob'")


def _select(ladder: Ladder, condition: str, *values: object) -> list[Upload]:
    rows = ladder.db.execute(
        f"""SELECT id, entrant, file, name, arrived, bot, account IS NOT NULL FROM uploads
        WHERE {condition} ORDER BY id""",
        values,
    )
    return [Upload(*row) for row in rows]


async def check_upload(folder: Path, upload: Upload, watcher: Watcher) -> Bot | None:
    """Build and check it, and enter it if it passes. Doing so twice enters one version."""
    with open_staging(folder, RequestedSettings()) as staging:
        query = "SELECT content FROM uploads WHERE id = ?"
        (content,) = staging.ladder().db.execute(query, (upload.id,)).fetchone()
        # A bot.py takes its folder's name, and so its entrant's.
        file = Path(tempfile.mkdtemp(dir=staging.scratch), bot_name(upload.entrant), upload.file)
        file.parent.mkdir()
        file.write_bytes(content)
        try:
            candidate = staging.uploaded(file, upload.entrant, upload.name)
        except Refused as refusal:
            raise Refused(str(refusal).replace(str(file), upload.file)) from None
        bot = await admit(staging, candidate, watcher)
        if bot:
            _flush(bot.snapshot(staging.ladder()).folder)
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


def conclude(
    ladder: Ladder, upload: Upload, bot: str | None, account: Account, *, keep: bool = False
) -> None:
    """One that is kept goes on waiting, unless its entrant enters a later one."""
    with ladder.writing():
        ladder.db.execute(
            "UPDATE uploads SET bot = ?, account = ?, content = iif(?, content, NULL) WHERE id = ?",
            (bot, json.dumps(account), keep, upload.id),
        )
        if bot:
            ladder.db.execute(
                "UPDATE uploads SET content = NULL WHERE entrant = ? AND id < ? AND bot IS NULL",
                (upload.entrant, upload.id),
            )


def account(ladder: Ladder, upload: Upload) -> Account:
    """Of an upload whose check has ended."""
    (text,) = ladder.db.execute("SELECT account FROM uploads WHERE id = ?", (upload.id,)).fetchone()
    return list(json.loads(text))
