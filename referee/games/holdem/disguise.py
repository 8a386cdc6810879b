"""Other histories that one seat cannot tell from the true one."""

from collections.abc import Sequence
from random import Random

from facedown.holdem import Chance, Move, Rules
from facedown.holdem.deck import BOARD_CARDS, BOARD_SHOWN, HOLE_CARDS, NAMES
from referee.games.holdem.betting import Betting, Stakes, post_blinds
from referee.games.holdem.state import button

Step = Move | Chance


def disguise(rules: Rules, steps: Sequence[Step], seat: int, random: Random) -> list[Step]:
    """In every hand, deal again whatever the seat has not seen."""
    hands: list[tuple[Chance, list[Move]]] = []
    for step in steps:
        if isinstance(step, Chance):
            hands.append((step, []))
        else:
            hands[-1][1].append(step)

    other: list[Step] = []
    for number, (chance, moves) in enumerate(hands, start=1):
        betting = post_blinds(Stakes.of(rules), button(rules.seats, number))
        for move in moves:
            betting = betting.after(move.action, move.raise_to)
        names = chance.cards.split()
        seen = _seen(names, betting, seat)
        unseen = [name for name in NAMES if name not in seen]
        random.shuffle(unseen)
        dealt_again = " ".join(name if name in seen else unseen.pop() for name in names)
        other += [Chance(cards=dealt_again), *moves]
    return other


def _seen(names: list[str], betting: Betting, seat: int) -> set[str]:
    """Its own cards, the board so far, and the live hands at a showdown."""
    seen = set(names[-BOARD_CARDS:][: BOARD_SHOWN[betting.street]])
    for holder in (seat, *(betting.live if betting.is_showdown else ())):
        seen.update(names[HOLE_CARDS * holder : HOLE_CARDS * (holder + 1)])
    return seen
