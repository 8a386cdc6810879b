"""Bundled bots whose constants are parameters, and `beginner` with changes planted in it."""

import re

from referee.games import load_game

LONER = "alone = is_loner(hand_with(view, suit), suit)"
# Each is a line of `beginner`, and what takes its place.
CHANGES = {
    # Both go alone more often, which scores more. Only one sees that two points may be enough.
    "greedy": (LONER, "alone = likely_tricks(hand_with(view, suit), suit) > 3.2"),
    "plays to the score": (
        LONER,
        "alone = likely_tricks(hand_with(view, suit), suit) > 3.2 and "
        "view.rules.target - view.score[view.seat % 2] > 2",
    ),
    "never draws trumps": ("if making and trumps and", "if False and"),
    "calls in round 2": (
        "worth(view, suit) < ENOUGH_TO_CALL",
        "worth(view, suit) < ENOUGH_TO_CALL + 9 * (view.phase == euchre.PHASE_SECOND_ROUND)",
    ),
    "leads as defender": (
        "    making = view.maker % 2 == view.seat % 2\n",
        "    making = view.maker % 2 == view.seat % 2\n"
        "    if not making:\n"
        "        return lowest(trumps or plain, view)\n",
    ),
    "discards": (
        "spare = least_useful([move.card for move in moves], view.hand, view.trump)",
        "spare = highest(moves, view).card",
    ),
}


def variant(bot="beginner", change=None, game="euchre"):
    source = load_game(game).bundled_bots[bot].read_text()
    if change:
        assert source.count(CHANGES[change][0]) == 1
        source = source.replace(*CHANGES[change])
    reading = r'\1 = type(\2)(os.environ.get("\1", \2))'
    source = re.sub(r"(?m)^([A-Z_]+) = (-?[\d.]+)$", reading, source)
    return source.replace("import facedown\n", "import os\n\nimport facedown\n", 1)
