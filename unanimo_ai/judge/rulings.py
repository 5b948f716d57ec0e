"""House rulings: the table has the last word."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from unanimo_ai.judge.verdict import Judge, Pair, Relation, Verdict, compare_all
from unanimo_ai.language.language import Language


class Ruling(NamedTuple):
    a: str
    b: str
    same: bool
    theme: str | None = None
    """None for a ruling that holds under every theme."""


class HouseJudge:
    """Applies rulings, the later over the earlier, and leaves other pairs to another judge."""

    def __init__(self, judge: Judge, rulings: Iterable[Ruling], language: Language) -> None:
        self._judge = judge
        self._language = language
        self._rulings = {self._key(r.a, r.b, r.theme): r.same for r in rulings}

    def _key(self, a: str, b: str, theme: str | None) -> tuple[frozenset[str], str | None]:
        speller = self._language.speller
        pair = frozenset((speller.key(a), speller.key(b)))
        if len(pair) == 1:  # A ruling on two spellings of one key is about those very spellings.
            pair = frozenset((a.casefold(), b.casefold()))
        return pair, theme and speller.key(theme)

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self.compare_all([Pair(a, b, theme)])[0]

    def compare_all(self, pairs: Sequence[Pair]) -> list[Verdict]:
        ruled = [self._ruled(*pair) for pair in pairs]
        judged = iter(compare_all(self._judge, [p for p, verdict in zip(pairs, ruled, strict=True) if not verdict]))
        return [verdict or next(judged) for verdict in ruled]

    def _ruled(self, a: str, b: str, theme: str | None) -> Verdict | None:
        pair, card = self._key(a, b, theme)
        same = self._rulings.get((pair, card), self._rulings.get((pair, None)))
        if same is None:
            return None
        relation = Relation.SYNONYM if same else Relation.DIFFERENT
        return Verdict(a, b, same, float(same), relation, self._language.say("reason.house"))
