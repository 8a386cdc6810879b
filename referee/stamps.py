"""Moments, as a ladder stores them and as people read them."""

from datetime import UTC, datetime


def stamp(time: datetime) -> str:
    """Stamps sort as their times do."""
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def show_time(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")
