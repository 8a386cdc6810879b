"""A bot's process, which is sent one turn at a time so that each line is known for whose it is.

Every line begins with a brace. Sending that ahead, and seeing it leave the pipe, shows that the bot
is waiting for input, without its having to say so.
"""

import fcntl
import os
import select
import subprocess
import sys
import termios
from collections.abc import Sequence
from typing import NoReturn

from facedown.lines.reading import WrongLine

_LONGEST_LINE = 64 * 1024
_LOOK_SECONDS = 0.005
_LONGEST_SILENCE = 0.25
_NOT_FLUSHED = """\
The bot has read its turn and asks for more input, but no answer has come out of it.
Print a line for each turn, and flush standard output after it: fflush(stdout) in C, $| = 1 in Perl,
$stdout.sync = true in Ruby, io.flush() in Lua."""
_NO_NEWLINE = "The bot has begun an answer and asks for more input. End each answer with a newline."
_ENDED_EARLY = "The bot has ended. It must answer line after line, until its input ends."


class Pipes:
    """If the bot ends, so does this process, with the same status."""

    def __init__(self, command: Sequence[str]) -> None:
        # Its end stays open here too, to see how much it has left unread.
        self._unread, ours = os.pipe()
        self._input = os.fdopen(ours, "wb")
        self._output, theirs = os.pipe()
        self._process = subprocess.Popen(command, stdin=self._unread, stdout=theirs)
        os.close(theirs)
        self._printed = b""
        self._has_brace = self._has_explained = False

    def wait_until_ready(self) -> None:
        """What it does before it first reads belongs to its start, and not to its first move."""
        self._send_brace()
        while self._bytes_unread() and not self._printed:
            if self._has_output(_LOOK_SECONDS):
                self._read()

    def tell(self, line: bytes) -> None:
        self._input.write(line[self._has_brace :])
        self._has_brace = False

    def ask(self, line: bytes, move_time: float) -> bytes:
        """The line that it prints in reply. Raises WrongLine."""
        self.tell(line)
        self._input.flush()
        silence = min(move_time / 4 or _LONGEST_SILENCE, _LONGEST_SILENCE)
        while b"\n" not in self._printed:
            if len(self._printed) > _LONGEST_LINE:
                raise WrongLine(self._printed, "and went on for over 64 KiB with no end of line")
            if not (self._has_explained or self._has_output(silence)):
                self._explain_silence(silence / 2)
            self._read()
        answer, _, self._printed = self._printed.partition(b"\n")
        return answer

    def check_in_step(self, answer: bytes) -> None:
        """One line too many would give every later answer to another game. Raises WrongLine."""
        if self._printed:
            extra = self._printed.partition(b"\n")[0]
            raise WrongLine(extra, "after its answer, and a turn takes one line")
        if self._bytes_unread() > 1:  # It need not have read the end of the line.
            raise WrongLine(answer, "before it had read its turn, and only a turn takes a line")

    def close(self) -> None:
        """Let it read to the end, unless that is a brace alone."""
        if self._has_brace:
            self._process.kill()
        self._input.close()
        self._process.wait()

    def _explain_silence(self, look: float) -> None:
        """Return when there is output, or on seeing that the bot waits for us as we do for it.

        That is only remarked on, since a bot may read in one thread while it thinks in another.
        """
        while not self._has_output(0):
            if not self._bytes_unread():
                if self._has_brace and not self._has_output(look):
                    print(_NO_NEWLINE if self._printed else _NOT_FLUSHED, file=sys.stderr)
                    self._has_explained = True
                    return
                self._send_brace()
            self._has_output(look)

    def _send_brace(self) -> None:
        self.tell(b"{")
        self._input.flush()
        self._has_brace = True

    def _bytes_unread(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4)), sys.byteorder)

    def _has_output(self, patience: float) -> bool:
        return bool(select.select([self._output], [], [], patience)[0])

    def _read(self) -> None:
        if not (output := os.read(self._output, _LONGEST_LINE)):
            self._end_with_it()
        self._printed += output

    def _end_with_it(self) -> NoReturn:
        status = self._process.wait()
        if last_words := self._printed.decode(errors="replace"):
            print(last_words, file=sys.stderr)
        if status == 0:
            print(_ENDED_EARLY, file=sys.stderr)
        os._exit(status if status >= 0 else 128 - status)  # gRPC's threads would hold an exit up.
