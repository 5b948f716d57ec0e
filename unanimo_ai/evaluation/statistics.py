"""Metrics for yes-or-no verdicts, with bootstrap intervals."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unanimo_ai.network import Floats

RESAMPLES = 2_000
Flags = NDArray[np.bool_]


def rounded(value: SupportsFloat) -> float | None:
    return round(float(value), 4) if np.isfinite(float(value)) else None


def interval(samples: Floats) -> list[float | None]:
    defined = samples[np.isfinite(samples)]
    return [rounded(bound) for bound in np.percentile(defined, [2.5, 97.5])] if len(defined) else [None, None]


def mean_with_interval(values: ArrayLike, rng: np.random.Generator) -> dict[str, Any]:
    data = np.asarray(values, dtype=np.float64)
    means = np.array([data[rng.integers(len(data), size=len(data))].mean() for _ in range(RESAMPLES)])
    return {"mean": rounded(data.mean()), "interval": interval(means)}


def _scores(hits: ArrayLike, wrong: ArrayLike, missed: ArrayLike) -> dict[str, Any]:
    tp, fp, fn = (np.asarray(count, dtype=np.float64) for count in (hits, wrong, missed))
    with np.errstate(invalid="ignore"):
        return {"precision": tp / (tp + fp), "recall": tp / (tp + fn), "f1": 2 * tp / (2 * tp + fp + fn)}


def precision_recall(truth: Flags, merged: Flags, rng: np.random.Generator | None = None) -> dict[str, Any]:
    """A figure with nothing to divide by is None. With `rng`, each has a 95% bootstrap interval."""
    counts = np.array(
        [(truth & merged).sum(), (~truth & merged).sum(), (truth & ~merged).sum(), (~truth & ~merged).sum()]
    )
    result: dict[str, Any] = {name: rounded(value) for name, value in _scores(*counts[:3]).items()}
    if rng is not None and len(truth):
        # Resampling pairs only changes the four counts, so those are drawn directly.
        resampled = rng.multinomial(len(truth), counts / len(truth), size=RESAMPLES).T
        result["intervals"] = {name: interval(values) for name, values in _scores(*resampled[:3]).items()}
    return result


def sweep(truth: Flags, probabilities: Floats) -> list[dict[str, Any]]:
    steps = [step / 20 for step in range(1, 20)]
    return [{"threshold": step, **precision_recall(truth, probabilities >= step)} for step in steps]


def reliability(truth: Flags, probabilities: Floats, bins: int = 10) -> dict[str, Any]:
    places = np.clip((probabilities * bins).astype(int), 0, bins - 1)
    groups = [places == place for place in np.unique(places)]
    error = sum(group.mean() * abs(probabilities[group].mean() - truth[group].mean()) for group in groups)
    return {
        "brier": rounded(np.mean((probabilities - truth) ** 2)),
        "expected_error": rounded(error),
        "bins": [
            {"pairs": int(g.sum()), "predicted": rounded(probabilities[g].mean()), "observed": rounded(truth[g].mean())}
            for g in groups
        ],
    }


def threshold_for(truth: Flags, probabilities: Floats, precision: float) -> float | None:
    """The lowest threshold at which the pairs merged have this precision; None if there is none."""
    order = np.argsort(-probabilities, kind="stable")
    ranked = probabilities[order]
    reached = np.cumsum(truth[order]) / np.arange(1, len(order) + 1) >= precision
    # A threshold cannot cut between equal probabilities, and should not reach down to a wrong merge.
    last_of_its_value = np.append(ranked[1:] < ranked[:-1], True)
    useful = np.isin(ranked, probabilities[truth])
    possible = np.flatnonzero(reached & last_of_its_value & useful & (ranked > 0))
    return float(ranked[possible[-1]]) if len(possible) else None


def cohen(first: Sequence[bool | None], second: Sequence[bool | None]) -> dict[str, Any]:
    """Agreement on the pairs that both labelled."""
    both = np.array([(a, b) for a, b in zip(first, second, strict=True) if a is not None and b is not None], dtype=bool)
    if not len(both):
        return {"pairs": 0, "agreement": None, "kappa": None}
    observed = np.mean(both[:, 0] == both[:, 1])
    a, b = both.mean(axis=0)
    chance = a * b + (1 - a) * (1 - b)
    return {
        "pairs": len(both),
        "agreement": rounded(observed),
        "kappa": rounded((observed - chance) / (1 - chance)) if chance < 1 else None,
    }


def rater_agreement(raters: Sequence[str], votes: Sequence[Sequence[bool | None]]) -> dict[str, Any]:
    """`votes` has a row a pair. Krippendorff's alpha allows for raters who skipped some."""
    counts = np.array([(row.count(True), row.count(False)) for row in votes], dtype=np.float64)
    yes, no = counts[counts.sum(axis=1) > 1].T
    expected = yes.sum() * no.sum() / max(yes.sum() + no.sum() - 1, 1)
    columns = dict(zip(raters, zip(*votes, strict=True), strict=True))
    return {
        "krippendorff_alpha": rounded(1 - np.sum(yes * no / (yes + no - 1)) / expected) if expected else None,
        "pairwise": [{"raters": [a, b], **cohen(columns[a], columns[b])} for a, b in combinations(columns, 2)],
    }
