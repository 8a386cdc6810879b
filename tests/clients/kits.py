"""Building a kit's project, and talking to it frame by frame in the referee's place."""

import shutil
import subprocess
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import trio

from facedown.v1.referee_pb2 import Answers, Hello, PlayRequest, PlayResponse, Turns
from referee.arena.move_codec import MoveCodec
from referee.arena.stream import LARGEST_FRAME, Stream
from referee.bots.build.building import build
from referee.bots.run.sandbox import best_sandbox
from referee.bots.source.fetching import fetch

TOOLCHAINS = {
    "python": (),
    "typescript": ("node", "npm"),
    "go": ("go",),
    "rust": ("cargo", "cc"),
    "java": ("javac", "mvn"),
    "cpp": ("cmake", "c++", "make", "grpc_cpp_plugin"),
}
PATIENCE = 120


def missing_tools(language):
    return ", ".join(tool for tool in TOOLCHAINS[language] if not shutil.which(tool))


def built(project, staging):
    return trio.run(build, project.name, fetch(str(project), staging).snapshot, best_sandbox())


def start(program, **variables):
    """As its author would start it, with no sandbox."""
    return subprocess.Popen(
        program.command, cwd=program.folder, env={**program.environment, **variables}
    )


@dataclass
class Conversation:
    stream: Stream
    process: subprocess.Popen
    hello: Hello = None

    def __post_init__(self):
        self._ids = count(1)

    def ask(self, tables, views, seeds, move_time=1.0, time_left=(), **news):
        ids = [next(self._ids) for _ in tables]
        turns = Turns(turn_ids=ids, table_ids=tables, views=views, seeds=seeds, move_time=move_time)
        turns.time_left.extend(time_left)
        self.stream.send(PlayResponse(turns=turns, **news).SerializeToString())
        return ids

    async def receive(self):
        with trio.fail_after(PATIENCE):
            await self.stream.wait()
        frame = self.stream.take()
        assert frame is not None, "the bot has gone"
        assert len(frame) <= LARGEST_FRAME
        return PlayRequest.FromString(frame)

    async def answers(self, how_many):
        answers = Answers()
        while len(answers.turn_ids) < how_many:
            frame = (await self.receive()).answers
            assert {*frame.failures, *frame.notes, *frame.seconds} <= {*frame.turn_ids}
            answers.MergeFrom(frame)
        return answers


@asynccontextmanager
async def conversation(program, game, host=None, credentials=None, **variables):
    """With a welcomed bot, on a unix socket unless a host is given."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        address = f"{host}:0" if host else f"unix:{Path(folder, 'socket')}"
        stream = Stream(address, credentials)
        address = f"{host}:{stream.port}" if host else address
        with start(
            program, FACEDOWN_ADDRESS=address, FACEDOWN_TOKEN=stream.token, **variables
        ) as process:
            try:
                bot = Conversation(stream, process)
                bot.hello = (await bot.receive()).hello
                stream.send(MoveCodec(game).welcome)
                yield bot
            finally:
                process.kill()
                stream.close()
