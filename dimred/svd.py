"""The singular value decomposition X = U Σ Vᵀ, cut to its k largest terms."""

from typing import NamedTuple

import numpy as np

from .checks import Array, as_matrix, check_whole


class SVD(NamedTuple):
    """The k largest terms of a matrix's singular value decomposition."""

    U: Array  # (m, k)
    sigma: Array  # (k,), largest first
    V: Array  # (n, k)

    def rebuild(self) -> Array:
        """The closest matrix of rank k to X, (m, n)."""
        return (self.U * self.sigma) @ self.V.T

    def compress_columns(self) -> Array:
        """X V_k = U_k Σ_k: every row, described by k columns."""
        return self.U * self.sigma

    def compress_rows(self) -> Array:
        """U_kᵀ X = Σ_k V_kᵀ: every column, described by k rows."""
        return (self.V * self.sigma).T


def signs(V: Array) -> Array:
    """The sign, 1 or -1, that makes the largest entry of each column of V positive.

    A direction and its opposite are equally good, so this picks one. Entries equal up to rounding
    count as tied and the first wins, so that machines agree.
    """
    largest = np.abs(V).round(9).argmax(axis=0)
    return np.where(V[largest, np.arange(V.shape[1])] < 0, -1.0, 1.0)


def truncated_svd(X: Array, k: int = 1) -> SVD:
    """Factorise X as it is. Unlike PCA, nothing is centred."""
    X = as_matrix(X, min_rows=1)
    check_whole("k", k, 1, min(X.shape))
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    flip = signs(Vt[:k].T)
    return SVD(U[:, :k] * flip, sigma[:k], Vt[:k].T * flip)
