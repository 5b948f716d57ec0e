"""The three levels of bot."""

import numpy as np

from unanimo_ai.bots.crowd import MOST_LIKELY, Crowd, Forecast
from unanimo_ai.bots.strategy import Strategy, Turn
from unanimo_ai.errors import UnanimoError
from unanimo_ai.network import Floats

# Some people stick to the obvious and some wander: a temperature for each seat, round the table.
# The mean is above 1 because a crowd's list is shorter than all that people write.
TEMPERAMENTS = (1.15, 1.0, 1.3, 1.07, 1.23)
EASY_TEMPERATURE = 2.2


def draw_weights(forecast: Forecast, temperature: float = 1.0) -> Floats:
    """Weights for drawing without replacement. At temperature 1 a word comes about as often as the crowd writes it."""
    rates: Floats = -np.log1p(-np.clip(np.asarray(forecast.probabilities, dtype=np.float64), 1e-9, MOST_LIKELY))
    return rates ** (1 / temperature)


def draw_sheet(forecast: Forecast, weights: Floats, size: int, rng: np.random.Generator) -> list[str]:
    """Each word comes to mind after a random wait; the first to come fill the sheet."""
    waits = rng.exponential(size=len(weights)) / weights
    return [forecast.words[i] for i in np.argsort(waits)[:size]]


def expected_points(probabilities: Floats, players: int) -> Floats:
    """A point for each other hand, and one's own as soon as there is another."""
    others = players - 1
    points: Floats = others * probabilities + 1 - (1 - probabilities) ** others
    return points


class Expert:
    """Writes the answers worth the most points."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd

    def write(self, turn: Turn, rng: np.random.Generator) -> list[str]:
        forecast = self._crowd.forecast(turn.theme)
        worth = expected_points(np.asarray(forecast.probabilities, dtype=np.float64), turn.players)
        return [forecast.words[i] for i in np.argsort(-worth, kind="stable")[: turn.answers]]


class Human:
    """Writes as one person of the crowd would, odd ideas included."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd

    def temperature(self, seat: int) -> float:
        return TEMPERAMENTS[seat % len(TEMPERAMENTS)]

    def write(self, turn: Turn, rng: np.random.Generator) -> list[str]:
        forecast = self._crowd.forecast(turn.theme)
        return draw_sheet(forecast, draw_weights(forecast, self.temperature(turn.seat)), turn.answers, rng)


class Easy(Human):
    """Often misses the obvious."""

    def temperature(self, seat: int) -> float:
        return EASY_TEMPERATURE


LEVELS: dict[str, type[Human | Expert]] = {"easy": Easy, "human": Human, "expert": Expert}


def bot_at(level: str, crowd: Crowd) -> Strategy:
    if level not in LEVELS:
        raise UnanimoError(f'Unknown level "{level}": choose easy, human or expert.')
    return LEVELS[level](crowd)
