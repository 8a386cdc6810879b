"""The fields of one hand in a file, checked for their types and turned into whole chips."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from facedown.holdem import Rules
from referee.games.holdem.rules import MOST_SEATS, settle

LIMIT, NO_LIMIT = "FT", "NT"
_OTHER_VARIANTS = {
    "NS": "short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha eight or better",
    "F7S": "seven card stud",
    "F7S/8": "seven card stud eight or better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_MOST_CHIPS = 2**31 - 1
_SCALES = (1, 10, 100, 1000, 10_000)
_LONGEST_NAME = 64

Fields = dict[str, Any]


def split(text: str) -> dict[str, Fields]:
    """A file's hands, by their headings. One that is alone in its file has none."""
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"it is not valid TOML: {error}") from None
    except ArithmeticError:
        raise ValueError("it holds a number that is out of all range") from None
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    tables = {name: value for name, value in fields.items() if isinstance(value, dict)}
    return {"": fields} if "variant" in fields or (fields and not tables) else tables


@dataclass(frozen=True)
class Table:
    rules: Rules
    scale: int
    """How many chips make one of the file's units: 100 where it counts in cents of a dollar."""
    is_endless: bool
    """Whether the file gives the stacks as `inf`, which stands for unknown."""


def read_table(fields: Fields, raises: Sequence[Decimal]) -> Table:
    """Raises ValueError, naming it, for whatever our rules cannot play."""
    stacks = amounts(fields, "starting_stacks")
    seats = len(stacks)
    if not 2 <= seats <= MOST_SEATS:
        raise ValueError(f"it has {seats} players, and Facedown seats 2 to {MOST_SEATS}")
    small, big, *straddles = amounts(fields, "blinds_or_straddles", seats)
    unplayable = {
        "antes": any(amounts(fields, "antes", seats)),
        "a straddle or a third blind": any(straddles),
        "unequal stacks": len(set(stacks)) > 1,
    }
    if found := [name for name, is_found in unplayable.items() if is_found]:
        raise ValueError(f"it has {' and '.join(found)}, which Facedown does not play")
    limit = fields["variant"] == LIMIT
    bets = {"small_bet": big, "big_bet": 2 * big} if limit else {"min_bet": big}
    for name, size in bets.items():
        if (given := amount(required(fields, name), name)) != size:
            raise ValueError(f"its {name} is {given}, and at these blinds Facedown's is {size}")

    is_endless = stacks[0].is_infinite()
    scale = _scale([small, big, *raises, *filter(Decimal.is_finite, stacks)])
    stack = _deep_stack((big + sum(raises)) * scale) if is_endless else int(stacks[0] * scale)
    rules = Rules(
        limit=limit,
        seats=seats,
        hands=1,
        small_blind=int(small * scale),
        big_blind=int(big * scale),
        stack=stack,
    )
    settle(rules)
    return Table(rules, scale, is_endless)


def check_variant(fields: Fields) -> None:
    variant = required(fields, "variant")
    if variant not in (LIMIT, NO_LIMIT):
        name = _OTHER_VARIANTS.get(str(variant), "unknown")
        raise ValueError(
            f"its variant is {variant!r} ({name}), and Facedown plays Texas hold'em, "
            f"{NO_LIMIT} or {LIMIT}"
        )


def player_names(fields: Fields, seats: int) -> list[str]:
    names = texts(fields, "players") if "players" in fields else [""] * seats
    if len(names) != seats:
        raise ValueError(f"its players must be {seats} names, one for each stack")
    return [name[:_LONGEST_NAME] or f"p{seat + 1}" for seat, name in enumerate(names)]


def required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise ValueError(f"it lacks the field {name}")
    return fields[name]


def texts(fields: Fields, name: str) -> list[str]:
    values = required(fields, name)
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValueError(f"its {name} must be a list of strings")
    return values


def amounts(fields: Fields, name: str, seats: int | None = None) -> list[Decimal]:
    values = required(fields, name)
    if not isinstance(values, list) or seats not in (None, len(values)):
        raise ValueError(f"its {name} must be a list with a number for each player")
    return [amount(value, name) for value in values]


def amount(value: object, name: str) -> Decimal:
    number = Decimal(value) if type(value) is int else value
    if not isinstance(number, Decimal) or number.is_nan():
        raise ValueError(f"its {name} holds {str(value)[:40]!r}, which is not a number")
    if number.is_finite() and number.copy_abs() > _MOST_CHIPS:
        raise ValueError(f"its {name} holds an amount over {_MOST_CHIPS:,}")
    return number


def _deep_stack(all_bets: Decimal) -> int:
    """A round number that leaves room for more raises than were made."""
    return min(int(Decimal(1).scaleb(all_bets.adjusted() + 3)), _MOST_CHIPS // MOST_SEATS)


def _scale(sums: list[Decimal]) -> int:
    for scale in _SCALES:
        if not all(0 <= each <= _MOST_CHIPS // scale for each in sums):
            raise ValueError(f"its blinds, stacks and bets must be from 0 to {_MOST_CHIPS:,} chips")
        if all(each * scale % 1 == 0 for each in sums):
            return scale
    raise ValueError("it has an amount with more than four decimal places")
