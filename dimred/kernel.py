"""Kernel PCA (Schölkopf, Smola and Müller, 1998): PCA on how alike each pair of points is.

It bends with no training, but has no decoder of its own. One is learnt by kernel ridge regression.
"""

from typing import NamedTuple

import numpy as np

from .checks import Array, as_matrix, check_number, check_whole
from .neighbours import squared_distances
from .scaling import column_means
from .svd import signs

MOST_ROWS = 2000  # Memory grows as n², and time as n³.
ROUNDING = 1e-12  # An eigenvalue below this times the number of rows is only rounding.


def rbf_kernel(A: Array, B: Array, gamma: float) -> Array:
    """How alike each row a of A is to each row b of B: exp(-γ ‖a - b‖²)."""
    return np.exp(-gamma * squared_distances(A, B))


class KernelMap(NamedTuple):
    """y = Σ_i rbf_kernel(x, x_i) w_i + b"""

    points: Array  # (n, inputs)
    gamma: float
    weights: Array  # (n, outputs)
    bias: Array

    def apply(self, X: Array) -> Array:
        blocks = np.array_split(X, 1 + len(X) // MOST_ROWS)  # So that a long X takes little memory
        sums = [rbf_kernel(block, self.points, self.gamma) @ self.weights for block in blocks]
        return np.vstack(sums) + self.bias


class KernelPCA(NamedTuple):
    """A fitted kernel PCA, with the decoder that was learnt for it."""

    mean: Array
    encoder: KernelMap
    decoder: KernelMap

    def encode(self, X: Array) -> Array:
        return self.encoder.apply(as_matrix(X, "X", 1, len(self.mean)) - self.mean)

    def decode(self, Z: Array) -> Array:
        return self.decoder.apply(as_matrix(Z, "Z", 1, self.decoder.points.shape[1]))


def fit_kernel_pca(X: Array, k: int = 1, gamma: float = 1.0, ridge: float = 1e-3) -> KernelPCA:
    """Fit kernel PCA and a decoder. γ is in the units of 1 / X²; `ridge` smooths the decoder."""
    X = as_matrix(X)
    check_whole("the number of rows", len(X), 2, MOST_ROWS)
    check_whole("k", k, 1, len(X))
    check_number("gamma", gamma, above=0)
    check_number("ridge", ridge, above=0)
    mean = column_means(X)
    centred = X - mean
    encoder = fit_encoder(centred, k, gamma)

    Z = encoder.apply(centred)
    weights = np.linalg.solve(rbf_kernel(Z, Z, gamma) + ridge * np.eye(len(X)), centred)
    return KernelPCA(mean, encoder, KernelMap(Z, gamma, np.asarray(weights, float), mean))


def fit_encoder(X: Array, k: int, gamma: float) -> KernelMap:
    """The map to codes, from the top k eigenvectors of the kernel matrix K, centred both ways."""
    K = rbf_kernel(X, X, gamma)
    means = K.mean(axis=0)
    rising, U = np.linalg.eigh(K - means - means[:, None] + means.mean())
    eigenvalues, U = rising[::-1][:k], U[:, ::-1][:, :k]
    is_rounding = eigenvalues <= ROUNDING * len(X)
    weights = (U - U.mean(axis=0)) * signs(U) / np.sqrt(np.where(is_rounding, 1, eigenvalues))
    weights[:, is_rounding] = 0
    return KernelMap(X, gamma, weights, -means @ weights)
