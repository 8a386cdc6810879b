"""Keeping a bot's text from acting on whatever shows it."""

import re

# Control characters other than tab and newline, and those that reorder text.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def for_terminal(text: str) -> str:
    return _ACTIVE.sub(lambda match: repr(match[0])[1:-1], text.replace("\r\n", "\n"))


def for_spreadsheet(text: str) -> str:
    """A cell that starts like a formula is marked as text."""
    text = for_terminal(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
