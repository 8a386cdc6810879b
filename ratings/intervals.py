"""How far each lead may lie below its estimate, with a deal as one observation."""

import numpy as np

from ratings.meetings import Floats, Meetings
from ratings.model import Model, laplacian, lead_variances, leads
from ratings.scale import Z


def reaches(meetings: Meetings, model: Model, points: Floats) -> Floats:
    """How far the interval of each point's lead over each other reaches down, in log-odds.

    A point is a column of `points`: a weighted mean of the strengths, such as one bot's own.
    A lead reaches up as far as its opposite reaches down.
    """
    # How far each point moves with one more win for each bot.
    influence = np.linalg.solve(model.information, points)
    scatter = meetings.scatter(model.chances) + _added_scatter(model, meetings.games_per_meeting())
    reach: Floats = Z * np.sqrt(lead_variances(influence.T @ scatter @ influence))
    # Deals lie closer to their own fit than to the truth, and the fewer they are, the more so.
    deals = meetings.deals() @ points
    reach *= 1 + 1 / np.minimum.outer(deals, deals)
    # Where the information grows as a lead shrinks, the likelihood falls off sooner below the
    # estimate, and later above it, than a parabola does. To first order the factor is 1 - skew / 6.
    skew = reach * _information_growth(model, points, influence)
    reach *= (1 + np.abs(skew) / 6) ** -np.sign(skew)
    return reach


def _added_scatter(model: Model, games_per_meeting: float) -> Floats:
    """The added games count as whole deals won or lost, so even exact splits leave some doubt."""
    return laplacian(model.added * games_per_meeting * (model.chances**2 + model.chances.T**2))


def _information_growth(model: Model, points: Floats, influence: Floats) -> Floats:
    """The rate at which the log of the information about each lead grows as that lead shrinks."""
    first, second = np.nonzero(np.triu(model.padded_weights))
    slopes = (model.padded_weights * (2 * model.chances - 1))[first, second]
    shifts = influence[first] - influence[second]
    # The sum over pairings of slope × (row's shift − column's shift)³, expanded into one product.
    mixed = (slopes[:, None] * shifts**2).T @ shifts
    cubes = leads(np.diag(mixed)) - 3 * (mixed - mixed.T)
    squares = lead_variances(points.T @ influence) ** 2
    growth: Floats = np.divide(cubes, squares, out=np.zeros_like(cubes), where=squares > 0)
    return growth
