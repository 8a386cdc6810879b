"""The machine's figures as a bot sees them: read once, so that no other bot can move them."""

import ctypes
import os
from pathlib import Path

from referee.bots.run.sandbox.rules import NUMBERS

# Runtimes size themselves by these.
KEPT = ("cpuinfo", "meminfo", "stat", "loadavg", "uptime", "version", "filesystems")
# Whatever any process does, these stay as they are. Covering them would only slow a bot's start.
_CONSTANT = (
    *("bootconfig", "config.gz", "consoles", "devices", "dma", "execdomains", "fb", "iomem"),
    *("ioports", "kallsyms", "misc", "mtrr", "partitions", "bus", "dynamic_debug", "sysvipc"),
)
_SYSINFO_BYTES = 112


class Figures:
    def __init__(self, folder: Path) -> None:
        self.stand_ins: dict[str, Path] = {}
        """What takes the place of each entry of /proc that is not about one process."""
        self.empty_folder = folder / "empty"
        self.empty_folder.mkdir(parents=True)
        for entry in Path("/proc").iterdir():
            name = entry.name
            if name.isdigit() or name in _CONSTANT or entry.is_symlink():
                continue
            if entry.is_dir():
                self.stand_ins[name] = self.empty_folder
            elif os.access(entry, os.R_OK):
                self.stand_ins[name] = folder / name
                (folder / name).write_bytes(entry.read_bytes() if name in KEPT else b"")

        answer = ctypes.create_string_buffer(_SYSINFO_BYTES)
        ctypes.CDLL(None).syscall(ctypes.c_long(NUMBERS["sysinfo"]), answer)
        self.sysinfo = answer.raw
