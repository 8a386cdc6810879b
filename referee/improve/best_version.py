"""Which of a bot's earlier versions a new one has to beat."""

from referee.improve.evidence import Evidence
from referee.improve.matchup import Matchup
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.store.ladder import Ladder


def best_before(ladder: Ladder, bot: Bot) -> Bot | None:
    """The last version that was entered, or else the first, until a later one is found better."""
    earlier = [each for each in roster.versions(ladder, bot.name) if each.version < bot.version]

    def has_beaten(new: str, old: str) -> bool:
        verdicts = set()
        for matchup in Matchup.stored(ladder, new, old):
            evidence = Evidence(ladder, matchup, margin=None)
            evidence.read()
            verdicts.add(evidence.verdict)
        return "better" in verdicts and "worse" not in verdicts

    best = None
    for each in earlier:
        if not best or each.status is not Status.UNENTERED or has_beaten(each.label, best.label):
            best = each
    return best
