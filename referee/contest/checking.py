"""The process that checks one upload, and the events by which its entrant follows that."""

import codecs
from pathlib import Path
from typing import Any

from referee.arena.check import Finding
from referee.contest.advice import for_entrant
from referee.contest.uploads import check_upload
from referee.errors import Refused
from referee.escaping import for_terminal
from referee.jobs import Parent
from referee.ladder.store.uploads import Upload
from referee.ladder.watcher import Watcher

_MOST_OUTPUT = 64 * 1024

Event = dict[str, Any]


def verdict(words: str, bot: str | None = None) -> Event:
    """The last event of every check."""
    return {"event": "verdict", "bot": bot, "text": words}


async def run_check(parent: Parent, folder: Path, upload: Upload) -> None:
    try:
        bot = await check_upload(folder, upload, _Relay(parent))
    except Refused as refusal:
        _Relay(parent).finding(Finding("upload", False, str(refusal)))
        bot = None
    parent.send(
        verdict(f"{bot.label} is entered.", bot.label)
        if bot
        else verdict("It is not entered, and the ladder is as it was.")
    )


class _Relay(Watcher):
    def __init__(self, parent: Parent) -> None:
        self._send, self._room = parent.send, _MOST_OUTPUT
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode

    def building(self, name: str) -> None:
        self._send({"event": "status", "text": f"Building {name}…"})

    def build_output(self, output: bytes) -> None:
        if self._room > 0:
            text = for_terminal(self._decode(output[: self._room]))
            self._room -= len(output)
            ending = "\n[The rest of the output is not shown.]\n" * (self._room <= 0)
            self._send({"event": "output", "text": text + ending})

    bot_output = build_output

    def finding(self, finding: Finding) -> None:
        text = for_terminal(for_entrant(finding.text))
        self._send({"event": "finding", **finding._asdict(), "text": text})
