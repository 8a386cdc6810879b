"""Runs `facedown` commands in forks of a process that has already imported them.

Importing is most of the time that a short command takes, and the tests run hundreds.
"""

import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

IMPORTED = """
    referee.cli.tables referee.games.euchre referee.games.liars_dice referee.improve.compare
    referee.ladder.round_robin referee.ladder.standings referee.ladder.submit referee.replay.export
    referee.replay.games referee.replay.story referee.replay.verify
"""


def run(command, folder):
    """As `subprocess.run` would, with no input and its output captured as text."""
    server = _server()
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [f"{scratch}/out", f"{scratch}/err"]
        request = [[*map(str, command)], str(folder), {**os.environ}, outputs]
        print(json.dumps(request), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        texts = [Path(output).read_text(encoding="utf-8") for output in outputs]
    return subprocess.CompletedProcess(command, status, *texts)


@cache
def _server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)


def _serve():
    from referee.cli import main

    for module in IMPORTED.split():
        import_module(module)
    for line in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        sys.argv, folder, environment, outputs = json.loads(line)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        for descriptor, path in enumerate([os.devnull, *outputs]):
            os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), descriptor)
        main()


if __name__ == "__main__":
    _serve()
