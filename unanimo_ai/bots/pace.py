"""How long a bot takes to write, for the timed variants."""

from collections.abc import Sequence

import numpy as np

from unanimo_ai.game.writing import Writing

READING = 3.0
FIRST_IDEA = 2.5
EACH_NEXT_IDEA = 1.3
PER_LETTER = 0.35
# Of the log-normal factors: one for the sheet, and one for each idea.
SHEET_SPREAD, IDEA_MEAN, IDEA_SPREAD = 0.18, -0.1, 0.45
SLOWNESS = {"easy": 1.35, "expert": 0.9}


def paced(answers: Sequence[str], sheet_size: int, level: str, rng: np.random.Generator) -> Writing:
    """Ideas come ever more slowly, and long words take longer: about 50 seconds for six answers."""
    writing = Writing()
    slowness = SLOWNESS.get(level, 1.0) * rng.lognormal(0, SHEET_SPREAD)
    seconds = READING
    for done, answer in enumerate(answers):
        thinking = (FIRST_IDEA + EACH_NEXT_IDEA * done) * rng.lognormal(IDEA_MEAN, IDEA_SPREAD)
        seconds += slowness * (thinking + PER_LETTER * len(answer))
        writing.note(seconds, answers[: done + 1])
    if len(answers) == sheet_size:
        writing.finished_at = seconds
    return writing
