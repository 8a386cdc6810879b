"""Making a snapshot ready to run, once.

Builds are kept in the user's cache folder and not in a ladder, so that checking a bot and then
entering it builds it once, and a ladder can be moved to another machine.
"""

import fcntl
import hashlib
import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import trio

from referee.bots.build import environment, network, python_packages
from referee.bots.build.bridging import behind_bridge
from referee.bots.build.folder import freeze_access_times, tidy_after_build
from referee.bots.build.python_packages import Packages
from referee.bots.build.python_project import PythonProject
from referee.bots.build.pythons import uv
from referee.bots.build.toolchains import TOOLS_VARIABLE, Toolchains, python_files
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program, Role
from referee.bots.run.reach import Reach
from referee.bots.run.removal import remove_folder
from referee.bots.run.sandbox import Sandbox
from referee.bots.run.sandbox.trials import try_broker
from referee.bots.run.supervisor import open_supervisor
from referee.bots.source import parameters
from referee.bots.source.manifest import LINES, Manifest, read_manifest
from referee.bots.source.snapshot import Snapshot
from referee.errors import Refused
from referee.sizes import GIB

BUILD_SECONDS = 30 * 60
BUILD_LIMITS = Limits(
    memory=8 * GIB, processes=1024, threads=8192, scratch=32 * GIB, scratch_files=10**6
)
_KEPT_SECONDS = 30 * 24 * 3600
_SHELL_WORDS = {"cd", "exec", "export", "set", "if", "for", "while", "ulimit", "umask", "trap", "."}


class BuildFailed(Refused):
    """A bot's build or toolchain is at fault."""


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "facedown"


async def build(
    name: str,
    snapshot: Snapshot,
    sandbox: Sandbox,
    private: Sequence[Path] = (),
    announce: Callable[[str], None] = lambda name: None,
    show: Callable[[bytes], None] = lambda output: None,
) -> Program:
    """The program for `snapshot`. Neither it nor its build can read the `private` folders.

    If there is anything to do, `announce` is called first and `show` gets the build's output.
    """
    manifest = read_manifest(snapshot.folder)
    project = PythonProject.read(snapshot.folder, manifest.script)
    packages = Packages.of(project, manifest)
    private = [*private, Path.home(), cache_folder()]
    is_strangers = snapshot.is_strangers and sandbox is not Sandbox.NONE
    toolchains = Toolchains.find(f"{manifest.build} {manifest.run}".strip(), is_strangers)
    if not (packages or manifest.build):
        program = _program(snapshot.folder.resolve(), manifest, sandbox, toolchains, private)
        return _runnable(name, program, manifest, project, snapshot)

    # What was built with the organiser's own reach is never handed to a stranger's bot.
    origin = cache_folder() / _short_hash(f"{is_strangers} {snapshot.origin}")
    folder = origin / _short_hash(snapshot.digest + (packages.setting if packages else ""))
    finished = folder.with_suffix(".built")
    origin.mkdir(parents=True, exist_ok=True)
    with (origin / "lock").open("w") as lock:
        await trio.to_thread.run_sync(fcntl.flock, lock, fcntl.LOCK_EX, abandon_on_cancel=True)
        program = _program(folder, manifest, sandbox, toolchains, private, packages)
        if not finished.exists():
            reach = await _strangers_reach(name, sandbox) if is_strangers else None
            announce(name)
            _forget_old_builds()
            remove_folder(folder)
            shutil.copytree(snapshot.folder, folder, symlinks=True)
            install = packages.prepare(folder) if packages else ""
            script = "\n".join(["set -e", install, manifest.build])
            await _run(name, _builder(program, script, origin / "home", private, reach), show)
            await _tidy(name, folder)
        finished.touch()
    return _runnable(name, program, manifest, project, snapshot)


async def _strangers_reach(name: str, sandbox: Sandbox) -> Reach:
    if why := try_broker(sandbox):
        raise BuildFailed(
            f"{name} is a stranger's bot, and its build cannot be kept off this machine's network, "
            f"since {why}. If you trust it, unpack it and name its folder."
        )
    return await trio.to_thread.run_sync(network.strangers_reach, abandon_on_cancel=True)


async def _tidy(name: str, folder: Path) -> None:
    try:
        await trio.to_thread.run_sync(tidy_after_build, folder)
    except OSError as error:
        raise BuildFailed(
            f"The build of {name} left a folder that cannot be read ({error.strerror})."
        ) from None


