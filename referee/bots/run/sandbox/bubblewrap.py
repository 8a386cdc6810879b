"""Confinement in namespaces, where a process sees only what is mounted for it."""

import os
import shutil
import tempfile

from referee.bots.run.program import Launch
from referee.bots.run.sandbox import syscalls


def wrap(launch: Launch) -> tuple[list[str], int]:
    """The command that runs `launch` confined, and a descriptor to pass to it and then close.

    The warden gives it a session of its own, so `--new-session` would add nothing, and would take
    the bot out of the process group that is watched.
    """
    with tempfile.TemporaryFile() as file:  # Conda's and uv's Pythons lack memfd_create.
        os.pwrite(rules := os.dup(file.fileno()), syscalls.common().program, 0)

    program, scratch = launch.program, str(launch.scratch)
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
    command += ["--cap-drop", "ALL", "--seccomp", str(rules), "--proc", "/proc", "--dev", "/dev"]
    for place in ("/tmp", "/dev/shm", scratch):
        command += ["--bind", scratch, place]
    for path in program.readable:
        if path.is_symlink():
            command += ["--symlink", str(path.resolve()), str(path)]
        else:
            command += ["--ro-bind", str(path), str(path)]
    for path in program.writable:
        command += ["--bind", str(path), str(path)]
    if launch.socket:
        command += ["--ro-bind", str(launch.socket), str(launch.socket)]
    else:
        command += ["--share-net"]
    # /proc/sys belongs to root, with or without capabilities.
    command += ["--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"]
    return [*command, "--chdir", str(program.folder), "--", *program.command], rules
