"""A variational autoencoder (Kingma and Welling, 2014) has another layer for its code.

A point's code is a little cloud, N(μ, σ²), from which training draws. The loss is
½ ‖x - x̂‖² + β KL, where KL says how much that cloud differs from the prior, N(0, 1).
Once it is trained, `encode` gives μ.
"""

from collections.abc import Iterator

import numpy as np

from .checks import Array
from .layers import Dense
from .pca import PCA


class Sampling:
    """z = μ + σ ε, where one dense layer gives μ and another gives log σ²."""

    def __init__(self, mean: Dense, spread: Dense, beta: float, noise: Iterator[Array]) -> None:
        self.mean, self.spread, self.noise = mean, spread, noise
        self.weight = 2 * beta  # `SquaredError` has no ½, so the whole loss is doubled.

    def forward(self, x: Array) -> Array:
        self.mu = self.mean.forward(x)
        self.log_variance = self.spread.forward(x)
        self.sigma = np.exp(self.log_variance / 2)
        self.epsilon = next(self.noise)
        return self.mu + self.sigma * self.epsilon

    def backward(self, dz: Array) -> Array:
        """Pass dz back, and add the KL term's gradient, which depends on this layer alone."""
        pull = self.weight / dz.shape[1]
        d_mu = dz + pull * self.mu
        d_log_variance = (dz * self.epsilon * self.sigma + pull * (self.sigma**2 - 1)) / 2
        return self.mean.backward(d_mu) + self.spread.backward(d_log_variance)

    def kl(self) -> float:
        """KL = ½ Σ (μ² + σ² - 1 - log σ²), averaged over the points of the last `forward`."""
        return float((self.mu**2 + self.sigma**2 - 1 - self.log_variance).sum(axis=0).mean() / 2)


def axis_lengths(pca: PCA, beta: float) -> Array:
    """The length √(λ_j - β) of each column of the best linear decoder.

    Those columns lie along PCA's axes. A unit with λ_j < β goes unused (Lucas et al., 2019).
    """
    return np.sqrt(np.maximum(pca.eigenvalues[: pca.components.shape[1]] - beta, 0))
