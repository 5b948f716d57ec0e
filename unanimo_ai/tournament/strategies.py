"""From a name, an import path or a class to an entrant."""

import copy
import inspect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from unanimo_ai.bots.crowd import Crowd
from unanimo_ai.bots.strategy import Strategy
from unanimo_ai.errors import UnanimoError
from unanimo_ai.plugins import guarded, load_object
from unanimo_ai.tournament.crowds import source_name
from unanimo_ai.tournament.versions import digest

ENTRY_POINTS = "unanimo_ai.strategies"
BUILT_IN = (
    "random",
    "nearest-words",
    "sample",
    "likeliest",
    "best-response",
    "oracle",
    "learner",
    "for-the-win",
    "easy",
    "human",
    "expert",
    "person",
    "replay",
)
DEFAULT = ("random", "easy", "human", "expert", "sample@0.5", "best-response", "learner", "for-the-win")
OWN = "own"
RESPONDERS = ("best-response", "oracle")
REACTIVE = ("learner", "for-the-win")
PEOPLE = ("person", "replay")
COLDEST, HOTTEST = 0.05, 100


@dataclass(frozen=True)
class Entrant:
    name: str
    kind: str
    temperature: float = 1.0
    origin: Any = None
    """A user's strategy as it was given: an import path, a class or an instance."""

    @property
    def setting(self) -> str:
        """How to ask for it again."""
        return self.name.partition(" #")[0] if self.kind != OWN else source_name(self.origin)

    def load(self) -> Any:
        if not isinstance(self.origin, str):
            return self.origin
        for point in entry_points(group=ENTRY_POINTS, name=self.origin):
            return guarded(self.origin, point.load)
        return load_object(self.origin)

    def new(self, beliefs: Crowd) -> Strategy:
        """A fresh player. A class that asks for a crowd gets the beliefs."""
        found = self.load()
        strategy: Strategy = guarded(self.name, _build, found, beliefs)
        return strategy

    def code(self) -> str:
        """A digest of the file that defines a user's strategy, where there is one."""
        found = self.load()
        try:
            return digest([Path(inspect.getfile(found if isinstance(found, type) else type(found))).read_bytes()])
        except (OSError, TypeError):
            return "unknown"


def _build(found: Any, beliefs: Crowd) -> Any:
    if not isinstance(found, type):
        return copy.deepcopy(found)
    return found(crowd=beliefs) if "crowd" in inspect.signature(found).parameters else found()


def entrant(given: Any) -> Entrant:
    if isinstance(given, str):
        given = given.strip()
        kind, at, temperature = given.lower().replace("_", "-").partition("@")
        if kind == "sample":
            heat = _temperature(given, temperature) if at else 1.0
            return Entrant(f"sample@{heat:g}", kind, heat)
        if kind in BUILT_IN and not at:
            return Entrant(kind, kind)
        installed = sorted(entry_points(group=ENTRY_POINTS).names)
        if given not in installed and (at or (":" not in given and "." not in given)):
            choices = ", ".join([*BUILT_IN, *installed]).replace("sample", "sample@TEMPERATURE", 1)
            raise UnanimoError(f'Unknown strategy "{given}": choose {choices}, or your own as module:Class.')
        name = given if given in installed else given.replace(":", ".").rpartition(".")[2]
    else:
        name = getattr(given, "__name__", type(given).__name__)
    own = Entrant(name, OWN, origin=given)
    found = own.load()
    if not callable(getattr(found, "write", None)):
        shown = given if isinstance(given, str) else repr(given)[:60]
        raise UnanimoError(f"{shown} is not a strategy: it needs a method write(turn, rng).")
    return own


def _temperature(given: str, text: str) -> float:
    try:
        if COLDEST <= float(text) <= HOTTEST:
            return float(text)
    except ValueError:
        pass
    raise UnanimoError(f'The temperature in "{given}" must be a number from {COLDEST} to {HOTTEST}, as in sample@0.5.')


def named_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    seen: Counter[str] = Counter()
    named = []
    for one in entrants:
        seen[one.name] += 1
        named.append(one if seen[one.name] == 1 else replace(one, name=f"{one.name} #{seen[one.name]}"))
    return named
