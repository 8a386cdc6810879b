"""A hand's `actions`: the cards that they give, and the moves, held to our rules of betting."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from facedown.holdem import ACTION_CALL, ACTION_CHECK, ACTION_FOLD, ACTION_RAISE, Move
from facedown.holdem.deck import BOARD_SHOWN, CODE_OF_NAME, HOLE_CARDS
from referee.games.holdem.betting import Betting
from referee.games.state import Illegal

UNKNOWN = "??"

_CARDS = r"(?:[2-9TJQKA?][cdhs?])+"
_GRAMMAR = {
    "dh": re.compile(rf"d dh p(?P<player>\d) (?P<cards>{_CARDS})"),
    "db": re.compile(rf"d db (?P<cards>{_CARDS})"),
    "cc": re.compile(r"p(?P<player>\d) cc"),
    "f": re.compile(r"p(?P<player>\d) f"),
    "cbr": re.compile(r"p(?P<player>\d) cbr (?P<amount>\d{1,12}(?:\.\d{1,12})?)"),
    "sm": re.compile(rf"p(?P<player>\d) sm (?:-|(?P<cards>{_CARDS}))"),
    "muck": re.compile(r"p(?P<player>\d) sm"),
}
_LONGEST_NOTE = 200


class Entry(NamedTuple):
    """One of the actions."""

    text: str
    verb: str
    seat: int
    cards: list[str]
    amount: Decimal
    commentary: str


def parse(actions: list[str]) -> list[Entry]:
    """Those that are more than commentary."""
    entries = []
    for action in actions:
        words, _, commentary = action.partition("#")
        if text := " ".join(words.split()):
            entries.append(_entry(text, commentary.strip()[:_LONGEST_NOTE]))
    return entries


def _entry(text: str, commentary: str) -> Entry:
    for verb, pattern in _GRAMMAR.items():
        if match := pattern.fullmatch(text):
            found = match.groupdict()
            names = re.findall("..", found.get("cards") or "")
            cards = [name if name in CODE_OF_NAME else UNKNOWN for name in names]
            seat, amount = int(found.get("player", 1)) - 1, Decimal(found.get("amount", 0))
            return Entry(text, verb, seat, cards, amount, commentary)
    raise ValueError(f"{text[:60]!r} is not an action of hold'em as PHH writes them")


@dataclass
class Account:
    """What the actions so far say of a hand."""

    betting: Betting
    scale: int
    hole_cards: dict[int, list[str]] = field(default_factory=dict)
    board: list[str] = field(default_factory=list)
    mucked: set[int] = field(default_factory=set)
    moves: list[tuple[Move, str]] = field(default_factory=list)
    """Each with its commentary."""

    def add(self, entry: Entry) -> None:
        try:
            if not 0 <= entry.seat < self.betting.stakes.seats:
                raise Illegal("there is no such player")
            if entry.verb in ("dh", "sm"):
                self._learn(entry.seat, entry.cards or [UNKNOWN] * HOLE_CARDS)
            elif entry.verb == "muck":
                self.mucked.add(entry.seat)
            elif entry.verb == "db":
                self._deal_board(entry.cards)
            else:
                self._move(entry)
        except Illegal as error:
            raise Illegal(f"{entry.text!r} is illegal: {error}") from None

    def _learn(self, seat: int, cards: list[str]) -> None:
        """A showdown may tell what the deal did not."""
        if len(cards) != HOLE_CARDS:
            raise Illegal("a player has two hole cards")
        told = dict.fromkeys([*self.hole_cards.get(seat, ()), *cards])
        known = [name for name in told if name != UNKNOWN]
        if len(known) > HOLE_CARDS or cards[0] == cards[1] != UNKNOWN:
            raise Illegal("those are not the two cards that the player was dealt")
        self.hole_cards[seat] = known

    def _deal_board(self, cards: list[str]) -> None:
        self.board += cards
        if len(self.board) > BOARD_SHOWN[self.betting.street]:
            raise Illegal("the betting has not reached those cards")

    def _move(self, entry: Entry) -> None:
        betting = self.betting
        if not betting.to_act:
            raise Illegal("the betting is over")
        if len(self.board) < BOARD_SHOWN[betting.street]:
            raise Illegal("the round is over, and the board is to be dealt")
        if entry.seat != betting.to_act[0]:
            raise Illegal(f"it is p{betting.to_act[0] + 1}'s turn")
        stay_in = ACTION_CALL if betting.to_call else ACTION_CHECK
        action = {"cc": stay_in, "f": ACTION_FOLD, "cbr": ACTION_RAISE}[entry.verb]
        move = Move(action=action, raise_to=int(entry.amount * self.scale))
        self.betting = betting.after(move.action, move.raise_to)
        self.moves.append((move, entry.commentary))
