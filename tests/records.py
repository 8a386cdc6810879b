"""Records of games that were played in process."""

from random import Random

from facedown.v1.record_pb2 import KIND_LADDER, Record
from referee.games import CHANCE, NOBODY, Luck


def random_record(game, seed, stop=None, luck=None, **options):
    """Seats take their first move, which in Euchre is to pass, half of the time."""
    position, random = game.start(**options), Random(seed)
    record = Record(
        id="1-1a", game=game.name, rules=game.rules(**options).SerializeToString(), kind=KIND_LADDER
    )
    while position.mover != NOBODY and len(record.steps) != stop:
        if position.mover == CHANCE:
            step = position.draw(Luck(luck or b"%d" % seed))
        else:
            step = random.choice(position.legal_moves[: random.choice((1, None))])
            record.decisions += 1
        position.apply(step)
        record.steps.append(step.SerializeToString())
    state = position.state
    record.seats.extend(f"bot{seat % state.sides}@1" for seat in range(state.seats))
    record.score.extend(state.outcome().score)
    record.places.extend(state.outcome().places)
    return record
