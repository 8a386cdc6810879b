"""The Bradley–Terry model of one group: a bot's log-odds of winning are its lead in strength.

The likelihood is penalised by the log-determinant of its information, as in Firth's logistic
regression. That comes to adding some won and as many lost games to each pairing, in proportion to
its leverage: all of them where nothing else links the two bots, and next to none where the other
pairings already tell the result. So a perfect score has a finite fit, yet a lopsided ladder is not
squeezed together.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ratings.meetings import Floats

# A step this short, in log-odds, moves no rating by a thousandth of an Elo.
SETTLED = 1e-6
MOST_STEPS = 500
# However far apart two bots are, a game between them tells this much, so rounding never cuts a
# group in two.
LEAST_VARIANCE = 1e-9


def leads(values: Floats) -> Floats:
    """Each row's value less each column's."""
    return values[:, None] - values


def laplacian(weights: Floats) -> Floats:
    """The matrix of the form that sums, over pairings, the weight times the squared lead."""
    totals: Floats = weights.sum(axis=1)
    return np.diag(totals) - weights


def centred(information: Floats) -> Floats:
    """Games tell only leads. Pinning the mean strength makes the information invertible."""
    return information + 1 / len(information)


@dataclass(frozen=True)
class Model:
    """Matrices have a row and a column per bot. `padding` is in games, at a leverage of one."""

    wins: Floats
    padding: float
    strengths: Floats

    @classmethod
    def fitted(cls, wins: Floats, padding: float) -> Self:
        """Newton's method, with each step halved until it gains."""
        model = cls(wins, padding, np.zeros(len(wins)))
        for _ in range(MOST_STEPS):
            step = model.newton_step()
            while np.abs(step).max() > SETTLED:
                moved = replace(model, strengths=model.strengths + step)
                if moved.merit > model.merit:
                    break
                step /= 2
            else:
                break
            model = moved
        return model

    @cached_property
    def log_chances(self) -> Floats:
        return -np.logaddexp(0, -leads(self.strengths))

    @cached_property
    def chances(self) -> Floats:
        return np.exp(self.log_chances)

    @cached_property
    def variances(self) -> Floats:
        return np.maximum(self.chances * self.chances.T, LEAST_VARIANCE)

    @cached_property
    def weights(self) -> Floats:
        """The information that each pairing's games give about its lead."""
        return (self.wins + self.wins.T) * self.variances

    @cached_property
    def merit(self) -> float:
        """The penalised log-likelihood."""
        volume = np.linalg.slogdet(centred(laplacian(self.weights))).logabsdet
        return float((self.wins * self.log_chances).sum() + self.padding * volume)

    @cached_property
    def added(self) -> Floats:
        """The wins that the penalty adds for each bot against each other."""
        inverse = np.linalg.inv(centred(laplacian(self.weights)))
        return self.padding * self.weights * lead_variances(inverse)

    @cached_property
    def padded_weights(self) -> Floats:
        return self.weights + 2 * self.added * self.variances

    @cached_property
    def information(self) -> Floats:
        return centred(laplacian(self.padded_weights))

    def newton_step(self) -> Floats:
        upsets = (self.wins + self.added) * self.chances.T
        return np.linalg.solve(self.information, (upsets - upsets.T).sum(axis=1))


def lead_variances(covariance: Floats) -> Floats:
    own = np.diag(covariance)
    return np.maximum(own[:, None] + own - covariance - covariance.T, 0)
