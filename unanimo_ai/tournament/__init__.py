"""Tournaments between strategies. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from unanimo_ai.tournament.contract import check_strategy
    from unanimo_ai.tournament.environment import UnanimoEnv
    from unanimo_ai.tournament.results import Results
    from unanimo_ai.tournament.run import run_tournament

__all__ = ["Results", "check_strategy", "parallel_env", "run_tournament"]
_HOMES = {"Results": "results", "check_strategy": "contract", "run_tournament": "run"}


def parallel_env(
    *, agents: int | None = None, reward: str = "points", render_mode: str | None = None, **settings: Any
) -> "UnanimoEnv":
    """A PettingZoo parallel environment with a tournament's `settings`.

    Agents take the first `agents` seats, all by default, and the opponents the rest.
    `reward` is each round's "points", or the share of the "win" at the end.
    """
    from unanimo_ai.tournament.extras import require
    from unanimo_ai.tournament.settings import load_settings

    require("rl")
    from unanimo_ai.tournament.environment import UnanimoEnv

    return UnanimoEnv(load_settings(None, settings), agents, reward, render_mode)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a wrong setting is refused before Numba loads.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
