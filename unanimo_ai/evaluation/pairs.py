"""Judges against labelled pairs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from unanimo_ai.evaluation.statistics import (
    Flags,
    cohen,
    precision_recall,
    rater_agreement,
    reliability,
    rounded,
    sweep,
)
from unanimo_ai.files.pairs import Labels
from unanimo_ai.judge.verdict import Judge, Verdict, compare_all
from unanimo_ai.language.language import Language
from unanimo_ai.network import Floats

REPORT_FORMAT = 1
WORST = 10


def pairs_report(labels: Labels, judges: Mapping[str, Judge], language: Language, seed: int) -> dict[str, Any]:
    """The first judge's headline figures are repeated at the top."""
    pairs = [item.pair for item in labels.pairs]
    senses = language.lexicon.senses
    outside = np.array([not (senses(pair.a) and senses(pair.b)) for pair in pairs])
    results = {name: _judge_report(labels, compare_all(judge, pairs), outside, seed) for name, judge in judges.items()}
    first = next(iter(results.values()))
    report = {
        "format": REPORT_FORMAT,
        "pairs": len(pairs),
        "same": sum(item.same for item in labels.pairs),
        "left_out": len(labels.undecided),
        **{name: first[name] for name in ("precision", "recall", "f1", "intervals")},
        "judges": results,
    }
    if len(labels.raters) > 1:
        report["raters"] = rater_agreement(labels.raters, [item.votes for item in labels.pairs] + labels.undecided)
    return report


def _judge_report(labels: Labels, verdicts: Sequence[Verdict], outside: Flags, seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    truth = np.array([item.same for item in labels.pairs])
    merged = np.array([bool(verdict.same) for verdict in verdicts])
    doubtful = np.array([bool(verdict.doubtful) for verdict in verdicts])
    probabilities = np.array([verdict.probability for verdict in verdicts], dtype=np.float64)
    relations = np.array([item.relation for item in labels.pairs])
    report = {
        **precision_recall(truth, merged, rng),
        "in_doubt": rounded(doubtful.mean()),
        "merged_by_relation": {
            name: {"pairs": int((relations == name).sum()), "merged": rounded(merged[relations == name].mean())}
            for name in sorted(set(relations.tolist()))
        },
        "outside_lexicon": {"pairs": int(outside.sum()), **precision_recall(truth[outside], merged[outside], rng)},
        "calibration": reliability(truth, probabilities),
        "sweep": sweep(truth, probabilities),
        "wrong_merges": _worst(labels, verdicts, merged & ~truth, -probabilities),
        "missed_merges": _worst(labels, verdicts, truth & ~merged, probabilities),
    }
    if len(labels.raters) > 1:
        report["agreement_with_raters"] = {
            rater: cohen(merged.tolist(), [item.votes[place] for item in labels.pairs])
            for place, rater in enumerate(labels.raters)
        }
    return report


def _worst(labels: Labels, verdicts: Sequence[Verdict], wrong: Flags, order: Floats) -> list[dict[str, Any]]:
    places = sorted(np.flatnonzero(wrong).tolist(), key=lambda place: order[place])[:WORST]
    return [
        labels.pairs[i].pair._asdict()
        | {
            "label": labels.pairs[i].relation,
            "probability": rounded(verdicts[i].probability),
            "reason": verdicts[i].reason,
        }
        for i in places
    ]
