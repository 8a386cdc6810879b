"""Change only what a seat may not know, and all that its process receives stays the same."""

from dataclasses import replace
from random import Random

import grpc
import pytest
import trio

from facedown.euchre import Chance, View, engine
from facedown.v1.record_pb2 import KIND_PLAY
from facedown.v1.referee_pb2 import Answers, Hello, PlayRequest, PlayResponse
from referee.arena.arena import open_arena
from referee.arena.deal import Deal, turn_seeds
from referee.arena.guest import Guest
from referee.arena.stream import Stream
from referee.bots.run.limits import Limits
from referee.games import CHANCE, Illegal
from referee.games.euchre.state import Euchre
from referee.replay import fold
from tests.arena.guests import join
from tests.arena.matches import EUCHRE, deal
from tests.records import random_record

OPTIONS = {
    "max_hands": 3,
    "farmers_hand": 1,
    "farmer_cards": 3,
    "partners_best": True,
    "blind_loner": False,
}
RULES = EUCHRE.rules(**OPTIONS)
GAMES = 12


def history(number):
    return [
        moment.step
        for hand in fold.hands(random_record(EUCHRE, number, **OPTIONS))
        for moment in hand
    ]


def disguised(steps, seat, random):
    for _ in range(6):
        other, position = EUCHRE.disguise(RULES, steps, seat, random), EUCHRE.start(**OPTIONS)
        try:
            for step in other:
                position.apply(step)
        except Illegal:
            continue
        steps = other
    return steps


async def received(histories, seat, state=Euchre):
    """Play the histories at once, and return every byte that `seat` was sent."""
    deals = [
        Deal(KIND_PLAY, 1, number, ("bot",) * 4, b"%d" % number, single=True)
        for number in range(len(histories))
    ]
    draws, moves = {}, {}
    for each, steps in zip(deals, histories, strict=True):
        draws[each.luck().key] = iter([step for step in steps if isinstance(step, Chance)])
        position, seeds = (
            EUCHRE.start(**OPTIONS),
            [turn_seeds(each.bot_seed(), n) for n in range(4)],
        )
        for step in steps:
            if position.mover != CHANCE:
                moves[next(seeds[position.mover])] = step.SerializeToString()
            position.apply(step)

    class Scripted(state):
        def draw(self, luck):
            return next(draws[luck.key]).SerializeToString()

    frames, threads, played = [[] for _ in range(4)], [], []

    def invite(at, address, token):
        def react(frame):
            frames[at].append(frame)
            turns = PlayResponse.FromString(frame).turns
            answers = Answers(turn_ids=turns.turn_ids, moves=[moves[seed] for seed in turns.seeds])
            return [PlayRequest(answers=answers).SerializeToString()] * bool(turns.seeds)

        threads.append(join(address, token, react, tables=GAMES // 2, observes=True))

    # No clock, so that frames are cut by the limit on tables alone and never by the bot's pace.
    async with open_arena(
        replace(EUCHRE, state=Scripted), RULES.SerializeToString(), Limits(move_time=3600)
    ) as arena:
        await arena.play(deals, {"bot": Guest(invite)}, played.extend)
    for thread in threads:
        await trio.to_thread.run_sync(thread.join)
    assert [table.forfeits for table in played] == [()] * len(histories)
    return frames[seat]


@pytest.mark.parametrize("seat", range(4))
async def test_a_process_receives_the_same_bytes_whatever_it_may_not_know(seat):
    true = [history(number + 100 * seat) for number in range(GAMES)]
    other = [disguised(steps, seat, Random(number)) for number, steps in enumerate(true)]
    assert sum(first != second for first, second in zip(true, other, strict=True)) > GAMES // 2
    assert await received(true, seat) == await received(other, seat)


async def test_a_planted_leak_shows():
    class Leaky(Euchre):
        def view(self, seat):
            return (
                super().view(seat)
                + View(received=[engine.CARDS[self.kitty[0]]]).SerializeToString()
            )

    true = [history(number) for number in range(GAMES)]
    other = [disguised(steps, 0, Random(number)) for number, steps in enumerate(true)]
    assert await received(true, 0, Leaky) != await received(other, 0, Leaky)


@pytest.mark.parametrize(("seats", "sides"), [(4, 2), (2, 2), (3, 3), (6, 6)])
def test_no_process_sees_a_deal_twice_and_each_bot_holds_each_seat(seats, sides):
    bots = tuple("abcdef"[:sides])
    for number in range(20):
        lineups = deal(number)._replace(bots=bots).lineups(seats)
        assert all(sorted(holders) == list(bots) for holders in zip(*lineups, strict=True))


async def test_a_token_opens_only_its_own_socket_and_only_once(tmp_path_factory):
    ours, theirs = Stream("127.0.0.1:0"), Stream("127.0.0.1:0")

    def refusal(token):
        with grpc.insecure_channel(f"127.0.0.1:{ours.port}") as channel:
            hello = PlayRequest(hello=Hello(token=token)).SerializeToString()
            with pytest.raises(grpc.RpcError) as error:
                next(channel.stream_stream("/facedown.v1.RefereeService/Play")(iter([hello])))
            return error.value.code()

    try:
        assert (
            await trio.to_thread.run_sync(refusal, theirs.token) == grpc.StatusCode.UNAUTHENTICATED
        )
        assert not ours.inbox
        join(f"127.0.0.1:{ours.port}", ours.token, lambda frame: [])
        await ours.wait()
        assert await trio.to_thread.run_sync(refusal, ours.token) == grpc.StatusCode.ALREADY_EXISTS
    finally:
        ours.close()
        theirs.close()
