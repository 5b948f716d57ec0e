"""Fitted parameters as stored in `models/`, applied with NumPy alone so that start-up stays quick."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unanimo_ai.errors import UnanimoError
from unanimo_ai.language.resources import MODELS

MODEL_FORMAT = 1
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Network:
    """A perceptron with one output. With a single layer it is a logistic regression."""

    layers: Sequence[tuple[Floats, Floats]]

    def scores(self, rows: ArrayLike) -> Floats:
        values = np.asarray(rows, dtype=np.float64)
        for weights, bias in self.layers[:-1]:
            values = np.maximum(values @ weights + bias, 0)
        weights, bias = self.layers[-1]
        scores: Floats = (values @ weights + bias)[..., 0]
        return scores

    def probabilities(self, rows: ArrayLike) -> Floats:
        probabilities: Floats = 1 / (1 + np.exp(-np.clip(self.scores(rows), -30, 30)))
        return probabilities

    def to_json(self) -> list[Any]:
        return [[_rounded(weights), _rounded(bias)] for weights, bias in self.layers]

    @classmethod
    def from_json(cls, layers: Sequence[Any]) -> "Network":
        return cls(
            [(np.array(weights, dtype=np.float64), np.array(bias, dtype=np.float64)) for weights, bias in layers]
        )


def _rounded(values: Floats) -> Any:
    return np.round(values.astype(np.float64), 5).tolist()


def logit(probability: ArrayLike) -> Floats:
    clipped = np.clip(np.asarray(probability, dtype=np.float64), 1e-4, 1 - 1e-4)
    odds: Floats = np.log(clipped / (1 - clipped))
    return odds


@cache
def load_model(name: str, lang: str) -> Mapping[str, Any]:
    path = MODELS / f"{name}-{lang}.json"
    if not path.is_file():
        raise UnanimoError(f"{path} is missing: run `make models`.")
    model: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return model


def save_model(name: str, lang: str, parameters: Mapping[str, Any]) -> None:
    lines = [
        f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}"
        for key, value in {"format": MODEL_FORMAT, **parameters}.items()
    ]
    (MODELS / f"{name}-{lang}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    load_model.cache_clear()
