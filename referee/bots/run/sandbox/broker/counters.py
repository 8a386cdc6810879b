"""Free memory, free space and the load, as figures that no other bot can move."""

import ctypes
import struct

from referee.bots.run.sandbox.broker.call import AT_EMPTY_PATH, Call, Reply, Route, syscall
from referee.bots.run.sandbox.figures import Figures

_STATFS_BYTES = 120
_ROOM = struct.Struct("QQQQQ")
"""Blocks in all, free and available, then files in all and free."""
_ROOM_OFFSET = 16
_SHOWN_ROOM = 1 << 24


class Counters:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures

    def routes(self) -> list[Route]:
        return [
            Route("sysinfo", self._sysinfo),
            Route("statfs", _statfs),
            Route("fstatfs", _fstatfs),
        ]

    def _sysinfo(self, call: Call) -> Reply:
        call.write(call.args[0], self._figures.sysinfo)
        return Reply.DONE


def _statfs(call: Call) -> Reply:
    with call.find(call.text(call.args[0])) as found:
        return _show_as_empty(call, found)


def _fstatfs(call: Call) -> Reply:
    with call.find("", call.int_arg(0), AT_EMPTY_PATH) as found:
        return _show_as_empty(call, found)


def _show_as_empty(call: Call, file: int) -> Reply:
    answer = ctypes.create_string_buffer(_STATFS_BYTES)
    syscall("fstatfs", file, answer)
    # Some file systems work out even their totals from what is free.
    _ROOM.pack_into(answer, _ROOM_OFFSET, *[_SHOWN_ROOM] * 5)
    call.write(call.args[1], answer.raw)
    return Reply.DONE
