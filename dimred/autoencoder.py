"""A trained autoencoder: one network squeezes d numbers to k, another rebuilds them."""

from typing import NamedTuple

import numpy as np

from .activations import ACTIVATIONS, Activation
from .checks import Array, as_matrix
from .network import Network, count_weights, split
from .scaling import Scaling


class Autoencoder(NamedTuple):
    half: tuple[int, ...]  # The encoder's layer sizes, such as (2, 6, 1). The decoder mirrors it.
    activation: str
    scaling: Scaling
    theta: Array

    def encode(self, X: Array) -> Array:
        """Points (n, d) to codes (n, k)."""
        X = self.scaling.apply(as_matrix(X, "X", 1, len(self.scaling.mean)))
        return self._run(self.theta[: count_weights(self.half)], self.half, X)

    def decode(self, Z: Array) -> Array:
        """Codes (n, k) to rebuilt points (n, d)."""
        Z = as_matrix(Z, "Z", 1, self.half[-1])
        X_hat = self._run(self.theta[count_weights(self.half) :], self.half[::-1], Z)
        return self.scaling.undo(X_hat)

    @property
    def sizes(self) -> tuple[int, ...]:
        """Every layer's size, such as (2, 6, 1, 6, 2)."""
        return self.half + self.half[-2::-1]

    @property
    def layers(self) -> list[Array]:
        """Each layer's weights, with its biases as the last column."""
        return split(self.theta, self.sizes)

    @property
    def half_activations(self) -> list[Activation | None]:
        """Hidden layers bend. The code and the output don't, so they can take any value."""
        return [ACTIVATIONS[self.activation]] * (len(self.half) - 2) + [None]

    def _run(self, theta: Array, sizes: tuple[int, ...], rows: Array) -> Array:
        network = Network(theta, sizes, self.half_activations, len(rows))
        network.inputs[:] = rows.T
        with np.errstate(over="ignore"):
            network.forward()
        return network.outputs.T
