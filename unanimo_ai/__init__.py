"""Bots, a synonym judge and a tournament simulator for the party game Unanimo.

The names in `__all__` are the public API. Every module is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from unanimo_ai.errors import UnanimoError

if TYPE_CHECKING:
    from unanimo_ai.api import Result, Suggestion, load_crowd, load_judge, match, score, suggest
    from unanimo_ai.bots.crowd import Crowd, Forecast
    from unanimo_ai.bots.strategy import Strategy, Turn
    from unanimo_ai.evaluation.api import evaluate_bots, evaluate_pairs
    from unanimo_ai.judge.verdict import Judge, Verdict

__version__ = "1.0.0"
__all__ = [
    "Crowd",
    "Forecast",
    "Judge",
    "Result",
    "Strategy",
    "Suggestion",
    "Turn",
    "UnanimoError",
    "Verdict",
    "evaluate_bots",
    "evaluate_pairs",
    "load_crowd",
    "load_judge",
    "match",
    "score",
    "suggest",
]
_HOMES = {
    "Crowd": "bots.crowd",
    "Forecast": "bots.crowd",
    "Judge": "judge.verdict",
    "Strategy": "bots.strategy",
    "Turn": "bots.strategy",
    "Verdict": "judge.verdict",
    "evaluate_bots": "evaluation.api",
    "evaluate_pairs": "evaluation.api",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `unanimo --help` loads none of it.
    if name in __all__:
        return getattr(import_module(f"unanimo_ai.{_HOMES.get(name, 'api')}"), name)
    raise AttributeError(f"module 'unanimo_ai' has no attribute {name!r}")
