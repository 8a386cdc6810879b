"""A bot's folder as a zip that unpacks to the same content."""

import os
import stat
import zipfile
from pathlib import Path
from typing import IO


def pack(folder: Path, file: IO[bytes], name: str) -> None:
    """The zip holds one folder, called `name`."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            inside = str(name / path.relative_to(folder))
            if path.is_symlink():
                link = zipfile.ZipInfo(inside)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                zipped.writestr(link, os.fsencode(path.readlink()))
            elif path.is_file():
                zipped.write(path, inside)
