"""Deals the hidden cards many ways, plays each move out in all of them, and takes the best."""

from functools import cache
from math import dist, erf, hypot, sqrt

import facedown
from facedown import euchre
from facedown.euchre import Inference, Move, PlayOut, View, advice, engine

BATCH = 10
MOST_BATCHES = 30
# A move is dropped once it is this many standard errors short of beating the best by a trifle.
STANDARD_ERRORS = 1.8
TRIFLE = 0.06
# As if one more sample had split two moves by this much, so that a few ties prove nothing.
UNSEEN_GAP = 1.7
# A call that falls this far short of the advice is not searched.
HOPELESS = 26
# From this many points short of the target, one point is worth about as much as another.
FAR = 12


def choose(view: View, turn: facedown.Turn) -> Move:
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0]
    inference = Inference(view)
    play_outs = [PlayOut(view, move) for move in moves]
    worth = worth_of_points(points_needed(view, view.seat), points_needed(view, view.seat + 1))
    results: dict[int, list[float]] = {index: [] for index in range(len(moves))}
    for _ in range(MOST_BATCHES):
        samples = inference.samples(BATCH, turn.random)
        for index, found in results.items():
            found.extend([worth[points] for points in map(play_outs[index].points, samples)])
        best = max(results, key=lambda index: sum(results[index]))
        results = {
            index: found
            for index, found in results.items()
            if index == best or may_overtake(found, results[best])
        }
        if len(results) == 1:
            break
    return moves[best]


def may_overtake(results: list[float], best: list[float]) -> bool:
    """Both moves were played on the same samples, so most of the luck cancels."""
    shortfall = sum(best) - sum(results) + TRIFLE * len(best)
    return shortfall <= STANDARD_ERRORS * hypot(dist(best, results), UNSEEN_GAP)


def candidates(view: View) -> list[Move]:
    """The moves worth searching. A tie goes to the first."""
    moves = list(view.legal_moves)
    match view.phase:
        case _ if len(moves) == 1:
            return moves
        case euchre.PHASE_NAME_BENNY | euchre.PHASE_BLIND_LONER:
            return moves[:1]  # Unseen, one suit is as good as another, and it pays to look.
        case euchre.PHASE_FIRST_ROUND | euchre.PHASE_SECOND_ROUND | euchre.PHASE_FORCED_CLUB:
            return hopeful_bids(view)
        case euchre.PHASE_DISCARD:
            cards = bytes([engine.code(move.card) for move in moves])
            return [moves[cards.index(advice.discard(cards, view.trump))]]  # Search does no better.
        case euchre.PHASE_PLAY:
            return distinct_cards(view)
    return moves


def hopeful_bids(view: View) -> list[Move]:
    opening = advice.openings(view, view.turned_suit)[len(advice.bids(view))]
    hand, bonus = bytes(map(engine.code, view.hand)), dict(opening.suits)

    def is_hopeful(call: Move) -> bool:
        enough = opening.enough_alone if call.alone else opening.enough
        return advice.strength(hand, call.suit) + bonus[call.suit] >= enough - HOPELESS

    return [move for move in view.legal_moves if not move.suit or is_hopeful(move)]


def distinct_cards(view: View) -> list[Move]:
    """The plays from the lowest up, less those that only equal a lower one."""
    moves = {engine.code(move.card): move for move in view.legal_moves}
    gone = bytes([engine.code(play.card) for play in view.played])
    suit = engine.SUIT[view.trump]
    just_below: dict[int, int] = {}
    distinct = []
    for card in advice.rising(engine.deck(view.rules).translate(None, gone), view.trump):
        if card in moves and just_below.get(suit[card]) not in moves:
            distinct.append(moves[card])
        just_below[suit[card]] = card
    return distinct


def points_needed(view: View, seat: int) -> int:
    return min(view.rules.target - view.score[seat % 2], FAR) if view.rules.target else FAR


@cache
def worth_of_points(ours: int, theirs: int) -> dict[int, float]:
    """What a hand's points do for the chance of winning, when the sides need this many.

    The unit is half the difference between scoring a point and conceding one.
    """

    def prospects(points: int) -> float:
        we_need, they_need = ours - max(points, 0), theirs + min(points, 0)
        if we_need <= 0 or they_need <= 0:
            return 1 if we_need <= 0 else -1
        return erf((they_need - we_need) / sqrt(3.2 * (we_need + they_need)))

    unit = (prospects(1) - prospects(-1)) / 2
    return {points: prospects(points) / unit for points in range(-8, 9)}


if __name__ == "__main__":
    facedown.run(choose)
