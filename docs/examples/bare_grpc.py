"""A Euchre bot on grpcio alone, one table at a time.

Copy the two .proto files beside it, install grpcio-tools, and generate its imports:

python -m grpc_tools.protoc -I. --python_out=. --grpc_python_out=. referee.proto euchre.proto
"""

import os
import queue

import grpc
from euchre_pb2 import View
from referee_pb2 import Answers, Hello, PlayRequest
from referee_pb2_grpc import RefereeServiceStub

outbox = queue.SimpleQueue()
outbox.put(PlayRequest(hello=Hello(token=os.environ["FACEDOWN_TOKEN"])))

with grpc.insecure_channel(os.environ["FACEDOWN_ADDRESS"]) as channel:
    for frame in RefereeServiceStub(channel).Play(iter(outbox.get, None)):
        for turn_id, view in zip(frame.turns.turn_ids, frame.turns.views, strict=True):
            move = View.FromString(view).legal_moves[0]
            answers = Answers(turn_ids=[turn_id], moves=[move.SerializeToString()])
            outbox.put(PlayRequest(answers=answers))
