"""From a record to a file of PHH, with a heading for each hand."""

import json
from collections.abc import Iterator, Sequence

from facedown.holdem import ACTION_FOLD, ACTION_RAISE, Move, Rules
from facedown.holdem.deck import BOARD_SHOWN, NAMES
from facedown.v1.record_pb2 import Record
from referee.escaping import for_terminal
from referee.games.holdem.phh.fields import LIMIT, NO_LIMIT, Fields
from referee.games.holdem.state import Holdem
from referee.games.state import CHANCE

_FORFEIT = "It has forfeited, and the referee moves for it from here."


def write(record: Record) -> str:
    return "\n".join(
        f"[{fields['hand']}]\n"
        + "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())
        for fields in _hands(record)
    )


def _hands(record: Record) -> Iterator[Fields]:
    rules = Rules.FromString(record.rules)
    state = Holdem(rules)
    forfeits = {each.step: _FORFEIT for each in record.forfeits if each.HasField("step")}
    for index, step in enumerate(record.steps):
        if state.mover == CHANCE:
            state.apply(step)
            hand = _Hand(state)
        else:
            hand.play(step, forfeits.get(index) or record.notes.get(index, ""))
        if state.hand_ended or index == len(record.steps) - 1:
            yield {**_stakes(rules), **hand.fields(record)}


def _stakes(rules: Rules) -> Fields:
    big = rules.big_blind
    return {
        "variant": LIMIT if rules.limit else NO_LIMIT,
        "antes": [0] * rules.seats,
        "blinds_or_straddles": [rules.small_blind, big] + [0] * (rules.seats - 2),
        **({"small_bet": big, "big_bet": 2 * big} if rules.limit else {"min_bet": big}),
        "starting_stacks": [rules.stack] * rules.seats,
    }


class _Hand:
    """The actions of a hand that has just been dealt. PHH counts players from the button's left."""

    def __init__(self, state: Holdem) -> None:
        self._state, self._seats = state, state.spot.betting.live
        self._players = {seat: f"p{place + 1}" for place, seat in enumerate(self._seats)}
        self._actions = [f"d dh {self._players[seat]} {self._held(seat)}" for seat in self._seats]

    def play(self, step: bytes, note: str) -> None:
        state, move = self._state, Move.FromString(step)
        verb = {ACTION_FOLD: "f", ACTION_RAISE: f"cbr {move.raise_to}"}.get(move.action, "cc")
        commentary = f" # {' '.join(note.split())}" if note.strip() else ""
        self._actions.append(f"{self._players[state.mover]} {verb}{commentary}")
        street = state.spot.betting.street
        state.apply(step)
        betting = state.spot.betting
        if betting.is_showdown:  # After an all-in, hands are shown before the board is dealt out.
            self._actions += [
                f"{self._players[seat]} sm {self._held(seat)}" for seat in betting.live
            ]
        board = state.cards.board
        for each in range(street, betting.street):
            self._actions.append(f"d db {_names(board[BOARD_SHOWN[each] : BOARD_SHOWN[each + 1]])}")

    def fields(self, record: Record) -> Fields:
        state = self._state
        fields = {
            "actions": self._actions,
            "table": record.id,
            "hand": state.hand_number,
            "seats": [seat + 1 for seat in self._seats],
            "players": [record.seats[seat] for seat in self._seats],
        }
        if state.hand_ended:
            stack, payoffs = state.spot.betting.stakes.stack, state.spot.pay(state.winners)
            fields["finishing_stacks"] = [stack + payoffs[seat] for seat in self._seats]
        return fields

    def _held(self, seat: int) -> str:
        return _names(self._state.cards.hole_cards(seat))


def _names(codes: Sequence[int]) -> str:
    return "".join(NAMES[code] for code in codes)


def _toml(value: object) -> str:
    """TOML reads JSON's strings, whole numbers and lists, if they hold no control character."""
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(for_terminal(value) if isinstance(value, str) else value, ensure_ascii=False)
