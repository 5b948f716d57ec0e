from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from unanimo_ai.language.language import Language

SHEET = 6
"""Probabilities are for a sheet of this many answers."""
MOST_LIKELY = 0.95

# The curve from rank to probability, fitted on people's answers by benchmarks/fit_crowd.py.
_TOP = 0.89
_HALF = 2.0
_FALL = 1.18


def chance_at(rank: float) -> float:
    """How likely a person is to write the answer of this rank, counted from 0."""
    return float(_TOP / (1 + (rank / _HALF) ** _FALL))


class Forecast(NamedTuple):
    words: Sequence[str]
    """Likeliest first."""
    probabilities: Sequence[float]
    """For each word, how likely a person is to have it on their sheet."""
    source: str = "bank"

    @classmethod
    def of(cls, chances: Mapping[str, float], source: str) -> "Forecast":
        words = sorted(chances, key=lambda word: -chances[word])
        return cls(words, [min(chances[word], MOST_LIKELY) for word in words], source)

    @classmethod
    def ranked(cls, words: Iterable[str], source: str) -> "Forecast":
        return cls.of({word: chance_at(rank) for rank, word in enumerate(dict.fromkeys(words))}, source)

    @property
    def chances(self) -> dict[str, float]:
        return dict(zip(self.words, self.probabilities, strict=True))


@runtime_checkable
class Crowd(Protocol):
    """Says, for a theme, how likely a person is to write each answer."""

    def forecast(self, theme: str) -> Forecast: ...


class NormsCrowd:
    """Published norms as a crowd. Themes that they lack go to `otherwise`."""

    def __init__(
        self, counts: Mapping[str, Mapping[str, float]], language: Language, otherwise: Crowd | None = None
    ) -> None:
        self.themes = list(counts)
        self._language = language
        self._otherwise = otherwise
        self._counts = {self._key(theme): answers for theme, answers in counts.items()} | {
            (theme,): answers for theme, answers in counts.items()
        }

    def _key(self, theme: str) -> tuple[str, ...]:
        return self._language.bank.gist(theme) or (theme,)

    def forecast(self, theme: str) -> Forecast:
        counts = self._counts.get((theme,)) or self._counts.get(self._key(theme))
        if not counts:
            return self._otherwise.forecast(theme) if self._otherwise else Forecast((), (), "norms")
        ranked = sorted(counts, key=lambda answer: -counts[answer])
        return Forecast(ranked, _on_one_sheet([counts[answer] for answer in ranked]), "norms")


def _on_one_sheet(counts: Sequence[float]) -> list[float]:
    """Decreasing counts as probabilities that add up to a sheet; what exceeds certainty passes to the rest."""
    places, mass = float(SHEET), sum(counts)
    chances = []
    for count in counts:
        chances.append(min(MOST_LIKELY, places * count / mass if mass > count else places))
        places, mass = places - chances[-1], mass - count
    return [min(chances[: rank + 1]) for rank in range(len(chances))]
