"""Reading when a ladder stops taking uploads. The store keeps it, so no restart reopens one."""

import re
from datetime import UTC, datetime

from referee.errors import Refused

NEVER = "never"


def read_deadline(text: str) -> datetime | None:
    """A time with no zone is this machine's. A date alone is refused: its hour would be a guess."""
    if text.strip().casefold() == NEVER:
        return None
    try:
        if re.search(r"\d[ Tt]\d\d:", text):
            return datetime.fromisoformat(text.strip().upper()).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise Refused(
        f"{text!r} is not a date and a time. Write it like '2030-06-01 17:00' or "
        f"2030-06-01T17:00+02:00, or write {NEVER}."
    )
