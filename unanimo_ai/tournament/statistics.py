"""Means and 95% intervals from the blocks' exact sums."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from unanimo_ai.tournament.kernel import RANK, WHOLE_WIN, WIN, Array

RISK = 0.05
GENERATIONS = 200
_UNITS = {WIN: WHOLE_WIN, RANK: 2}


class Sample(NamedTuple):
    games: int
    sums: Array


class Estimate(NamedTuple):
    mean: float
    variance: float
    """Of the mean."""
    games: int

    def interval(self, risk: float = RISK) -> tuple[float, float]:
        if self.games < 2:
            return -math.inf, math.inf
        margin = float(stdtrit(self.games - 1, 1 - risk / 2)) * math.sqrt(self.variance)
        return self.mean - margin, self.mean + margin

    def share_interval(self) -> tuple[float, float]:
        """Wilson's, on as many all-or-nothing games as would vary so much: it holds for a strategy that never wins."""
        if self.games < 2:
            return 0, 1
        share = self.mean
        if not self.variance and 0 < share < 1:
            return share, share
        games = share * (1 - share) / self.variance if self.variance else self.games
        doubt = float(stdtrit(self.games - 1, 1 - RISK / 2)) ** 2 / games
        margin = math.sqrt(doubt * (share * (1 - share) + doubt / 4))
        return max((share + doubt / 2 - margin) / (1 + doubt), 0), min((share + doubt / 2 + margin) / (1 + doubt), 1)


def estimate(samples: Sequence[Sample], measure: int, one: int, minus: int | None = None) -> Estimate:
    """A challenger's mean, or its lead over another in the same games. Several samples weigh the same."""
    mean = variance = 0.0
    unit = _UNITS.get(measure, 1) * len(samples)
    for games, all_sums in samples:
        sums = all_sums[measure]
        total, squares = int(sums[one, -1]), int(sums[one, one])
        if minus is not None:
            total -= int(sums[minus, -1])
            squares += int(sums[minus, minus]) - 2 * int(sums[one, minus])
        mean += total / (games * unit)
        variance += (games * squares - total**2) / (games**2 * max(games - 1, 1) * unit**2)
    return Estimate(mean, variance, min(sample.games for sample in samples))


def replicator(payoffs: Array) -> Array:
    """From equal shares, each strategy grows in proportion to its payoff against the current mix."""
    shares = [np.full(len(payoffs), 1 / len(payoffs))]
    for _ in range(GENERATIONS):
        grown = shares[-1] * (payoffs * shares[-1]).sum(axis=1)
        shares.append(grown / grown.sum() if grown.sum() else shares[-1])
    return np.array(shares)
