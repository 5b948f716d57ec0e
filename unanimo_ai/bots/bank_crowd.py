"""The project's own crowd: the bank where it has the theme, and a guess where it has not."""

from functools import cached_property
from typing import TYPE_CHECKING

from unanimo_ai.bots.crowd import Forecast, chance_at
from unanimo_ai.language.bank import Entry
from unanimo_ai.language.encoder import Encoder
from unanimo_ai.language.language import Language

if TYPE_CHECKING:
    from unanimo_ai.bots.inference.guesser import Guesser
    from unanimo_ai.bots.llm import LanguageModel

ODD_IDEAS = 30
# A list this long has odd ideas of its own.
_LONG_LIST = 30
# Odd ideas are guesses, and some are off the theme: they are written less than the curve would have it.
_ODD_IDEA_SHARE = 0.6


class BankCrowd:
    def __init__(
        self,
        language: Language,
        encoder: Encoder | None,
        *,
        language_model: "LanguageModel | None" = None,
        odd_ideas: int = ODD_IDEAS,
    ) -> None:
        """`odd_ideas` is how many guessed answers follow a theme's own in the bank."""
        self._language = language
        self._encoder = encoder
        self._language_model = language_model
        self._odd_ideas = odd_ideas

    @cached_property
    def guesser(self) -> "Guesser":
        from unanimo_ai.bots.inference.guesser import Guesser

        return Guesser(self._language, self._encoder)

    def forecast(self, theme: str) -> Forecast:
        if entry := self._language.bank.find(theme):
            return self._from_bank(entry)
        guess = self.guesser.guess(theme)
        if guess.reworded:
            return self._from_bank(guess.reworded)
        if self._language_model and (answers := self._language_model.answers(theme)):
            return Forecast.ranked(answers, "llm")
        return Forecast.of(guess.chances, "inferred")

    def _from_bank(self, entry: Entry) -> Forecast:
        chances = {answer: chance_at(rank) for rank, answer in enumerate(entry.answers)}
        if self._odd_ideas and len(entry.answers) < max(_LONG_LIST, self._odd_ideas):
            for rank, idea in enumerate(self.guesser.odd_ideas(entry)[: self._odd_ideas], len(entry.answers)):
                chances[idea] = _ODD_IDEA_SHARE * chance_at(rank)
        return Forecast.of(chances, "bank")
