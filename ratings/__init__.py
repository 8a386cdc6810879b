"""Statistics on results: Elo ratings for the standings, and a verdict on two bots."""

from typing import TYPE_CHECKING

from ratings.comparison import Comparison, Verdict
from ratings.results import Bound, Deals, Meeting, Rating
from ratings.scale import UNBOUNDED

if TYPE_CHECKING:
    from ratings.standings import fit
else:

    def __getattr__(name):
        """Only `fit` needs NumPy, which is slow to import."""
        if name != "fit":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ratings.standings import fit

        return fit


__all__ = ["UNBOUNDED", "Bound", "Comparison", "Deals", "Meeting", "Rating", "Verdict", "fit"]
