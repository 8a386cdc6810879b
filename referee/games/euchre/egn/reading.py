"""From a file in EGN to a record."""

import json
from typing import Any

from facedown import euchre as pb
from facedown.euchre import Move, Rules
from facedown.euchre.engine import CARDS, SEATS, SUITS
from facedown.euchre.texts import SEAT_NAMES
from facedown.v1.record_pb2 import Record
from referee.games.euchre.egn.account import Account, fields, read_account
from referee.games.euchre.egn.reconstruction import card_name, plays, reconstruct, seat_name
from referee.games.euchre.egn.ruleset import read_rules
from referee.games.euchre.state import Euchre
from referee.games.state import CHANCE, NOBODY, Illegal

FILE_TYPE = "Euchre Game Notation"
_LONGEST_NAME = 64


def read(text: str) -> Record:
    """Raises Illegal for a game that breaks its own rules."""
    try:
        return _record(fields(json.loads(text)))
    except KeyError as error:
        raise ValueError(f"it lacks the field {error}") from None
    except (TypeError, AttributeError, RecursionError):
        raise ValueError(
            "a field holds the wrong kind of value; check it against EGN's schema"
        ) from None


def _record(game: dict[str, Any]) -> Record:
    if game.get("filetype", "").lower() != FILE_TYPE.lower():
        raise ValueError(f"its fileType is not {FILE_TYPE!r}")
    if not game["version"].startswith("1."):
        raise ValueError(f"Facedown reads version 1 of the notation, not {game['version']}")
    metadata, deals = fields(game["metadata"]), game["deals"]
    rules = read_rules(metadata.get("ruleset", {}), len(deals))
    names = [
        player if isinstance(player, str) else player["name"]
        for player in metadata.get("players") or SEAT_NAMES
    ]
    score = metadata.get("initialscore") or [0, 0]
    if len(names) != SEATS or len(score) != 2 or min(score) < 0 or not deals:
        raise ValueError("it needs four players, an initialScore for two sides, and a deal")

    record = Record(
        game="euchre",
        rules=rules.SerializeToString(),
        seats=[name[:_LONGEST_NAME] for name in names],
    )
    state = Euchre(rules)
    for number, deal in enumerate(deals, start=1):
        where = f"in hand {number} (deal {number - 1}, counting from 0)"
        try:
            if state.mover != CHANCE:
                raise Illegal(
                    "the game is already won"
                    if state.mover == NOBODY
                    else "the hand before is unfinished"
                )
            _play(read_account(deal, rules), rules, score * (number == 1), state, record)
        except (Illegal, ValueError) as error:
            raise type(error)(f"{where}, {error}") from None

    outcome = state.outcome()
    record.score.extend(outcome.score)
    record.places.extend(outcome.places if state.mover == NOBODY else ())
    if metadata.get("finalscore") not in (None, [], list(outcome.score)):
        raise Illegal(
            f"its finalScore is {metadata['finalscore']}, and its hands give {list(outcome.score)}"
        )
    return record


def _play(account: Account, rules: Rules, score: list[int], state: Euchre, record: Record) -> None:
    """Take the hand's steps, as far as the file gives them."""

    def take(move: Move, deed: str) -> None:
        seat = state.mover
        try:
            state.apply(step := move.SerializeToString())
        except Illegal as error:
            raise Illegal(f"{seat_name(seat)} {deed}, but {error}") from None
        record.steps.append(step)
        record.decisions += 1

    played = list(plays(account, rules))
    chance, discard = reconstruct(account, played, rules)
    chance.score.extend(score if any(score) else ())
    state.apply(chance.SerializeToString())
    record.steps.append(chance.SerializeToString())

    for _ in range(account.passes):
        take(Move(action=pb.ACTION_PASS), "passes")
    if not account.trump:
        return
    take(Move(action=pb.ACTION_CALL, suit=SUITS[account.trump - 1], alone=account.alone), "calls")
    goes_on = bool(played) or account.lone_defender is not None
    if account.takes_upcard and (goes_on or account.discard is not None):
        take(Move(action=pb.ACTION_DISCARD, card=CARDS[discard]), f"discards {card_name(discard)}")
    while goes_on and state.phase:
        defends = state.mover == account.lone_defender
        take(
            Move(action=pb.ACTION_DEFEND_ALONE if defends else pb.ACTION_PASS), "answers the loner"
        )
    for _, card, _ in played:
        take(Move(action=pb.ACTION_PLAY, card=CARDS[card]), f"plays {card_name(card)}")
