"""From a record to a file in EGN, with every hand and discard."""

import json
from typing import Any

from facedown import euchre as pb
from facedown.euchre import Chance, Move, Rules, engine
from facedown.v1.record_pb2 import Record
from referee.games.euchre.egn.account import SUIT_LETTERS
from referee.games.euchre.egn.reading import FILE_TYPE
from referee.games.euchre.egn.ruleset import MOST_DEALS, write_rules
from referee.games.euchre.state import Euchre
from referee.games.state import CHANCE

_LONGEST_NAME = 64


def write(record: Record) -> str:
    """A forfeited game is written as far as it went."""
    rules = Rules.FromString(record.rules)
    metadata = {
        "gameId": record.id,
        "players": [seat[:_LONGEST_NAME] for seat in record.seats],
        "initialScore": [0, 0],
        "finalScore": record.score[:],
        "ruleset": write_rules(rules),
    }
    for forfeit in record.forfeits:
        metadata["description"] = f"Seat {forfeit.seat} forfeited the game at its next turn."
    state, deals = Euchre(rules), list[dict[str, Any]]()
    for step in record.steps:
        if state.mover == CHANCE:
            deals.append(_deal(len(deals), Chance.FromString(step)))
        else:
            _add(Move.FromString(step), state, deals[-1]["phases"])
        state.apply(step)
    if len(deals) > MOST_DEALS:
        raise ValueError(f"it has {len(deals)} hands, and the notation holds {MOST_DEALS}")
    game = {"fileType": FILE_TYPE, "version": "1.4", "metadata": metadata, "deals": deals}
    return json.dumps(game, ensure_ascii=False) + "\n"


def _deal(number: int, chance: Chance) -> dict[str, Any]:
    hands = [hand.split() for hand in chance.hands]
    start = {"dealer": chance.dealer, "upCard": chance.kitty.split()[0], "playerCards": hands}
    bidding = {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": [], "isAlone": False}
    return {"dealNumber": number, "initialState": start, "phases": [bidding]}


def _add(move: Move, state: Euchre, phases: list[dict[str, Any]]) -> None:
    bidding, card = phases[0], engine.NAMES[engine.code(move.card)]
    match move.action:
        case pb.ACTION_PASS if not state.trump:
            bidding["calls"].append("Pass")
        case pb.ACTION_CALL:
            bidding["calls"].append(
                "Order" if move.suit == state.turned_suit else SUIT_LETTERS[move.suit]
            )
            bidding["isAlone"] = move.alone
        case pb.ACTION_DISCARD:
            bidding["discard"] = card
        case pb.ACTION_DEFEND_ALONE:
            bidding["aloneDefender"] = state.mover
        case pb.ACTION_PLAY:
            if len(phases) == 1:
                phases.append({"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": []})
            if not state.trick:
                phases[1]["tricks"].append([])
            phases[1]["tricks"][-1].append(card)
