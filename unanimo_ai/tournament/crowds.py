"""The crowd that the population draws from, and the one that the strategies believe in."""

import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from unanimo_ai.bots.crowd import Crowd, Forecast, NormsCrowd
from unanimo_ai.bots.levels import draw_weights
from unanimo_ai.errors import UnanimoError
from unanimo_ai.files.norms import read_norms
from unanimo_ai.files.themes import read_deck
from unanimo_ai.game.deck import themes_for
from unanimo_ai.plugins import guarded, load_instance
from unanimo_ai.table.kit import Kit
from unanimo_ai.text import checked_answer, checked_theme
from unanimo_ai.tournament.settings import BANK, Settings

MAX_CARDS = 5_000
NOISE = 0.5


class Source(NamedTuple):
    crowd: Crowd
    themes: Sequence[str] = ()
    sheets: Mapping[str, Sequence[Sequence[str]]] = {}


def source_name(source: Any) -> str:
    if isinstance(source, str | Path):
        return str(source)
    kind = source if isinstance(source, type) else type(source)
    return f"{kind.__module__}:{kind.__qualname__}"


def same_crowd(settings: Settings) -> bool:
    one, other = settings.population, settings.beliefs
    if isinstance(one, Path) and isinstance(other, Path):
        return one.read_bytes() == other.read_bytes()
    return one is other or (isinstance(one, str) and one == other)


def open_source(source: Any, kit: Kit) -> Source:
    if source == BANK:
        return Source(kit.crowd)
    if isinstance(source, Path):
        norms = read_norms(source)
        return Source(NormsCrowd(norms.counts, kit.language), list(norms.counts), norms.sheets)
    name = source_name(source)
    crowd = load_instance(source) if isinstance(source, str) else source
    return Source(_OwnCrowd(name, guarded(name, crowd) if isinstance(crowd, type) else crowd))


class _OwnCrowd:
    def __init__(self, name: str, crowd: Any) -> None:
        if not isinstance(crowd, Crowd):
            raise UnanimoError(f"{name} is not a crowd: it needs a method forecast(theme).")
        self._name = name
        self._crowd = crowd

    def forecast(self, theme: str) -> Forecast:
        forecast: Forecast = guarded(self._name, self._checked, theme)
        return forecast

    def _checked(self, theme: str) -> Forecast:
        chances = self._crowd.forecast(theme).chances
        if not all(0 <= chance <= 1 for chance in chances.values()):
            raise UnanimoError(f'{self._name} gave a probability outside 0 to 1 for "{theme}".')
        return Forecast.of({checked_answer(word): float(p) for word, p in chances.items() if p}, "own")


def deck_of(settings: Settings, kit: Kit, population: Source, beliefs: Source) -> list[str]:
    if isinstance(settings.deck, tuple):
        themes = list(dict.fromkeys(map(checked_theme, settings.deck)))
    elif settings.deck:
        themes = themes_for(read_deck(settings.deck), settings.rule)
    else:
        themes = list(population.themes or beliefs.themes) or themes_for(kit.language.deck, settings.rule)
    if len(themes) > MAX_CARDS:
        raise UnanimoError(f"The deck has {len(themes):,} cards; a tournament's limit is {MAX_CARDS:,}.")
    for name, source in (("population", population), ("beliefs", beliefs)):
        if source.themes and (missing := [theme for theme in themes if not source.crowd.forecast(theme).words]):
            raise UnanimoError(
                f"{getattr(settings, name)}, the {name}, has no answer for {len(missing)} of the cards,"
                f' such as "{missing[0]}": give a deck of themes that it has.'
            )
    return themes


def blurred(forecast: Forecast, theme: str, noise: float, seed: int) -> Forecast:
    """Each answer's popularity is multiplied by a log-normal error; the total stays the same."""
    if not noise or not forecast.words:
        return forecast
    rates = draw_weights(forecast)
    rng = np.random.default_rng([seed % 2**64, zlib.crc32(theme.encode())])
    mistaken = rates * rng.lognormal(0, noise, len(rates))
    chances = -np.expm1(-mistaken * rates.sum() / mistaken.sum())
    return Forecast.of(dict(zip(forecast.words, chances.tolist(), strict=True)), forecast.source)
