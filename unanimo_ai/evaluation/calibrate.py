"""Thresholds fitted to a researcher's own labels, and to their own encoder."""

from dataclasses import replace
from typing import Any

import numpy as np

from unanimo_ai.errors import UnanimoError
from unanimo_ai.evaluation.statistics import Flags, precision_recall, threshold_for
from unanimo_ai.files.pairs import Labels
from unanimo_ai.judge.calibration import Calibration
from unanimo_ai.judge.experts import ExpertsJudge
from unanimo_ai.judge.finding import Ground
from unanimo_ai.judge.reading import Reader
from unanimo_ai.language.encoder import DEFAULT_MODEL, shared_encoder
from unanimo_ai.language.language import Language
from unanimo_ai.language.lexicon import Lexicon
from unanimo_ai.network import Floats

FEWEST = 5
"""Pairs of each verdict, without which a fit means nothing."""
DOUBT = 0.45


def precisions(default: float) -> dict[str, float]:
    """Strict allows 40% of the default's wrong merges, lenient twice as many."""
    return {"strict": 1 - 0.4 * (1 - default), "default": default, "lenient": max(1 - 2 * (1 - default), 0.01)}


def calibrate(
    labels: Labels, language: Language, *, precision: float, model: str
) -> tuple[Calibration, dict[str, Any]]:
    """The calibration, and what each threshold achieves on the very pairs that set it."""
    truth = np.array([item.same for item in labels.pairs])
    _check_both_verdicts(truth, "labelled pairs")
    shared_encoder(model).model()
    calibration = Calibration(lang=language.code, thresholds={"default": 1.0}, doubt=DOUBT, model=model)
    if model != DEFAULT_MODEL:
        calibration = replace(calibration, blend=_fit_blend(labels, truth, language, calibration))
    verdicts = ExpertsJudge(language, calibration=calibration).compare_all([item.pair for item in labels.pairs])
    probabilities = np.array([verdict.probability for verdict in verdicts])
    wanted = precisions(precision)
    found = {name: threshold_for(truth, probabilities, target) for name, target in wanted.items()}
    if found["default"] is None:
        raise UnanimoError(_out_of_reach(truth, probabilities, precision))
    # A precision out of reach leaves only what spelling merges.
    thresholds = {name: 1.0 if value is None else value for name, value in found.items()}
    achieved = {
        name: {"threshold": value, "target": round(wanted[name], 4), **precision_recall(truth, probabilities >= value)}
        for name, value in thresholds.items()
    }
    return replace(calibration, thresholds=thresholds, doubt=min(DOUBT, thresholds["lenient"])), achieved


def _check_both_verdicts(truth: Flags, what: str) -> None:
    if min(truth.sum(), (~truth).sum()) < FEWEST:
        raise UnanimoError(
            f"Of the {what}, {truth.sum()} are the same, {(~truth).sum()} different: {FEWEST} of each are needed."
        )


def _out_of_reach(truth: Flags, probabilities: Floats, precision: float) -> str:
    best = max(truth[probabilities >= value].mean() for value in np.unique(probabilities))
    return f"No threshold reaches a precision of {precision} on these pairs; the best is {best:.2f}. Lower --precision."


def _fit_blend(
    labels: Labels, truth: Flags, language: Language, calibration: Calibration
) -> tuple[float, float, float]:
    from sklearn.linear_model import LogisticRegression

    # With no lexicon, every pair reaches the encoder and so helps to fit it.
    reader = Reader(language, Lexicon([], language.speller), bank=False)
    judge = ExpertsJudge(language, calibration=replace(calibration, blend=(0, 0, 0)), reader=reader)
    findings = judge.examiner.examine([item.pair for item in labels.pairs])
    used = [i for i, finding in enumerate(findings) if finding.ground is Ground.EMBEDDING]
    _check_both_verdicts(truth[used], "pairs that reach the encoder")
    rows = judge.scales.blend_features(np.array([findings[i].features for i in used], dtype=np.float64))
    fitted = LogisticRegression(C=30).fit(rows, truth[used])
    cosine, wording = fitted.coef_[0].round(4).tolist()
    return cosine, wording, round(float(fitted.intercept_[0]), 4)
