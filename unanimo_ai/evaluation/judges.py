"""Judges by name, for comparing side by side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from unanimo_ai.errors import UnanimoError
from unanimo_ai.evaluation.baselines import (
    FUZZY_THRESHOLD,
    CosineJudge,
    ExactJudge,
    FuzzyJudge,
    LexiconJudge,
    verdict_from,
)
from unanimo_ai.judge.famille import FamilleJudge
from unanimo_ai.judge.verdict import Judge, Pair, Verdict, compare_all
from unanimo_ai.language.encoder import DEFAULT_MODEL, shared_encoder
from unanimo_ai.network import load_model
from unanimo_ai.plugins import guarded, load_instance
from unanimo_ai.table.kit import Kit

USUAL_JUDGES = ("ours", "lexicon", "cosine", "fuzzy", "exact")


def judge_named(name: str, kit: Kit) -> Judge:
    """ "cosine" and "fuzzy" take a threshold after "@", and "cosine" a model after ":"."""
    base, at, threshold = name.partition("@")
    kind, _, model = base.partition(":")
    try:
        chosen = float(threshold) if at else None
    except ValueError:
        raise UnanimoError(f'In the judge "{name}", the threshold after @ is not a number.') from None
    if kind == "cosine":
        fitted = load_model("judge", kit.lang)["cosine_threshold"]
        return CosineJudge(shared_encoder(model or DEFAULT_MODEL), fitted if chosen is None else chosen)
    if base == "fuzzy":
        return FuzzyJudge(FUZZY_THRESHOLD if chosen is None else chosen)
    plain: dict[str, Callable[[], Judge]] = {
        "ours": lambda: kit.judge,
        "entailment": lambda: replace(kit, entailment=True).judge,
        "lexicon": lambda: LexiconJudge(kit.language),
        "famille": lambda: FamilleJudge(kit.language),
        "exact": ExactJudge,
    }
    if name in plain:
        return plain[name]()
    if ":" not in name and "." not in name:
        raise UnanimoError(f'Unknown judge "{name}": choose {", ".join(plain)}, fuzzy, cosine[:MODEL] or module:Class.')
    return OwnJudge(name, load_instance(name))


class OwnJudge:
    """A researcher's class. Its `compare` may return a verdict, a bool, or a probability that merges from 0.5."""

    def __init__(self, name: str, judge: Any) -> None:
        self._name = name
        self._judge = judge
        if not isinstance(self._judge, Judge):
            raise UnanimoError(f"{name} has no method compare(a, b, theme).")

    def compare(self, a: str, b: str, theme: str | None = None) -> Verdict:
        return self._as_verdict(a, b, guarded(self._name, self._judge.compare, a, b, theme))

    def compare_all(self, pairs: Sequence[Pair]) -> list[Verdict]:
        answers = guarded(self._name, compare_all, self._judge, pairs)
        if len(answers) != len(pairs):
            raise UnanimoError(f"{self._name} gave {len(answers)} verdicts for {len(pairs)} pairs.")
        return [self._as_verdict(pair.a, pair.b, answer) for pair, answer in zip(pairs, answers, strict=True)]

    def _as_verdict(self, a: str, b: str, answer: Any) -> Verdict:
        probability = answer.probability if isinstance(answer, Verdict) else answer
        if not isinstance(probability, Real | np.bool_) or not 0 <= float(probability) <= 1:
            raise UnanimoError(
                f'{self._name} gave {answer!r:.80} for "{a}" and "{b}": expected a Verdict, a bool or a probability.'
            )
        return answer if isinstance(answer, Verdict) else verdict_from(a, b, float(probability), 0.5)
