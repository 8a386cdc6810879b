"""What an upload is called. An entrant's bot keeps its name until they change it."""

import re
from itertools import chain, count
from pathlib import Path

from referee.bots.source.fetching import Submission
from referee.bots.source.manifest import bot_name, read_manifest
from referee.bots.source.starter import KIT_NAME
from referee.contest.entries import latest_bots
from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.store.ladder import Ladder

# What a desktop calls a zip, and a browser a second copy of a kit.
_SAYS_NOTHING = re.compile(rf"archive(-\d+)?|{KIT_NAME}-\d+", re.IGNORECASE)


def chosen_name(ladder: Ladder, entrant: str, text: str) -> str:
    """The name that an entrant asks for, if they may have it."""
    try:
        name = bot_name(text)
    except Refused:
        raise Refused("A bot's name needs 1 to 64 letters or digits. Choose another.") from None
    if not _is_free(ladder, entrant, name):
        raise Refused(f"The name {name} is taken. Choose another.")
    return name


def upload_name(ladder: Ladder, entrant: str, chosen: str, submission: Submission) -> str:
    """A name is changed by asking, or by changing the manifest's. A file names only a first bot."""
    earlier = latest_bots(ladder, entrant).get(entrant)
    stated = _stated_name(submission.snapshot.folder)
    if earlier and stated == _stated_name(earlier.snapshot(ladder.snapshots).folder):
        stated = ""
    if chosen or stated:
        return chosen_name(ladder, entrant, chosen or stated)
    own = bot_name(entrant)
    names = chain(
        [earlier.name] if earlier else [],
        [] if _SAYS_NOTHING.fullmatch(submission.name) else [submission.name],
        [own],
        (f"{own}-{number}" for number in count(2)),
    )
    return next(name for name in names if _is_free(ladder, entrant, name))


def _stated_name(folder: Path) -> str:
    name = read_manifest(folder).name
    return "" if name == KIT_NAME else name


def _is_free(ladder: Ladder, entrant: str, name: str) -> bool:
    if name.casefold() in (*ladder.settings.game.bundled_bots, *roster.GUESTS):
        return False
    return all(bot.entrant == entrant for bot in roster.versions(ladder, name)[-1:])
