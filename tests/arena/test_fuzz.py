"""Seeded, malformed and out-of-order frames never hurt the referee or the rival."""

from random import Random

import pytest

from facedown.euchre import View
from facedown.v1.record_pb2 import Record
from facedown.v1.referee_pb2 import Answers, Failure, Hello, PlayRequest, PlayResponse
from referee.arena.arena import open_arena
from referee.arena.guest import Guest
from referee.bots.run.limits import Limits
from referee.replay.verify import check_record
from tests.arena.guests import join
from tests.arena.matches import BOTS, EUCHRE, ONE_HAND, deal


def honest(turns):
    moves = [View.FromString(view).legal_moves[0].SerializeToString() for view in turns.views]
    return list(zip(turns.turn_ids, moves, strict=True))


def frame(pairs, **more):
    answers = Answers(turn_ids=[id for id, _ in pairs], moves=[move for _, move in pairs], **more)
    return PlayRequest(answers=answers).SerializeToString()


def mangled(pairs, random):
    good = bytearray(frame(pairs))
    for _ in range(random.randint(1, 3)):
        good[random.randrange(len(good))] = random.randrange(256)
    id, move = pairs[0]
    return random.choice(
        [
            [bytes(good)],
            [frame(pairs)[: random.randrange(len(good))]],
            [random.randbytes(random.randrange(40))],
            [frame(pairs), frame(pairs)],
            [frame([(random.getrandbits(64), move)])],
            [frame([(id, random.randbytes(random.randrange(9)))])],
            [
                frame(
                    [
                        (
                            id,
                            bytes(
                                [8, 4, 18, 4, 8, random.randrange(128), 16, random.randrange(128)]
                            ),
                        )
                    ]
                )
            ],
            [frame(pairs, notes={random.choice((id, 0)): "\x1b" * 5000})],
            [frame(pairs, failures={random.choice((id, 0)): Failure(message="x" * 9000)})],
            [PlayRequest(hello=Hello(tables=5)).SerializeToString()],
            [PlayRequest(answers=Answers(turn_ids=[id])).SerializeToString()],
        ]
    )


@pytest.mark.parametrize("seed", range(3))
async def test_the_referee_survives_and_only_the_fuzzer_pays(seed):
    random, played = Random(seed), []

    def fuzzer(received):
        pairs = honest(PlayResponse.FromString(received).turns)
        if pairs and random.random() < 0.2:
            return [*mangled(pairs, random), b""]  # With no clock, it must not be left waiting.
        random.shuffle(pairs)
        cut = random.randint(0, len(pairs))
        return [frame(part) for part in (pairs[:cut], pairs[cut:]) if part]

    def rival(received):
        pairs = honest(PlayResponse.FromString(received).turns)
        return [frame(pairs)] * bool(pairs)

    bots = {
        label: Guest(
            lambda seat, address, token, react=react: join(address, token, react, tables=8)
        )
        for label, react in zip(BOTS, (fuzzer, rival), strict=True)
    }
    async with open_arena(EUCHRE, ONE_HAND, Limits()) as arena:
        await arena.play(map(deal, range(1, 41)), bots, played.extend)

    assert len(played) == 80
    assert {table.lineup[each.seat] for table in played for each in table.forfeits} == {"bot@1"}
    for table in played:
        table.write(record := Record(), EUCHRE.name, ONE_HAND)
        check_record(record)
        assert record.ByteSize() < 8000
