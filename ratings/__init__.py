"""Statistics on results: ratings for the standings, and a verdict on two bots.

Ratings come from `ratings.elo` or `ratings.scores`. Those need NumPy, which is slow to import.
"""

from ratings.comparison import Comparison, Verdict, verdict_of
from ratings.places import Deals, Meeting
from ratings.results import Alike, Bound, DealResult, Finish, GameResult, Rating
from ratings.scale import UNBOUNDED
from ratings.score_comparison import ScoreComparison
from ratings.score_sums import ScoreSums

__all__ = [
    "UNBOUNDED",
    "Alike",
    "Bound",
    "Comparison",
    "DealResult",
    "Deals",
    "Finish",
    "GameResult",
    "Meeting",
    "Rating",
    "ScoreComparison",
    "ScoreSums",
    "Verdict",
    "verdict_of",
]
