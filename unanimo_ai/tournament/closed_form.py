"""What can be computed without playing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from unanimo_ai.tournament.kernel import Array


class Habit(NamedTuple):
    """How likely a player is to write each answer, by card."""

    chances: Array
    people: Array | None = None
    """For a replay, how many people each card has: those at one table are drawn without replacement."""


def answer_worth(opponents: Sequence[Habit]) -> Array:
    """The expected points of each answer, by card: one for each other hand, and one's own if there is another."""
    hands, nobody, seated = np.zeros_like(opponents[0].chances), np.ones_like(opponents[0].chances), 0
    for chances, people in opponents:
        hands += chances
        if people is None:
            nobody *= 1 - chances
        else:
            left = people[:, None] - seated
            nobody *= np.where(left > 0, np.clip(1 - chances * people[:, None] / np.maximum(left, 1), 0, 1), 1)
            seated += 1
    worth: Array = hands + 1 - nobody
    return worth


@njit(cache=True, nogil=True)  # type: ignore[untyped-decorator, unused-ignore]
def inclusion_chances(weights: Array, size: int) -> Array:
    """How likely each answer is to be on a sheet drawn by successive sampling, to about 1e-8.

    An answer comes to mind at an exponential time t, and is written if fewer than `size` others came before.
    That is integrated over log t, where the trapezoid rule converges very fast.
    """
    chances = np.zeros(len(weights))
    answers = np.nonzero(weights)[0]
    count = len(answers)
    if count <= size:
        chances[answers] = 1
        return chances
    rates = weights[answers] / weights.sum()
    step = min(0.4, 0.65 / math.sqrt(size))
    # How many of the first i answers have come, and at most how many of the others.
    before, after = np.zeros((count + 1, size)), np.ones((count + 1, size))
    before[0, 0] = 1
    time = 1e-4
    # So early, nothing else has come: those terms are a geometric series.
    chances[answers] = step * rates * time * (1 / math.expm1(step) - time / math.expm1(2 * step) * rates)
    if size == 1:
        chances[answers] = rates
        return chances
    while True:
        waiting = np.exp(-rates * time)
        for i in range(count):
            j = count - 1 - i
            before[i + 1, 0], after[j, 0] = before[i, 0] * waiting[i], after[j + 1, 0] * waiting[j]
            for k in range(1, size):
                before[i + 1, k] = before[i, k] * waiting[i] + before[i, k - 1] * (1 - waiting[i])
                after[j, k] = after[j + 1, k] * waiting[j] + after[j + 1, k - 1] * (1 - waiting[j])
        for i in range(count):
            room = 0.0
            for k in range(size):
                room += before[i, k] * after[i + 1, size - 1 - k]
            chances[answers[i]] += step * rates[i] * time * waiting[i] * room
        if after[0, size - 1] < 1e-13:
            return chances
        time *= math.exp(step)
