from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from unanimo_ai.network import Floats

Indices = NDArray[np.intp]


class Sparse:
    """A matrix as lists of cells. SciPy's would add a quarter of a second to every game's start."""

    def __init__(self, rows: Iterable[Mapping[int, float]], width: int) -> None:
        cells = list(rows)
        sizes = [len(row) for row in cells]
        self.height, self.width = len(cells), width
        self.starts = np.concatenate([[0], np.cumsum(sizes)])
        self.rows = np.repeat(np.arange(len(cells)), sizes)
        self.columns = np.fromiter((column for row in cells for column in row), np.intp)
        self.values = np.fromiter((value for row in cells for value in row.values()), np.float64)

    def cells(self, rows: Indices) -> Indices:
        """Where the cells of these rows lie."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        cells: Indices = np.repeat(self.starts[rows] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return cells

    def row(self, number: int) -> Floats:
        cells = slice(self.starts[number], self.starts[number + 1])
        return _sums(self.columns[cells], self.values[cells], self.width)

    def mix(self, weights: Floats) -> Floats:
        """The weighted sum of the rows."""
        used = np.flatnonzero(weights)
        cells = self.cells(used) if 4 * len(used) < self.height else slice(None)
        return _sums(self.columns[cells], self.values[cells] * weights[self.rows[cells]], self.width)

    def best(self, weights: Floats) -> Floats:
        """For each column, the highest weight among the rows that have it."""
        cells = self.cells(np.flatnonzero(weights))
        best = np.zeros(self.width)
        np.maximum.at(best, self.columns[cells], weights[self.rows[cells]])
        return best

    def dot(self, vector: Floats) -> Floats:
        return _sums(self.rows, self.values * vector[self.columns], self.height)


def _sums(places: Indices, values: Floats, size: int) -> Floats:
    return np.bincount(places, values, size).astype(np.float64, copy=False)


def top(values: Floats, count: int) -> Indices:
    """The places of the highest positive values, highest first."""
    places = np.flatnonzero(values > 0)
    if len(places) > count:
        places = places[values[places] >= np.partition(values[places], -count)[-count]]
    return places[np.argsort(-values[places], kind="stable")][:count]
