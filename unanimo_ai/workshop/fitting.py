"""scikit-learn's estimators, fitted and turned into networks that NumPy alone can apply."""

import warnings
import zlib

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from unanimo_ai.network import Floats, Network

SEED = 0


def fold_of(text: str, folds: int) -> int:
    """Stable across runs, and when other lines are added."""
    return zlib.crc32(text.encode()) % folds


def fit_logistic(rows: ArrayLike, truth: ArrayLike, *, strength: float = 1.0) -> Network:
    scaler = StandardScaler().fit(rows)
    fitted = LogisticRegression(C=strength, max_iter=1000).fit(scaler.transform(rows), truth)
    return unscaled([(fitted.coef_.T, fitted.intercept_)], scaler.mean_, scaler.scale_)


def fit_perceptron(
    rows: ArrayLike, truth: ArrayLike, weights: ArrayLike | None = None, *, alpha: float = 0.05
) -> Network:
    scaler = StandardScaler().fit(rows)
    model = MLPClassifier((32,), alpha=alpha, batch_size=256, learning_rate_init=0.002, max_iter=60, random_state=SEED)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(scaler.transform(rows), truth, sample_weight=weights)
    return unscaled(list(zip(model.coefs_, model.intercepts_, strict=True)), scaler.mean_, scaler.scale_)


def unscaled(layers: list[tuple[Floats, Floats]], mean: Floats, scale: Floats) -> Network:
    """Fold the standardising of the features into the first layer."""
    weights, bias = layers[0]
    return Network([(weights / scale[:, None], bias - (mean / scale) @ weights), *layers[1:]])


def platt_scaled(network: Network, scores: Floats, truth: ArrayLike) -> tuple[Network, Floats]:
    """The network calibrated on held-out scores, and those scores as probabilities."""
    scaling = fit_logistic(scores[:, None], truth, strength=100)
    ((slope, shift),) = scaling.layers
    weights, bias = network.layers[-1]
    calibrated = Network([*network.layers[:-1], (weights * slope[0], bias * slope[0] + shift)])
    return calibrated, scaling.probabilities(np.asarray(scores)[:, None])
