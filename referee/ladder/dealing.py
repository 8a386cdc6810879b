"""Which bots are dealt the same cards twice.

In a duplicate a bot holds its rival's cards too, at another table. No sandbox keeps two processes
from signalling by their timing, so duplicates are only for when nobody could be cheated.
"""

from collections.abc import Collection

from referee.ladder.bot import Bot, Source, Status
from referee.ladder.settings import Settings


def duplicated(settings: Settings, bots: Collection[Bot], most_own: int = 1) -> set[str]:
    """The labels of those that may play duplicates with each other.

    Unless the ladder has chosen, that is all of them while none is a stranger's, and at most
    `most_own` names are not bundled.
    """
    own = {bot.name for bot in bots if bot.source is not Source.BUNDLED}
    is_safe = len(own) <= most_own and not any(bot.source.is_strangers for bot in bots)
    is_allowed = settings.dealing == "duplicate" if settings.dealing else is_safe
    return {
        bot.label
        for bot in bots
        if bot.source is Source.BUNDLED or (is_allowed and bot.source is not Source.UPLOAD)
    }


def entered(bots: Collection[Bot]) -> list[Bot]:
    """Those that count in the ratings, or once did."""
    return [bot for bot in bots if bot.status is not Status.UNENTERED]


def plays_duplicates(settings: Settings, bots: Collection[Bot]) -> bool:
    """Whether every pairing of the ladder that has these bots does."""
    rated = entered(bots)
    return len(duplicated(settings, rated)) == len(rated)


def dealing_text(settings: Settings, bots: Collection[Bot]) -> str:
    if plays_duplicates(settings, bots):
        return "Deals are duplicates: the bots play the same cards from each side."
    cure = " If all the bots are your own, --deals duplicate rates them in fewer games."
    may_choose = not settings.dealing and not any(bot.entrant for bot in bots)
    return (
        "Deals are independent: each game has cards of its own, unless only bundled bots play it."
        + cure * may_choose
    )
