"""Other histories that one seat cannot tell from the true one."""

from collections.abc import Sequence
from random import Random

from facedown.liars_dice import Chance, Move, Rules
from referee.games.liars_dice.parts import rolls

Step = Move | Chance


def disguise(rules: Rules, steps: Sequence[Step], seat: int, random: Random) -> list[Step]:
    """Roll the other seats' dice again, unless a challenge has shown them."""
    if isinstance(steps[-1], Move) and steps[-1].challenge:
        return list(steps)
    last, roll = [(index, step) for index, step in enumerate(steps) if isinstance(step, Chance)][-1]
    cups = [
        cup if owner == seat else random.choice(rolls(len(cup)))
        for owner, cup in enumerate(roll.cups)
    ]
    return [*steps[:last], Chance(cups=cups), *steps[last + 1 :]]
