"""Making up the cards that a file does not give, so that the hand ends as it did."""

from random import Random

from facedown.holdem import Chance
from facedown.holdem.deck import BOARD_CARDS, HOLE_CARDS, NAMES
from referee.games.holdem import dealing
from referee.games.holdem.phh.actions import UNKNOWN, Account
from referee.games.state import Illegal

_TRIES = 5000


def deal(account: Account) -> Chance:
    seats = account.betting.stakes.seats
    holes = [_padded(account.hole_cards.get(seat, []), HOLE_CARDS) for seat in range(seats)]
    given = [name for hole in holes for name in hole] + _padded(account.board, BOARD_CARDS)
    for name in set(given) - {UNKNOWN}:
        if given.count(name) > 1:
            raise Illegal(f"{name} is dealt twice")

    may_win = _may_win(account, holes)
    unseen, random = [name for name in NAMES if name not in given], Random(0)
    for _ in range(_TRIES if UNKNOWN in given else 1):
        guesses = random.sample(unseen, given.count(UNKNOWN))
        guess = iter(guesses)
        names = [next(guess) if name == UNKNOWN else name for name in given]
        chance = Chance(cards=" ".join(names), guessed=" ".join(guesses))
        cards = dealing.dealt(chance.SerializeToString(), seats)
        if may_win.issuperset(cards.best(account.betting.live)):
            return chance
    raise ValueError(
        "a player mucks or hides a hand that would take the pot or part of it, and in Facedown "
        "every live hand is shown"
    )


def _may_win(account: Account, holes: list[list[str]]) -> set[int]:
    """At a showdown, a hand wins only if it is shown, or if all the others are mucked."""
    betting = account.betting
    if not betting.is_showdown:
        return set(betting.live)
    if UNKNOWN in _padded(account.board, BOARD_CARDS):
        raise ValueError("it comes to a showdown, and does not give the whole board")
    kept = set(betting.live) - account.mucked
    may_win = kept if len(kept) == 1 else {seat for seat in kept if UNKNOWN not in holes[seat]}
    if not may_win:
        raise ValueError("it comes to a showdown, and gives none of the hands that are in it")
    return may_win


def _padded(cards: list[str], count: int) -> list[str]:
    return cards + [UNKNOWN] * (count - len(cards))
