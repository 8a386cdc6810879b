"""Sending a bot to a ladder's site, as `facedown submit` does for a contest."""

import io
import json
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from referee.arena.check import Finding
from referee.bots.source.archive import pack
from referee.bots.source.fetching import fetch, split_name
from referee.errors import RefereeFault, Refused
from referee.ladder.watcher import Watcher
from referee.web.client import FAILURES, Site


def submit_to(
    url: str, bot: str, token: str = "", watcher: Watcher = Watcher()
) -> tuple[str | None, str]:
    """Upload `bot` and follow its check. Return its label if it now plays, and the verdict."""
    site = Site(url, token)
    if not site.token:
        raise Refused("An upload needs your link. Give it in FACEDOWN_ENTRANT_TOKEN or --token.")
    name, source = split_name(bot)
    file, content = _zipped(source, name)
    query = urlencode({"file": file, "name": name, "size": len(content)})
    with site.refusing_failures():
        with site.open(f"uploads/ready?{query}"):
            pass
        with site.open(f"uploads?{query}", content) as response:
            upload = json.load(response)["id"]
    with suppress(*FAILURES), site.open(f"uploads/{upload}") as stream:
        for event in (json.loads(line[5:]) for line in stream if line.startswith(b"data:")):
            match event["event"]:
                case "finding":
                    watcher.finding(Finding(event["step"], event["passed"], event["text"]))
                case "verdict":
                    return event["bot"] if event.get("playing", True) else None, event["text"]
                case kind:
                    watcher.bot_output((event["text"] + "\n" * (kind == "status")).encode())
    raise RefereeFault(
        f"The connection broke, but the upload is stored and will be checked. "
        f"See {site.url}enter.html."
    )


def _zipped(source: str, name: str) -> tuple[str, bytes]:
    """A name for the zip, and what a snapshot of the bot holds."""
    with tempfile.TemporaryDirectory(prefix="facedown-bots-") as staging:
        submission, content = fetch(source, Path(staging), name=name), io.BytesIO()
        pack(submission.snapshot.folder, content, submission.name)
    return f"{submission.name}.zip", content.getvalue()
