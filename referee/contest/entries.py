"""An entrant's bot once it is entered: whether it plays, and taking it out.

A changed byte makes a new version, so the organiser's removal stands against the entrant's uploads
and not against one content. It ends when the organiser enters the bot again or allows uploads.
"""

from collections.abc import Mapping

from referee.errors import Refused
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.store.entrants import all_removals, set_removal
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.uploads import all_uploads

PLAYING = "is playing"


def latest_bots(ladder: Ladder, entrant: str | None = None) -> dict[str, Bot]:
    """By entrant, the bot that is scheduled, or else the last that was. Everyone's, or one's."""
    order = {upload.bot: upload.id for upload in all_uploads(ladder.db, entrant)}
    bots = sorted(
        roster.bots(ladder), key=lambda bot: (bot.status is Status.ACTIVE, order.get(bot.label, 0))
    )
    return {bot.entrant: bot for bot in bots if bot.entrant and entrant in (None, bot.entrant)}


def removals(ladder: Ladder) -> dict[str, str]:
    """By entrant, the bot whose removal stands."""
    removed = all_removals(ladder.db)
    for bot in roster.active(ladder) if removed else ():
        removed.pop(bot.entrant or "", None)
    return removed


def states(ladder: Ladder, withdrawn: Mapping[str, str | None]) -> dict[str, str]:
    """By label, what has become of each uploaded bot, in words that follow that label."""
    removed = set(removals(ladder).values())

    def state(bot: Bot) -> str:
        if bot.status is Status.ACTIVE:
            cause = withdrawn.get(bot.label)
            return f"is withdrawn: it {cause}" if cause else PLAYING
        if bot.label in removed:
            return "was removed by the organiser"
        return "was replaced by a later version" if bot.status is Status.REPLACED else "is retired"

    return {bot.label: state(bot) for bot in roster.bots(ladder) if bot.entrant}


def remove(ladder: Ladder, text: str, *, allow_uploads: bool = False) -> Bot:
    """The organiser's removal of any bot. An entrant cannot escape it by retiring theirs first."""
    with ladder.writing():
        bot = roster.find(ladder, text)
        latest = latest_bots(ladder, bot.entrant).get(bot.entrant or "")
        if latest is None or latest.status is Status.ACTIVE:
            roster.retire(ladder, text)
        if bot.entrant:
            set_removal(ladder.db, bot.entrant, None if allow_uploads else bot.label)
    return bot


def retire_own(ladder: Ladder, entrant: str) -> Bot:
    """Their next upload enters them again."""
    with ladder.writing():
        bot = latest_bots(ladder, entrant).get(entrant)
        if bot is None or bot.status is not Status.ACTIVE:
            raise Refused("You have no bot to retire.")
        set_removal(ladder.db, entrant, None)
        return roster.retire(ladder, bot.label)
