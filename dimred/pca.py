"""Principal component analysis: the best flat encoder and decoder, in closed form."""

from typing import NamedTuple

import numpy as np

from .checks import Array, as_matrix, check_choice, check_whole
from .scaling import column_means
from .svd import signs, truncated_svd


class PCA(NamedTuple):
    """A fitted PCA."""

    mean: Array  # (d,)
    components: Array  # (d, k), the orthonormal columns V_k
    eigenvalues: Array  # (d,), the variance along every direction, largest first

    def encode(self, X: Array) -> Array:
        """Points (n, d) to codes (n, k)."""
        return (as_matrix(X, "X", 1, len(self.mean)) - self.mean) @ self.components

    def decode(self, Z: Array) -> Array:
        """Codes (n, k) to rebuilt points (n, d)."""
        return as_matrix(Z, "Z", 1, self.components.shape[1]) @ self.components.T + self.mean

    def first(self, k: int) -> "PCA":
        """The same PCA with only its first k components."""
        return self._replace(components=self.components[:, :k].copy())

    @property
    def variance_shares(self) -> Array:
        """Each eigenvalue over their sum. Constant data has no variance to share: all zeros."""
        return self.eigenvalues / (self.eigenvalues.sum() or 1.0)


def fit_pca(X: Array, k: int = 1, method: str = "auto") -> PCA:
    """Find the k directions along which the rows of X vary most.

    "eigh" takes the eigenvectors of the covariance S. "svd" factorises the centred data and
    never forms S. "auto" takes the faster: "svd" when X is wider than tall.
    """
    X = as_matrix(X)
    n, d = X.shape
    check_whole("k", k, 1, d)
    check_choice("method", method, ("auto", "eigh", "svd"))
    mean = column_means(X)
    centred = X - mean

    if method == "svd" or (method == "auto" and k <= n < d):
        check_whole("k", k, 1, min(n, d))
        _, sigma, V = truncated_svd(centred, min(n, d))
        eigenvalues = np.zeros(d)
        eigenvalues[: len(sigma)] = sigma**2 / n
    else:
        S = centred.T @ centred / n
        rising, V = np.linalg.eigh(S)
        eigenvalues = np.maximum(rising[::-1], 0)  # Rounding can leave a zero just negative.
        V = V[:, ::-1]

    V_k = V[:, :k]
    return PCA(mean, V_k * signs(V_k), eigenvalues)
