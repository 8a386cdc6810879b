"""What an arena has to say for the log. Whoever owns the log writes it, so lines never mix."""

from collections.abc import Callable
from typing import Any

Event = dict[str, Any]
"""Its `level`, what `event` it is, and any details."""

Log = Callable[[Event], None]
