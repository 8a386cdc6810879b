"""Telling which forfeits of one fault have one cause, from their messages.

Two messages of one bug differ in their games, cards and numbers. They agree in how the referee's
sentence opens, and in the exceptions and lines of source that the traceback names.
"""

import re

from referee.arena.faults import SEE_AGAIN

_OPENING_WORDS = 7
_QUOTED = re.compile("“[^“”]*”")
_WORD = re.compile(r"(?<!\S)[a-z]+\b")
_IN_A_TRACEBACK = re.compile(r'\.[a-z]{1,4}(?:", line |:)\d+|\b\w{0,60}(?:Error|Exception)\b')


def cause_of(fault: str, message: str) -> str:
    """A key that forfeits of one cause share. It is not for people to read."""
    sentence, _, rest = message.partition("\n")
    detail = rest.rpartition(SEE_AGAIN)[0] or rest
    marks = _IN_A_TRACEBACK.findall(detail) if fault in ("error", "crash") else []
    if fault == "error" and not marks:
        marks = _opening(detail)
    return " ".join([*_opening(sentence.partition(" it ")[2]), *dict.fromkeys(marks)])


def _opening(text: str) -> list[str]:
    return _WORD.findall(_QUOTED.sub("", text))[:_OPENING_WORDS]
