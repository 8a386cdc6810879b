"""Sizes in bytes, as people read and write them."""

import re

from referee.errors import Refused

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30


def read_size(text: str) -> int:
    """Bytes, from text such as "512M", "2 GiB" or "1.5gb". Every unit is a power of 1,024."""
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*(?:([kmgt])i?)?b?\s*", text, re.IGNORECASE)
    if not match:
        raise Refused(f"{text!r} is not a size. Write it like 512M or 2G.")
    return int(float(match[1]) * 1024 ** " kmgt".index((match[2] or " ").lower()))


def show_size(size: float) -> str:
    unit, name = (GIB, "GiB") if size >= GIB else (MIB, "MiB")
    return f"{round(size / unit, 1):g} {name}"
