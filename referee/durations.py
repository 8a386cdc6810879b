"""Lengths of time as people read them."""

_UNITS = (
    (2 * 86400, 86400, "days"),
    (7200, 3600, "h"),
    (120, 60, "min"),
    (1, 1, "s"),
    (1e-3, 1e-3, "ms"),
)


def show_seconds(seconds: float) -> str:
    size, unit = next(
        ((size, unit) for least, size, unit in _UNITS if seconds >= least), (1e-6, "µs")
    )
    amount = seconds / size
    return f"{round(amount, 1 if amount < 10 else None):g} {unit}"
