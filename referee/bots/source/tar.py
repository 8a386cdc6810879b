"""Reading a stranger's tar file, in bounded time and memory.

It has no index, so passing over a file costs as much as reading it, and what a snapshot leaves out
counts towards the size too. And `tarfile` takes a header into memory, however long it claims to be.
"""

import bz2
import gzip
import io
import lzma
import os
import posixpath
import tarfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, cast

from referee.bots.source.snapshot import check_size
from referee.errors import Refused

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
_LONGEST_HEADER = 16 * 1024
_MEMBERS_FOR_A_FILE = 5  # Folders and junk are members too.


class _Bounded:
    """A file that may be read only as far as `end`."""

    def __init__(self, file: IO[bytes]) -> None:
        self.end = _LONGEST_HEADER
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.end - self.tell():
            raise Refused("The tar file has a header of over 16 KiB. Make it again, or send a zip.")
        return self._file.read(size)


class Tar:
    def __init__(self, archive: Path, opened: ExitStack) -> None:
        file = opened.enter_context(archive.open("rb"))
        # By its content: a browser may decompress a download and keep its name.
        if decompress := _DECOMPRESSORS.get(file.peek()[:2]):
            file = opened.enter_context(decompress(file))
        self._file = _Bounded(file)
        self._tar = tarfile.TarFile(fileobj=cast(IO[bytes], self._file), encoding="utf-8")

    def members(self) -> Iterator[tarfile.TarInfo]:
        """Its files and links."""
        for count, member in enumerate(self._tar):
            if member.issparse() or member.size < 0:
                raise Refused("The tar file holds a sparse file. Make it again, or send a zip.")
            check_size(count // _MEMBERS_FOR_A_FILE, self._tar.offset)
            self._file.end = self._tar.offset + _LONGEST_HEADER
            if member.isreg() or member.issym() or member.islnk():
                yield member

    def open(self, member: tarfile.TarInfo) -> IO[bytes]:
        """A file's content, or a link's target. A hard link becomes a symbolic one."""
        if member.isreg():
            return cast(IO[bytes], self._tar.extractfile(member))
        target = member.linkname
        if member.islnk():
            target = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{member.name}"))
        return io.BytesIO(os.fsencode(target))
