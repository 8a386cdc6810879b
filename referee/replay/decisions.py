"""Games as decisions to train on: each a view, its move, and how that turned out."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from facedown.ranges import has_choice
from facedown.v1.record_pb2 import Record
from referee.games import Game, Outcome, load_game
from referee.replay import fold, jsonl

_ROWS_AT_A_TIME = 4096


class Decision(NamedTuple):
    record: Record
    turn: fold.RecordedTurn
    view: Any
    move: Any
    hand: int
    hand_result: float
    """What its hand was worth to its side."""


def decisions(
    records: Iterable[Record], bots: Collection[str] = (), skip_forced: bool = False
) -> Iterator[Decision]:
    """Those of these bots, or of all."""
    for record in records:
        game, seats = load_game(record.game), record.seats[:]
        hands = enumerate(_hands(game, record), start=1)
        number, (last_step, results) = next(hands)
        for turn in fold.turns(record):
            if turn.move is None or (bots and seats[turn.seat] not in bots):
                continue
            while turn.number > last_step:
                number, (last_step, results) = next(hands)
            view = game.messages.View.FromString(turn.view)
            if not skip_forced or has_choice(view):
                move = game.messages.Move.FromString(turn.move)
                yield Decision(record, turn, view, move, number, results[turn.seat % len(results)])


def json_lines(found: Iterable[Decision]) -> Iterator[str]:
    for record, turn, view, move, hand, hand_result in found:
        place = record.places[turn.seat % len(record.places)]
        is_shared = record.places[:].count(place) > 1
        yield jsonl.dumps(
            {
                "game": record.id,
                "step": turn.number,
                "seat": turn.seat,
                "bot": record.seats[turn.seat],
                "view": jsonl.as_dict(view, zeros=True),
                "move": jsonl.as_dict(move, zeros=True),
                "hand": hand,
                "hand_result": hand_result,
                "result": "lost" if place > 1 else "drawn" if is_shared else "won",
                "place": place,
                "score": record.score[:],
                "forfeit": bool(record.forfeits),
            }
        )


def write_arrays(found: Iterable[Decision], game: Game, rules: Any, out: Path) -> int:
    """As NumPy's .npz, with a row for each decision in every array. Returns how many."""
    import numpy as np  # Slow to load, and the other forms do without it.

    def result(each: Decision) -> float:
        outcome = Outcome(tuple(each.record.score), tuple(each.record.places))
        return game.results(rules, outcome)[each.turn.seat % len(outcome.places)]

    def arrays(rows: list[Decision]) -> dict[str, Any]:
        batch = encoder.encode(each.view for each in rows)
        return {
            "features": batch.features.astype(encoder.dtype),
            "mask": batch.mask,
            "action": batch.actions(each.move for each in rows),
            "hand_result": np.array([each.hand_result for each in rows], np.float32),
            "result": np.array([*map(result, rows)], np.float32),
            "game": np.array([each.record.id for each in rows], np.str_),
            "step": np.array([each.turn.number for each in rows], np.int32),
            "seat": np.array([each.turn.seat for each in rows], np.int32),
        }

    encoder, rest = game.load_encoder(), iter(found)
    parts = [arrays([])]
    while rows := [*islice(rest, _ROWS_AT_A_TIME)]:
        parts.append(arrays(rows))
    whole: dict[str, Any] = {
        name: np.concatenate([part.pop(name) for part in parts]) for name in [*parts[0]]
    }
    with out.open("wb") as file:
        np.savez_compressed(file, **whole)
    return len(whole["action"])


def _hands(game: Game, record: Record) -> Iterator[tuple[int, list[float]]]:
    """The number of each hand's last step, and what the hand was worth to each side."""
    state, rules = fold.start(record).state, game.messages.Rules.FromString(record.rules)
    before = state.outcome().score
    for number, step in enumerate(record.steps, start=1):
        fold.advance(state, record, number, step)
        if state.hand_ended or number == len(record.steps):
            yield number, game.hand_results(rules, before, state.outcome().score)
            before = state.outcome().score
    yield len(record.steps), []
