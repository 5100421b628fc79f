"""Kernel PCA (Schölkopf, Smola and Müller, 1998): PCA on how alike each pair of points is.

It bends with no training, but has no decoder of its own. One is learnt by kernel ridge regression.
"""

from typing import NamedTuple

import numpy as np

from .checks import Array, as_matrix, check_number, check_whole
from .scaling import column_means
from .svd import signs

MOST_ROWS = 2000  # Memory grows as n², and time as n³.


def likeness(A: Array, B: Array, gamma: float) -> Array:
    """exp(-γ ‖a - b‖²), for each row a of A and b of B."""
    squared = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return np.exp(-gamma * np.maximum(squared, 0))


class KernelMap(NamedTuple):
    """y = Σ_i likeness(x, x_i) w_i + b"""

    points: Array  # (n, inputs)
    gamma: float
    weights: Array  # (n, outputs)
    bias: Array

    def apply(self, X: Array) -> Array:
        blocks = np.array_split(X, 1 + len(X) // MOST_ROWS)  # So that a long X takes little memory
        sums = [likeness(block, self.points, self.gamma) @ self.weights for block in blocks]
        return np.vstack(sums) + self.bias


class KernelPCA(NamedTuple):
    mean: Array
    encoder: KernelMap
    decoder: KernelMap

    def encode(self, X: Array) -> Array:
        return self.encoder.apply(as_matrix(X, "X", 1, len(self.mean)) - self.mean)

    def decode(self, Z: Array) -> Array:
        return self.decoder.apply(as_matrix(Z, "Z", 1, self.decoder.points.shape[1]))


def fit_kernel_pca(X: Array, k: int = 1, gamma: float = 1.0, ridge: float = 1e-3) -> KernelPCA:
    """γ is in the units of 1 / X². `ridge` keeps the decoder smooth."""
    X = as_matrix(X)
    check_whole("the number of rows", n := len(X), 2, MOST_ROWS)
    check_whole("k", k, 1, n)
    check_number("gamma", gamma, above=0)
    check_number("ridge", ridge, above=0)
    C = X - (mean := column_means(X))
    K = likeness(C, C, gamma)
    usual = K.mean(axis=0)
    rising, U = np.linalg.eigh(K - usual - usual[:, None] + usual.mean())  # K, centred both ways
    values, U = rising[::-1][:k], U[:, ::-1][:, :k]
    real = values > 1e-12 * n  # The rest are rounding, and give codes of 0.
    A = (U - U.mean(axis=0)) * signs(U) * real / np.sqrt(np.where(real, values, 1))
    encoder = KernelMap(C, gamma, A, -usual @ A)

    Z = encoder.apply(C)
    weights = np.asarray(np.linalg.solve(likeness(Z, Z, gamma) + ridge * np.eye(n), C), float)
    return KernelPCA(mean, encoder, KernelMap(Z, gamma, weights, mean))
