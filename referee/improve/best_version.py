"""Which of a bot's earlier versions a new one has to beat."""

from facedown.v1.record_pb2 import KIND_COMPARE
from referee.improve.evidence import Evidence
from referee.ladder import roster
from referee.ladder.bot import Bot, Status
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids


def best_before(ladder: Ladder, bot: Bot) -> Bot | None:
    """The last version that was entered, or else the first, until a later one is found better."""
    earlier = [each for each in roster.versions(ladder, bot.name) if each.version < bot.version]
    compared = known_ids(ladder.db, KIND_COMPARE)

    def has_beaten(new: str, old: str) -> bool:
        if not (pairing := compared.get(tuple(sorted((new, old))))):
            return False
        evidence = Evidence(ladder, pairing, new, old, margin=None)
        evidence.read()
        return evidence.verdict == "better"

    best = None
    for each in earlier:
        if not best or each.status is not Status.UNENTERED or has_beaten(each.label, best.label):
            best = each
    return best
