"""What to do about the errors that come of a bot's running here, and not on its author's desk."""

import re

from referee.bots.run.program import Program

_LINES_READ = 8  # An error that it printed earlier, and outlived, is not the cause.
_MISSING_MODULE = re.compile("ModuleNotFoundError")
_MISSING_FILE = re.compile("No such file|Can't locate|cannot load such file|Cannot find module")
_REFUSED_FILE = re.compile(
    "(?i)Read-only file system|Permission denied|readonly database|unable to open database"
)

_PASS_THE_FOLDER = (
    "A single file is entered alone. If it needs one from beside it, pass the bot's folder."
)
_DECLARE = (
    "To use a package, declare it in requirements.txt, pyproject.toml or the script's metadata."
)
_OWN_FILES = "A bot runs in a copy of its folder, and can read none of your other files."
_WHERE_TO_WRITE = (
    "A bot's folder is read-only while it plays. It may write in the folder that TMPDIR names, "
    "which goes with the process, and `facedown logs` shows what it prints to standard error."
)


def with_advice(error: str, program: Program | None) -> str:
    if program is None:
        return error
    end = "\n".join(error.splitlines()[-_LINES_READ:])
    alone = [_PASS_THE_FOLDER] * program.is_one_file
    advice: list[str] = []
    if _MISSING_MODULE.search(end):
        advice = [*alone, _DECLARE]
    elif _REFUSED_FILE.search(end):
        advice = [_WHERE_TO_WRITE, *alone]
    elif _MISSING_FILE.search(end):
        advice = alone or [_OWN_FILES]
    advice += program.caveats
    return "\n".join([error.rstrip(), *advice]) if advice else error
