"""A matrix stored as its non-zeros, and a truncated SVD that never fills it in."""

from typing import Any, NamedTuple

import numpy as np

from .checks import Array, Indices, check_number, check_whole
from .rng import uniforms
from .svd import SVD, signs

SPARE_DIRECTIONS = 2  # They speed things up when the k-th singular value is close to the next.
MOST_ROUNDS = 5000  # Only there so that the search ends

# What rounding can leave, as a share of
CENTRING_ROUNDING = 1e-13  # the size of the means that are subtracted,
RESIDUAL_ROUNDING = 1e-14  # the largest singular value, in a residual,
ZERO_ROUNDING = 1e-15  # and the same, in a singular value that is truly zero.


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
    mean = finite_column_means(X)
    if not centre:
        mean = np.zeros_like(mean)
    centring_error = float(CENTRING_ROUNDING * np.sqrt(m) * np.linalg.norm(mean))

    b = min(k + SPARE_DIRECTIONS, m, n)
    V, previous_V, residual = np.hsplit(uniforms(1, 3 * n * b).reshape(n, -1) - 0.5, 3)
    sigma = np.zeros(b)
    for _ in range(MOST_ROUNDS):
        Q, _ = np.linalg.qr(np.hstack([V, residual, previous_V]))
        previous_V, previous_sigma = V, sigma
        U, sigma, Wt = np.linalg.svd(X @ Q - mean.T @ Q, full_matrices=False)
        U, sigma, V = U[:, :b], sigma[:b], Q @ Wt[:b].T
        residual = X.T @ U - mean * U.sum(axis=0) - V * sigma  # Zero for exact singular vectors
        allowed = allowed_residuals(sigma, previous_sigma, tolerance, centring_error)
        if (np.linalg.norm(residual, axis=0) <= allowed)[:k].all():
            flip = signs(V[:, :k])
            return SVD(U[:, :k] * flip, sigma[:k], V[:, :k] * flip)
    raise ArithmeticError(
        f"the SVD did not settle to within {tolerance:g}; allow a larger tolerance"
    )


def finite_column_means(X: Any) -> Array:
    """The mean of each column, (n, 1). Any NaN or infinity in X shows in them, and is refused."""
    m = X.shape[0]
    mean = (X.T @ np.ones((m, 1))) / m
    if not np.isfinite(mean).all():
        column = np.flatnonzero(~np.isfinite(mean))[0]
        raise ValueError(f"column {column} of X holds NaN or infinity; values must be finite")
    return mean


def allowed_residuals(
    sigma: Array, previous_sigma: Array, tolerance: float, centring_error: float
) -> Array:
    """The residual at which each term has converged.

    Each term is held to its own size. Only one that has stopped moving may blame rounding.
    """
    is_still = abs(sigma - previous_sigma) <= tolerance * sigma
    is_zero = sigma <= centring_error + ZERO_ROUNDING * sigma[0]
    rounding = centring_error + RESIDUAL_ROUNDING * sigma[0]
    return tolerance * sigma + np.where(is_still | is_zero, rounding, 0)
