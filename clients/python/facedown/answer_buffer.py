"""The answers to one frame of turns, written by one thread and sent by another."""

import sys
import threading
import traceback
from collections import deque

from facedown.v1.referee_pb2 import Answers, Failure, Turns

# The referee keeps less than this. Cutting here keeps a frame under its limit.
_LONGEST_NOTE = 200
_LONGEST_FAILURE = 4000
_MOST_REMARKS = 200
# In seconds. The referee need not be told of a turn that takes no longer.
_QUICK_TURN = 0.001


class AnswerBuffer:
    """Turns are answered in order, by appending to `moves`. A remark precedes its move."""

    def __init__(self, turns: Turns) -> None:
        self.moves: list[bytes] = []
        self._turn_ids = turns.turn_ids
        self._notes: dict[int, str] = {}
        self._failures: dict[int, Failure] = {}
        self._seconds: deque[tuple[int, float]] = deque()
        self._sent = 0
        self._writing = threading.Lock()
        self._writing.acquire()

    @property
    def is_sent(self) -> bool:
        return self._sent == len(self._turn_ids)

    def note(self, text: object) -> None:
        """Attach a note to the next answer."""
        self._notes[len(self.moves)] = _valid(str(text)[:_LONGEST_NOTE])

    def took(self, seconds: float) -> None:
        """State how long the next answer took."""
        if seconds > _QUICK_TURN:
            self._seconds.append((len(self.moves), seconds))

    def fail(self, error: Exception) -> None:
        """Attach an exception to the next answer, whose move is then ignored."""
        inner = error.__traceback__ and error.__traceback__.tb_next
        text = _valid("".join(traceback.format_exception(type(error), error, inner)))
        sys.stderr.write(text)
        if len(text) > _LONGEST_FAILURE:
            text = f"{text[: _LONGEST_FAILURE // 4]}\n…\n{text[-_LONGEST_FAILURE // 2 :]}"
        self.give_up(Failure(message=text, out_of_memory=isinstance(error, MemoryError)))

    def give_up(self, failure: Failure) -> None:
        self._failures[len(self.moves)] = failure

    def hand_in(self) -> None:
        self._writing.release()

    def wait(self, seconds: float) -> None:
        """Return once it is handed in, or else after `seconds`."""
        self._writing.acquire(timeout=seconds)

    def unsent(self) -> Answers | None:
        """The next frame of finished answers, if there are any."""
        start, stop = self._sent, len(self.moves)
        if self._failures:
            stop = min(stop, start + _MOST_REMARKS)
        if start == stop:
            return None
        self._sent = stop
        answers = Answers(turn_ids=self._turn_ids[start:stop], moves=self.moves[start:stop])
        if self._notes or self._failures:
            for index in range(start, stop):
                if index in self._notes:
                    answers.notes[self._turn_ids[index]] = self._notes.pop(index)
                if index in self._failures:
                    answers.failures[self._turn_ids[index]].CopyFrom(self._failures.pop(index))
        while self._seconds and self._seconds[0][0] < stop:
            index, seconds = self._seconds.popleft()
            answers.seconds[self._turn_ids[index]] = seconds
        return answers


def _valid(text: str) -> str:
    """Protobuf refuses lone surrogates, which a file name in a traceback can hold."""
    return text.encode(errors="backslashreplace").decode()
