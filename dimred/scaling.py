"""Moving and resizing columns, learnt from training rows and applied to any rows."""

from typing import NamedTuple

import numpy as np

from .checks import Array, as_matrix


class Scaling(NamedTuple):
    """Subtracts a mean, perhaps projects onto a basis, and divides by a scale."""

    mean: Array  # (d,)
    scale: Array  # (d,), or (m,) with a basis
    basis: Array | None = None  # (d, m), orthonormal: keep only these directions

    def apply(self, X: Array) -> Array:
        X = X - self.mean
        return (X if self.basis is None else X @ self.basis) / self.scale

    def undo(self, X: Array) -> Array:
        X = X * self.scale
        return (X if self.basis is None else X @ self.basis.T) + self.mean


def no_scaling(d: int) -> Scaling:
    return Scaling(np.zeros(d), np.ones(d))


def column_means(X: Array) -> Array:
    """Each column's mean, measured from the first row so that a constant centres to exactly 0."""
    return np.asarray(X[0] + (X - X[0]).mean(axis=0))


def standard_scaling(X: Array) -> Scaling:
    """Give each column mean 0 and variance 1, so that its unit stops mattering."""
    X = as_matrix(X)
    mean = column_means(X)
    spread = np.sqrt(((X - mean) ** 2).mean(axis=0))
    return Scaling(mean, np.where(spread > 0, spread, 1.0))


def common_scaling(X: Array) -> Scaling:
    """Centre, then divide every column by the same factor: the root mean square.

    Every squared error shrinks alike, so the best model stays the best.
    """
    mean = column_means(X)
    spread = np.sqrt(((X - mean) ** 2).mean())
    return Scaling(mean, np.full(len(mean), spread or 1.0))
