"""Which of a bot's versions another has to beat."""

from collections.abc import Sequence

from referee.improve.evidence import Evidence
from referee.improve.matchup import Matchup
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.store.ladder import Ladder


def best_other(ladder: Ladder, bot: Bot) -> Bot | None:
    """The best version so far. If that is this one, the best of those before it."""
    versions = roster.versions(ladder, bot.name)
    if (best := _best(ladder, versions)).label != bot.label:
        return best
    earlier = [each for each in versions if each.version < bot.version]
    return _best(ladder, earlier) if earlier else None


def _best(ladder: Ladder, versions: Sequence[Bot]) -> Bot:
    """The one that was entered last, or else the first, until another is found better."""
    entered = [each for each in versions if each.status is not Status.UNENTERED]
    best = max(entered[::-1], key=lambda each: each.status is Status.ACTIVE, default=versions[0])
    for each in versions:
        if _has_beaten(ladder, each.label, best.label):
            best = each
    return best


def _has_beaten(ladder: Ladder, new: str, old: str) -> bool:
    verdicts = set()
    for matchup in Matchup.stored(ladder, new, old):
        evidence = Evidence(ladder, matchup, margin=0)  # Or `close` might come first.
        evidence.read()
        verdicts.add(evidence.verdict)
    return "better" in verdicts and "worse" not in verdicts
