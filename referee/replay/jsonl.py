"""Records as JSON lines, written and read back."""

import json
from functools import lru_cache
from typing import Any

from google.protobuf import json_format

from facedown.v1.record_pb2 import Record
from referee.games import CHANCE, Illegal, load_game
from referee.replay import fold
from referee.replay.summary import forfeits_in, summary, winner

_COMPACT = (",", ":")


def as_dict(message: Any, zeros: bool = False) -> dict[str, Any]:
    """Protobuf's own JSON form, with the field names of the .proto file."""
    return json_format.MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=zeros
    )


def dumps(value: object) -> str:
    return json.dumps(value, separators=_COMPACT)


@lru_cache(maxsize=4096)
def as_json(message_type: Any, encoded: bytes) -> str:
    return dumps(as_dict(message_type.FromString(encoded)))


def write(record: Record) -> str:
    messages, state, notes = (
        load_game(record.game).messages,
        fold.start(record).state,
        dict(record.notes),
    )
    steps = []
    for index, step in enumerate(fold.walk(record, state)):
        if state.mover == CHANCE:
            steps.append(f'{{"chance":{as_json(messages.Chance, step)}}}')
        else:
            note = f',"note":{dumps(notes[index])}' if index in notes else ""
            steps.append(f'{{"seat":{state.mover},"move":{as_json(messages.Move, step)}{note}}}')
    game = summary(record)
    if len(steps) in notes:
        game["forfeit"]["note"] = notes[len(steps)]
    head = dumps({**game, "bot_seed": record.bot_seed.hex()})
    return (
        f'{head[:-1]},"rules":{as_json(messages.Rules, record.rules)},"steps":[{",".join(steps)}]}}'
    )


def read(line: str) -> Record:
    """Raises ValueError for what is not an exported game."""
    try:
        return _record(json.loads(line))
    except KeyError as error:
        raise ValueError(f"it has no {error}") from None
    except (TypeError, AttributeError, RecursionError, json_format.ParseError) as error:
        raise ValueError(str(error).partition("\n")[0]) from None


def _record(game: dict[str, Any]) -> Record:
    messages = load_game(game["game"]).messages
    record = Record(
        id=game["id"],
        game=game["game"],
        rules=_encoded(messages.Rules, dumps(game["rules"])),
        kind=f"KIND_{game['kind'].upper()}",
        seats=[
            name if version is None else f"{name}@{version:d}"
            for name, version in zip(game["seats"], game["versions"], strict=True)
        ],
        deal=game["deal"],
        bot_seed=bytes.fromhex(game["bot_seed"]),
        steps=[
            _encoded(messages.Chance, dumps(step["chance"]))
            if "chance" in step
            else _encoded(messages.Move, dumps(step["move"]))
            for step in game["steps"]
        ],
        decisions=game["decisions"],
        score=game["score"],
        places=game["places"],
        played_places=game.get("played_places"),
        independent=game.get("independent"),
        notes={index: step["note"] for index, step in enumerate(game["steps"]) if "note" in step},
    )
    for forfeit in forfeits_in(game):
        record.forfeits.add(
            seat=forfeit["seat"],
            fault=f"FAULT_{forfeit['fault'].upper()}",
            message=forfeit["message"],
            step=forfeit["step"] - 1 if "step" in forfeit else None,
            penalty=forfeit.get("penalty"),
        )
        if "note" in forfeit:
            record.notes[len(record.steps)] = forfeit["note"]
    if game["winner"] != winner(record):
        raise Illegal(f"the winner of game {record.id} is not the side that came first")
    return record


@lru_cache(maxsize=4096)
def _encoded(message_type: Any, text: str) -> bytes:
    encoded: bytes = json_format.Parse(text, message_type()).SerializeToString(deterministic=True)
    return encoded
