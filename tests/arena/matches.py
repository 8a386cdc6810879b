"""Playing deals in an arena of the test's own, with bots given as source text."""

import textwrap
from dataclasses import dataclass, field
from itertools import islice

from facedown.v1.record_pb2 import KIND_LADDER
from referee.arena.arena import open_arena
from referee.arena.deal import turn_seeds
from referee.arena.faults import fault_name
from referee.arena.running_bot import MOST_TABLES
from referee.bots.build.building import build
from referee.bots.run.limits import Limits
from referee.bots.run.sandbox import best_sandbox
from referee.bots.source.fetching import fetch
from referee.games import load_game
from referee.games.options import read_rules
from referee.ladder.play.schedule import make_deal

EUCHRE = load_game("euchre")
ONE_HAND = read_rules(EUCHRE, ["max_hands=1", "stick_the_dealer"])
BOTS = ("bot@1", "rival@1")

FIRST_MOVE = "import facedown\nfacedown.run(lambda view: view.legal_moves[0])"

# A client on bare gRPC. `answer(turn_id, move)` is the normal thing to do with a turn.
RAW = """
import os, queue, sys, time
import grpc
from facedown.euchre import Move, View
from facedown.v1.referee_pb2 import Answers, Hello, PlayRequest, PlayResponse

outbox = queue.SimpleQueue()
def answer(turn_id, move):
    outbox.put(PlayRequest(answers=Answers(turn_ids=[turn_id], moves=[move])).SerializeToString())
hello = Hello(token=os.environ["FACEDOWN_TOKEN"], tables={tables})
outbox.put(PlayRequest(hello=hello).SerializeToString())
channel = grpc.insecure_channel(os.environ["FACEDOWN_ADDRESS"])
play = channel.stream_stream("/facedown.v1.RefereeService/Play")
for frame in map(PlayResponse.FromString, play(iter(outbox.get, None))):
    for turn_id, view, seed in zip(frame.turns.turn_ids, frame.turns.views, frame.turns.seeds):
        move = View.FromString(view).legal_moves[0].SerializeToString()
        if seed == {seed}:
{deed}
        else:
            answer(turn_id, move)
"""

SDK = """
import os, sys, time
import facedown
from facedown.euchre import Move

def choose(view, turn):
    if {when}:
{deed}
    return view.legal_moves[0]

facedown.run(choose)
"""


def deal(number):
    return make_deal(b"key", KIND_LADDER, 1, BOTS, number)


def chosen_seed(number=1):
    """The seed of seat 0's third turn in a deal. The bot gets it in exactly one game."""
    return next(islice(turn_seeds(deal(number).bot_seed(), 0), 2, None))


def sdk_bot(deed, number=1, when=None):
    """A bot that does `deed` on the chosen turn of deal `number`, or `when` something holds."""
    return SDK.format(when=when or f"turn.seed == {chosen_seed(number)}", deed=_indented(deed, 8))


def raw_bot(deed, number=1, tables=0):
    return RAW.format(tables=tables, seed=chosen_seed(number), deed=_indented(deed, 12))


def _indented(deed, depth):
    return textwrap.indent(textwrap.dedent(deed), " " * depth)


async def program(folder, name, source, sandbox=None):
    (script := folder / f"{name}.{'sh' if source.startswith('#!') else 'py'}").write_text(source)
    return await build(name, fetch(str(script), folder).snapshot, sandbox or best_sandbox())


@dataclass
class Match:
    tables: list = field(default_factory=list)
    output: bytearray = field(default_factory=bytearray)
    absent: dict = field(default_factory=dict)
    most_tables: int = 0
    largest_frame: int = 0

    @property
    def forfeits(self):
        """Each as the bot, the fault and the message."""
        return [
            (table.lineup[each.seat], fault_name(each.fault), each.message)
            for table in self.tables
            for each in table.forfeits
        ]

    @property
    def games(self):
        return {table.deal.game_id(table.rotation): table.steps for table in self.tables}


async def play(
    folder,
    bot,
    rival=FIRST_MOVE,
    *,
    deals=1,
    sandbox=None,
    tables=MOST_TABLES,
    game=EUCHRE,
    **limits,
):
    bots = {
        label: await program(folder, label[:-2], source, sandbox)
        for label, source in zip(BOTS, (bot, rival), strict=True)
    }
    match = Match()

    def show(label, output):
        if label == BOTS[0]:
            match.output += output

    async with open_arena(game, ONE_HAND, Limits(**limits), show, tables) as arena:
        await arena.play(map(deal, range(1, deals + 1)), bots, match.tables.extend)
        match.absent = {bot: str(failure) for bot, failure in arena.absent.items()}
        if bot := arena.bots.get(BOTS[0]):
            match.most_tables, match.largest_frame = bot.most_tables, bot.largest_frame
    return match