def _short_hash(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _program(
    folder: Path,
    manifest: Manifest,
    sandbox: Sandbox,
    toolchains: Toolchains,
    private: Sequence[Path],
    packages: Packages | None = None,
) -> Program:
    python = folder / python_packages.PYTHON if packages else Path(sys.executable)
    files = [*environment.system_files(), *toolchains.files]
    if packages:
        files += python_files(packages.interpreter)
    if manifest.build or manifest.run:
        files += environment.toolchain_settings()
    return Program(
        ("/bin/sh", "-c", manifest.run) if manifest.run else (str(python), "--", manifest.script),
        folder,
        {
            **environment.environment(toolchains, python.parent),
            **({} if packages else environment.python_variables()),
        },
        sandbox,
        (*environment.readable(files, private), folder),
    )


def _runnable(
    name: str, program: Program, manifest: Manifest, project: PythonProject, snapshot: Snapshot
) -> Program:
    if program.sandbox is Sandbox.LANDLOCK:  # Read-only mounts record no access times.
        freeze_access_times(program.folder)
    variables = {**program.environment, **parameters.variables(snapshot.parameters)}
    first = manifest.run.split()[0] if manifest.run else ""
    is_program = re.fullmatch(r"[\w+.-]+", first) and first not in _SHELL_WORDS
    if is_program and not shutil.which(first, path=variables["PATH"]):
        raise _missing(name, first, snapshot.is_strangers)
    is_bridged = manifest.protocol == LINES
    return replace(
        program,
        command=behind_bridge(program.command, manifest) if is_bridged else program.command,
        environment=variables,
        is_bridged=is_bridged,
        is_one_file=len([*snapshot.folder.iterdir()]) == 1,
        caveats=tuple(python_packages.caveats(project, program.folder)),
    )


def _builder(
    program: Program, script: str, home: Path, private: Sequence[Path], reach: Reach | None
) -> Program:
    """Only a stranger's build has a `reach`."""
    home.mkdir(exist_ok=True)
    for name in network.passwords() if reach else ():
        script = f'echo "{name} holds a password, so this build is not given it."\n{script}'
    variables = {
        **{name: value for name, value in program.environment.items() if name != "GOMAXPROCS"},
        **network.network_environment(with_passwords=not reach),
        "HOME": str(home),
    }
    files = [*program.readable[:-1], *environment.network_files(), uv()]
    return replace(
        program,
        command=("/bin/sh", "-c", script),
        environment=variables,
        readable=environment.readable(files, private),
        writable=(program.folder, home),
        role=Role.BUILD,
        reach=reach,
    )


async def _run(name: str, builder: Program, show: Callable[[bytes], None]) -> None:
    async with open_supervisor() as supervisor:
        process = supervisor.start(builder, BUILD_LIMITS, supervisor.make_folder(), show)
        with trio.move_on_after(BUILD_SECONDS) as patience:
            await process.exit()
        ending = await process.stop()
    if ending.status == 0 and not process.breach:
        return
    remove_folder(builder.folder)
    missing = re.search(r"([\w+.-]+): (?:command )?not found", process.last_words())
    if missing and ending.status == 127:
        raise _missing(name, missing[1], is_strangers=bool(builder.reach))
    cause = (
        f"took over {BUILD_SECONDS // 60} minutes"
        if patience.cancelled_caught
        else process.breach or "failed"
    )
    output = process.last_words(lines=60)
    raise BuildFailed(f"The build of {name} {cause}:\n{output}{python_packages.blame_sdk(output)}")


def _missing(name: str, program: str, is_strangers: bool) -> BuildFailed:
    cure = f", and name it in {TOOLS_VARIABLE} for a stranger's bot" if is_strangers else ""
    return BuildFailed(
        f"{name} needs {shlex.quote(program)}, which is not on the PATH. "
        f"Install that toolchain{cure}."
    )


def _forget_old_builds() -> None:
    """Remove the builds, and the caches of origins, that have not been used for a month."""
    limit = time.time() - _KEPT_SECONDS
    for mark in [*cache_folder().glob("*/*.built"), *cache_folder().glob("*/lock")]:
        if mark.exists() and mark.stat().st_mtime < limit:
            mark.unlink(missing_ok=True)
            remove_folder(mark.with_suffix("") if mark.suffix else mark.parent)
