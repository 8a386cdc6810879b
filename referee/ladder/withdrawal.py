"""Which bots are not worth playing on."""

import sys
from itertools import islice

from facedown.v1.record_pb2 import KIND_LADDER
from referee.ladder.store.deals import results_in_order
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids
from referee.ladder.store.tallies import stored_sums
from referee.ladder.tally import Sum, Topic

_FORFEITS_TO_WITHDRAW = 10


def withdrawn(ladder: Ladder) -> dict[str, str]:
    """The bots that have forfeited ten games and never finished one; each with the cause.

    A game that a rival's forfeit stopped counts neither way, or two broken bots would keep each
    other in.
    """
    with ladder.reading():
        finished, causes = stored_sums(ladder.db, Topic.FINISHED), {}
        for bot, faults in stored_sums(ladder.db, Topic.FORFEITS).items():
            if not finished[bot].get("", Sum()).amount and _has_forfeited_enough(ladder, bot):
                count = sum(total.amount for total in faults.values())
                causes[bot] = f"forfeited {count} games ({', '.join(faults)}) and finished none"
    return causes


def _has_forfeited_enough(ladder: Ladder, bot: str) -> bool:
    """Forfeits finish first, so only deals with none missing before them are a fair sample."""
    forfeits = (
        game
        for bots, pairing in known_ids(ladder.db, KIND_LADDER).items()
        if bot in bots
        for deal in results_in_order(ladder.db, pairing, 1, sys.maxsize)
        for game in deal
        if game[bots.index(bot)].forfeited
    )
    return len([*islice(forfeits, _FORFEITS_TO_WITHDRAW)]) == _FORFEITS_TO_WITHDRAW
