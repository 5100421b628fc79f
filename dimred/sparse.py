"""A matrix stored as its non-zeros, and a truncated SVD that never fills it in."""

from typing import Any, NamedTuple

import numpy as np

from .checks import Array, Indices, check_number, check_whole
from .rng import uniforms
from .svd import SVD, signs


class Sparse(NamedTuple):
    """X[rows[i], columns[i]] = values[i], and zero elsewhere. Repeated places add up."""

    rows: Indices
    columns: Indices
    values: Array
    shape: tuple[int, int]

    @property
    def T(self) -> "Sparse":
        return Sparse(self.columns, self.rows, self.values, (self.shape[1], self.shape[0]))

    def __matmul__(self, V: Array) -> Array:
        """X V, for a dense V of shape (n, b), in time and memory that follow the non-zeros."""
        sums = [np.bincount(self.rows, self.values * v[self.columns], self.shape[0]) for v in V.T]
        return np.array(sums, dtype=float).T


def sparse_svd(X: Any, k: int = 1, *, centre: bool = False, tolerance: float = 1e-8) -> SVD:
    """The top k terms of X, which needs only `shape`, `X @ V` and `X.T @ U`.

    With `centre` they are the terms of X minus its column means μ, so V is PCA's. That matrix
    is dense, but its products are cheap: (X - 1μᵀ) V = XV - 1(μᵀV).

    Each round finds the best directions within a small space: the last two rounds' directions,
    and the residual that shows how they are still wrong (Knyazev's LOBPCG).
    """
    m, n = X.shape
    check_whole("k", k, 1, min(m, n))
    check_number("tolerance", tolerance, above=0)
    mean = (X.T @ np.ones((m, 1))) / m  # (n, 1)
    if not np.isfinite(mean).all():
        column = np.flatnonzero(~np.isfinite(mean))[0]
        raise ValueError(f"column {column} of X holds NaN or infinity; values must be finite")
    mean = mean * centre
    noise = 1e-13 * np.sqrt(m) * np.linalg.norm(mean)  # What subtracting μ costs in rounding

    b = min(k + 2, m, n)  # Spare directions speed things up when the k-th is close to the next.
    V, previous, residual = np.hsplit(uniforms(1, 3 * n * b).reshape(n, -1) - 0.5, 3)
    sigma = np.zeros(b)
    for _ in range(5000):
        before = sigma
        Q, _ = np.linalg.qr(np.hstack([V, residual, previous]))
        U, sigma, Wt = np.linalg.svd(X @ Q - mean.T @ Q, full_matrices=False)
        U, sigma, previous, V = U[:, :b], sigma[:b], V, Q @ Wt[:b].T
        residual = X.T @ U - mean * U.sum(axis=0) - V * sigma  # Zero for exact singular vectors
        # Each term is held to its own size. Only one that has stopped moving may blame rounding.
        rounding = noise + 1e-14 * sigma[0]
        still = (abs(sigma - before) <= tolerance * sigma) | (sigma <= noise + 1e-15 * sigma[0])
        if (np.linalg.norm(residual, axis=0) <= tolerance * sigma + rounding * still)[:k].all():
            flip = signs(V[:, :k])
            return SVD(U[:, :k] * flip, sigma[:k], V[:, :k] * flip)
    raise ArithmeticError(
        f"the SVD did not settle to within {tolerance:g}; allow a larger tolerance"
    )
