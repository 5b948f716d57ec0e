"""How long a bot takes to write, for the timed variants."""

from collections.abc import Sequence

import numpy as np

from unanimo_ai.game.writing import Writing

_READING = 3.0
_FIRST_IDEA = 2.5
_EACH_NEXT_IDEA = 1.3
_PER_LETTER = 0.35
_SLOWNESS = {"easy": 1.35, "expert": 0.9}


def paced(answers: Sequence[str], sheet_size: int, level: str, rng: np.random.Generator) -> Writing:
    """Ideas come ever more slowly, and long words take longer: about 50 seconds for six answers."""
    writing = Writing()
    slowness = _SLOWNESS.get(level, 1.0) * rng.lognormal(0, 0.18)
    seconds = _READING
    for done, answer in enumerate(answers):
        thinking = (_FIRST_IDEA + _EACH_NEXT_IDEA * done) * rng.lognormal(-0.1, 0.45)
        seconds += slowness * (thinking + _PER_LETTER * len(answer))
        writing.note(seconds, answers[: done + 1])
    if len(answers) == sheet_size:
        writing.finished_at = seconds
    return writing
