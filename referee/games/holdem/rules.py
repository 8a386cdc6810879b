"""Which stakes make a game, and how much can be lost at them."""

from facedown.holdem import Rules
from referee.games.holdem.betting import LIMIT_BETS, LIMIT_CAP
from referee.games.scoring import Scoring

MOST_SEATS = 9
_MOST_HANDS = 10_000
_HIGHEST_SCORE = 2**31 - 1  # What a record can hold.
_DEFAULTS = {"seats": 2, "hands": 100, "small_blind": 50, "big_blind": 100, "stack": 20_000}


def settle(rules: Rules) -> None:
    """Fill in the defaults, and refuse what could not be played."""
    for name in _DEFAULTS.keys() - {field.name for field, _ in rules.ListFields()}:
        setattr(rules, name, _DEFAULTS[name])
    if not 2 <= rules.seats <= MOST_SEATS:
        raise ValueError(f"seats must be from 2 to {MOST_SEATS}, not {rules.seats}")
    if not 1 <= rules.hands <= _MOST_HANDS:
        raise ValueError(f"hands must be from 1 to {_MOST_HANDS}, not {rules.hands}")
    if not 1 <= rules.small_blind <= rules.big_blind:
        raise ValueError(
            f"small_blind must be from 1 to big_blind, which is {rules.big_blind}, not "
            f"{rules.small_blind}"
        )
    if rules.stack <= rules.big_blind:
        raise ValueError(
            f"stack must be more than big_blind, which is {rules.big_blind}, not {rules.stack}"
        )
    if _most_lost(rules) * (rules.seats - 1) > _HIGHEST_SCORE:
        raise ValueError(
            f"a seat could win more than {_HIGHEST_SCORE:,} chips in a game; lower stack or hands"
        )


def _most_in_a_hand(rules: Rules) -> int:
    capped = LIMIT_CAP * sum(LIMIT_BETS.values()) * rules.big_blind
    return min(capped, rules.stack) if rules.limit else rules.stack


def _most_lost(rules: Rules) -> int:
    return rules.hands * _most_in_a_hand(rules)


SCORING = Scoring(
    unit="big blinds per 100 hands",
    most_lost=_most_lost,
    most_in_a_hand=_most_in_a_hand,
    point=lambda rules: 100 / (rules.big_blind * rules.hands),
)
