"""Choosing the bots that a worker keeps running, when it cannot keep them all."""

from collections import Counter
from collections.abc import Callable, Container, Sequence

from referee.ladder.play.schedule import Pairing


def choose_residents(
    due: Sequence[Pairing], running: Container[str], fit: Callable[[set[str]], bool]
) -> set[str]:
    """The first pairing's bots, and then whichever completes most pairings, while they fit.

    Of equals, one that is `running` saves a start.
    """
    chosen = set(due[0].bots)
    lacking = [set(pairing.bots) - chosen for pairing in due]
    while lacking := [bots for bots in lacking if bots]:
        gains = Counter(bot for bots in lacking if len(bots) == 1 for bot in bots)
        best = (
            {max(gains, key=lambda bot: (gains[bot], bot in running))} if gains else {*lacking[0]}
        )
        if not fit(chosen | best):
            break
        chosen |= best
        for bots in lacking:
            bots -= best
    return chosen
