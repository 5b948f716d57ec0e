"""A crowd's forecast as a bot may use it: fit for the table, and with no two ideas that the rule would merge."""

from functools import lru_cache
from itertools import combinations, islice

from unanimo_ai.bots.crowd import Crowd, Forecast
from unanimo_ai.bots.manners import Manners
from unanimo_ai.game.rules import Rule
from unanimo_ai.judge.verdict import Judge, Pair, compare_all
from unanimo_ai.language.language import Language

MOST_IDEAS = 100


class Ideas:
    def __init__(self, crowd: Crowd, judge: Judge, language: Language, rule: Rule, *, most: int = MOST_IDEAS) -> None:
        self._crowd = crowd
        self._judge = judge
        self._rule = rule
        self._most = most
        self._manners = Manners(language)
        self.forecast = lru_cache(maxsize=4_096)(self._forecast)

    def _forecast(self, theme: str) -> Forecast:
        """Each idea keeps its likeliest wording and gathers the probability of the others."""
        raw = self._crowd.forecast(theme)
        allowed = ((word, p) for word, p in raw.chances.items() if self._manners.allow(word, theme, self._rule))
        chances = dict(islice(allowed, self._most))
        pairs = [Pair(a, b, theme) for a, b in combinations(chances, 2)]
        for pair, verdict in zip(pairs, compare_all(self._judge, pairs), strict=True):
            if verdict.same and pair.a in chances and pair.b in chances:
                chances[pair.a] += chances.pop(pair.b) * (1 - chances[pair.a])
        return Forecast.of(chances, raw.source)
