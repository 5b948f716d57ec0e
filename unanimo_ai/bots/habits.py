"""A crowd bent towards what one group has written before."""

from collections import Counter
from collections.abc import Iterable, Sequence

from unanimo_ai.bots.crowd import Crowd, Forecast
from unanimo_ai.language.language import Language

# The crowd weighs as much as this many of the group's own sheets on the same card.
_PRIOR_SHEETS = 4
_PET_WORD_BOOST = 0.25
_MOST_BOOST = 2.0


class HabitsCrowd:
    def __init__(self, crowd: Crowd, sheets: Iterable[tuple[str, Sequence[str]]], language: Language) -> None:
        """`sheets` are the group's past sheets, each with its theme."""
        self._crowd = crowd
        self._language = language
        self._key = language.speller.key
        self._by_card: dict[object, list[dict[str, str]]] = {}
        self._written: Counter[str] = Counter()
        for theme, answers in sheets:
            sheet = {self._key(answer): answer for answer in answers}
            self._by_card.setdefault(self._card(theme), []).append(sheet)
            self._written.update(sheet.keys())

    def _card(self, theme: str) -> object:
        return self._language.bank.find(theme) or self._language.bank.gist(theme) or theme

    def forecast(self, theme: str) -> Forecast:
        forecast = self._crowd.forecast(theme)
        sheets = self._by_card.get(self._card(theme), [])
        here = Counter(key for sheet in sheets for key in sheet)
        wordings = {key: answer for sheet in sheets for key, answer in sheet.items()}
        chances: dict[str, float] = {}
        for word, chance in forecast.chances.items():
            word = self._as_the_group_says(word)
            key = self._key(word)
            wordings[key] = word
            boost = min(1 + _PET_WORD_BOOST * (self._written[key] - here[key]), _MOST_BOOST)
            chances.setdefault(key, chance * boost)
        total = _PRIOR_SHEETS + len(sheets)
        blended = {word: (_PRIOR_SHEETS * chances.get(key, 0) + here[key]) / total for key, word in wordings.items()}
        return Forecast.of(blended, forecast.source)

    def _as_the_group_says(self, word: str) -> str:
        """A group that keeps writing "bicyclette" gets it from the bots too."""
        senses = [sense for sense in self._language.lexicon.senses(word) if sense.name is sense.concept.names[0]]
        if len(senses) != 1:
            return word
        names = [name.text for name in senses[0].concept.names if name.usual and self._has_one_sense(name.text)]
        favourite = max(names, key=lambda name: self._written[self._key(name)], default=word)
        return favourite if self._written[self._key(favourite)] >= self._written[self._key(word)] + 2 else word

    def _has_one_sense(self, word: str) -> bool:
        return sum(sense.name.usual for sense in self._language.lexicon.senses(word)) == 1
