"""Confinement in namespaces, where a process sees only what is mounted for it."""

import os
import shutil
import tempfile
from pathlib import Path

from referee.bots.run.program import Launch, Role
from referee.bots.run.sandbox.figures import Figures
from referee.bots.run.sandbox.rules import Rules

SCRATCH_ALIASES = ("/tmp", "/dev/shm")

# No terminals, which are counted for the whole machine.
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_DESCRIPTOR_LINKS = {"fd": "fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2"}


def wrap(launch: Launch, rules: Rules, figures: Figures) -> tuple[list[str], int]:
    """The command that runs `launch` confined, and a descriptor to pass to it and then close.

    The warden gives it a session of its own, so `--new-session` would add nothing, and would take
    the bot out of the process group that is watched.
    """
    with tempfile.TemporaryFile() as file:  # Conda's and uv's Pythons lack memfd_create.
        os.pwrite(descriptor := os.dup(file.fileno()), rules.program, 0)

    program, scratch = launch.program, str(launch.scratch)
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
    command += ["--cap-drop", "ALL", "--seccomp", str(descriptor), "--proc", "/proc"]
    for name, target in _DESCRIPTOR_LINKS.items():
        command += ["--symlink", f"/proc/self/{target}", f"/dev/{name}"]
    for place in (*SCRATCH_ALIASES, scratch):
        command += ["--bind", scratch, place]
    for device in _DEVICES:
        command += ["--dev-bind", device, device]
    for path in program.readable:
        if path.is_symlink():
            command += ["--symlink", str(path.resolve()), str(path)]
        else:
            command += ["--ro-bind", str(path), str(path)]
    for path in program.writable:
        command += ["--bind", str(path), str(path)]
    if launch.socket:
        command += ["--ro-bind", str(launch.socket), str(launch.socket)]
    if program.role is Role.BOT:
        for name, stand_in in figures.stand_ins.items():
            command += ["--ro-bind", str(stand_in), str(Path("/proc", name))]
    elif not program.reach:
        command += ["--share-net"]
    # /proc/sys belongs to root, with or without capabilities.
    command += ["--remount-ro", "/proc", "--remount-ro", "/"]
    return [*command, "--chdir", str(program.folder), "--", *program.command], descriptor
