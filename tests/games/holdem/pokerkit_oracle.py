"""Our rules beside PokerKit's, hand for hand: python -m tests.games.holdem.pokerkit_oracle [HANDS]

Short stacks make short all-ins. Decks of few ranks make split pots, and odd blinds odd chips.
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, product
from random import Random

import pokerkit

from facedown import holdem
from facedown.holdem import Chance, Move
from facedown.holdem.deck import NAMES
from referee.games import Illegal, load_game

GAME = load_game("holdem")
TABLES = list(product((False, True), (2, 3, 6, 9)))
BLINDS = ((50, 100), (1, 2), (1, 3), (2, 5), (7, 11))
AUTOMATIONS = tuple(
    set(pokerkit.Automation)
    - {
        pokerkit.Automation.HOLE_DEALING,
        pokerkit.Automation.BOARD_DEALING,
        pokerkit.Automation.CARD_BURNING,
    }
)


class RememberedHand(pokerkit.StandardHighHand):
    """PokerKit ranks each hand of a showdown many times over, which is most of its work."""

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return _best_hand(tuple(hole_cards), tuple(board_cards))


_best_hand = lru_cache(maxsize=64)(pokerkit.StandardHighHand.from_game)


def compare(hands, seed=0):
    """Count the rare things that came up, by kind and table. Raises AssertionError if we differ."""
    seen, random = Counter(), Random(seed)
    tables = cycle(TABLES)
    while seen["hands"] < hands:
        limit, seats = next(tables)
        small, big = random.choice(BLINDS)
        stack = random.choice((random.randint(big + 1, 4 * big), random.randint(4, 30) * big + 1))
        stack = random.choice((stack, stack, 200 * big))
        options = {"limit": limit, "seats": seats, "small_blind": small, "big_blind": big}
        position = GAME.start(hands=10, stack=stack, **options)
        while not position.outcome():
            for event in _play_hand(position, seats, random):
                seen[event] += 1
                seen[event, limit, seats] += 1
    return seen


def _their_state(rules):
    big = rules.big_blind
    stakes = (AUTOMATIONS, True, 0, (rules.small_blind, big))
    if rules.limit:
        game = pokerkit.FixedLimitTexasHoldem(*stakes, big, 2 * big)
        # PokerKit allows four raises before the flop, where the ACPC allows three.
        preflop = replace(game.streets[0], max_completion_betting_or_raising_count=3)
        game.streets = (preflop, *game.streets[1:])
    else:
        game = pokerkit.NoLimitTexasHoldem(*stakes, big)
    game.hand_types = (RememberedHand,)
    return game(rules.stack, rules.seats)


def _play_hand(position, seats, random):
    lowest = 4 * random.randint(0, 7)
    deck = random.choice((NAMES, NAMES[lowest : lowest + 24], NAMES[-max(16, 2 * seats + 6) :]))
    names = random.sample(deck, 2 * seats + 5)
    position.apply(Chance(cards=" ".join(names)))
    view = position.view(0)
    order = [(view.button + 1 + place) % seats for place in range(seats)]
    theirs, board = _their_state(view.rules), names[-5:]
    for seat in order:
        theirs.deal_hole("".join(names[2 * seat : 2 * seat + 2]))

    boldness = random.choice((0.1, 0.3, 0.7))
    while not position.state.hand_ended:
        view = position.view(position.mover)
        _compare_turn(position, view, theirs, order)
        move = _choose(view, boldness, random)
        position.apply(move)
        if move.action == holdem.ACTION_RAISE:
            highest = max(view.bets)
            if move.raise_to - highest < view.rules.big_blind:
                yield "short all-ins"
            theirs.complete_bet_or_raise_to(move.raise_to)
        elif move.action == holdem.ACTION_FOLD:
            theirs.fold()
        else:
            theirs.check_or_call()
        yield "turns"
        while theirs.can_burn_card("??"):
            theirs.burn_card("??")
            theirs.deal_board("".join(board.pop(0) for _ in range(theirs.board_dealing_count)))

    view = position.view(0)
    assert not theirs.status, view
    assert [view.payoffs[seat] for seat in order] == theirs.payoffs, (view, theirs.payoffs)
    assert len(view.board) == 5 - len(board), view
    yield "hands"
    if len(view.winners) > 1:
        yield "split pots"
        if view.pot % len(view.winners):
            yield "odd chips"


def _compare_turn(position, view, theirs, order):
    actions = [move.action for move in view.legal_moves]
    least, most = view.min_raise_to or None, view.max_raise_to or None
    pairs = [
        (view.seat, order[theirs.actor_index]),
        (view.to_call, theirs.checking_or_calling_amount),
        (actions[0], holdem.ACTION_CALL if view.to_call else holdem.ACTION_CHECK),
        (holdem.ACTION_FOLD in actions, theirs.can_fold()),
        (least, theirs.min_completion_betting_or_raising_to_amount),
        (most, theirs.max_completion_betting_or_raising_to_amount),
        (view.pot, theirs.total_pot_amount),
        ([view.stacks[seat] for seat in order], theirs.stacks),
        ([view.bets[seat] for seat in order], theirs.bets),
        (
            [move.raise_to for move in view.legal_moves if move.raise_to],
            sorted({least, most} - {None}),
        ),
        (
            [(each.least.raise_to, each.most.raise_to) for each in view.legal_ranges],
            [(least, most)] * (least != most),
        ),
    ]
    assert all(ours == expected for ours, expected in pairs), (view, pairs)
    for amount in (
        (least - 1, most + 1) if least else (view.bets[view.seat] + view.stacks[view.seat],)
    ):
        try:
            position.apply(Move(action=holdem.ACTION_RAISE, raise_to=amount))
        except Illegal:
            continue
        raise AssertionError(f"a raise to {amount} was accepted in\n{view}")


def _choose(view, boldness, random):
    if view.max_raise_to and random.random() < boldness:
        least, most = view.min_raise_to, view.max_raise_to
        sizes = (least, least, least + 1, random.randint(least, most), most - 1, most)
        return holdem.raise_to(view, random.choice(sizes))
    return holdem.check_or_fold(view) if random.random() < 0.25 else holdem.check_or_call(view)


if __name__ == "__main__":
    counts = compare(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    totals = (f"{count:,} {event}" for event, count in counts.items() if isinstance(event, str))
    print(f"PokerKit agrees: {', '.join(totals)}.")
