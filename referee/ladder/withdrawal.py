"""Which bots are not worth playing on."""

from collections import Counter

from facedown.v1.record_pb2 import KIND_LADDER
from referee.ladder.results import FORFEIT
from referee.ladder.store.ladder import Ladder
from referee.ladder.tally import Topic, stored_sums

_FORFEITS_TO_WITHDRAW = 10


def withdrawn(ladder: Ladder) -> dict[str, str]:
    """The bots that have forfeited ten games and never finished one; each with the cause.

    A game that a rival forfeited first counts neither way, or two broken bots would keep each
    other in.
    """
    with ladder.reading():
        finished, causes = stored_sums(ladder, Topic.FINISHED), {}
        for bot, faults in stored_sums(ladder, Topic.FORFEITS).items():
            if not finished[bot][""].amount and _has_forfeited_enough(ladder, bot):
                count = sum(total.amount for total in faults.values())
                causes[bot] = f"forfeited {count} games ({', '.join(faults)}) and finished none"
    return causes


def _has_forfeited_enough(ladder: Ladder, bot: str) -> bool:
    """Forfeits finish first, so only deals with none missing before them are a fair sample."""
    deals = ladder.db.execute(
        """SELECT deals.pairing, number, bots, places FROM pairings
        CROSS JOIN deals ON deals.pairing = pairings.id CROSS JOIN results ON results.id = result
        WHERE kind = ? AND instr(' ' || bots || ' ', ?) ORDER BY pairings.id, number""",
        (KIND_LADDER, f" {bot} "),
    )
    unbroken, forfeits = Counter[int](), 0
    for pairing, number, bots, places in deals:
        if number == unbroken[pairing] + 1:
            unbroken[pairing] = number
            forfeits += sum(word[bots.split().index(bot)] == FORFEIT for word in places.split())
    return forfeits >= _FORFEITS_TO_WITHDRAW
