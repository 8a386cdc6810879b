"""The command that starts a bot on lines, behind its bridge."""

import sys

from referee.bots.build.environment import python_libraries
from referee.bots.source.manifest import Manifest


def behind_bridge(command: tuple[str, ...], manifest: Manifest) -> tuple[str, ...]:
    """The bridge runs in Facedown's Python, whatever the bot's packages, files and variables."""
    libraries = [*map(str, python_libraries())]
    start = f"import sys; sys.path[:0] = {libraries!a}; import facedown.lines.__main__"
    options = [f"--tables={manifest.tables}", *["--observes"] * manifest.observes]
    return (sys.executable, "-I", "-B", "-X", "utf8", "-c", start, *options, *command)
