"""Values that a bot is given as environment variables, so that one code has many versions."""

import re
import shlex
from collections.abc import Iterable

from referee.errors import Refused

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.ASCII)
_RESERVED = re.compile(
    r"FACEDOWN_.*|LD_.*|GLIBC_TUNABLES|GCONV_PATH|HOME|JAVA_TOOL_OPTIONS|PATH|PYTHONPATH|TMPDIR"
)
_LONGEST = 4096


def variables(parameters: str) -> dict[str, str]:
    return _by_name(shlex.split(parameters))


def with_values(parameters: str, assignments: Iterable[str]) -> str:
    """Parameters are kept as a shell would take them, sorted, so that equal ones are equal text."""
    values = variables(parameters) | _by_name(assignments)
    text = " ".join(f"{name}={shlex.quote(value)}" for name, value in sorted(values.items()))
    if len(text) > _LONGEST:
        raise Refused(f"--set takes at most {_LONGEST:,} characters in all. Put more in a file.")
    return text


def _by_name(assignments: Iterable[str]) -> dict[str, str]:
    values = {}
    for text in assignments:
        if not (text.isprintable() and (parts := _ASSIGNMENT.fullmatch(text))):
            raise Refused(f"A parameter is NAME=VALUE, such as CALL=2.1, and not {text!r}.")
        if _RESERVED.fullmatch(parts[1]):
            raise Refused(f"{parts[1]} is the referee's to set. Give the parameter another name.")
        values[parts[1]] = parts[2]
    return values
