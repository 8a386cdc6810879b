"""Reading names as people type them."""

from collections.abc import Collection
from difflib import get_close_matches

_MOST_LISTED = 12


def plain(name: str) -> str:
    """`name` without its letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name)).casefold()


def suggestion(name: str, names: Collection[str]) -> str:
    """A sentence that offers the nearest of `names`, or else lists them."""
    spelt = {plain(known): known for known in names}
    for nearest in get_close_matches(plain(name), spelt, n=1):
        return f"Did you mean {spelt[nearest]}?"
    listed = ", ".join(list(names)[:_MOST_LISTED]) + "…" * (len(names) > _MOST_LISTED)
    return f"Choose from {listed}." if names else "There are none."
