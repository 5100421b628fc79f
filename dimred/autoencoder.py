"""A trained autoencoder: one network squeezes d numbers to k, another rebuilds them."""

from typing import NamedTuple

import numpy as np

from .activations import Activation
from .checks import Array, as_matrix
from .network import Network, split, stack
from .scaling import Scaling


class Autoencoder(NamedTuple):
    """A network's shape and its weights θ, with the scaling that prepares its input."""

    sizes: tuple[int, ...]  # Of every layer, such as (2, 6, 1, 6, 2). The middle one is the code.
    activation: str | Activation
    scaling: Scaling
    theta: Array

    def encode(self, X: Array) -> Array:
        """Points (n, d) to codes (n, k)."""
        X = as_matrix(X, "X", 1, len(self.scaling.mean))
        return self._run(self.layers[: self.middle], self.scaling.apply(X))

    def decode(self, Z: Array) -> Array:
        """Codes (n, k) to rebuilt points (n, d)."""
        Z = as_matrix(Z, "Z", 1, self.sizes[self.middle])
        return self.scaling.undo(self._run(self.layers[self.middle :], Z))

    def rebuild_scaled(self, rows: Array) -> Array:
        """Encode and decode rows that `scaling` has already been applied to."""
        layers = self.layers
        Z = self._run(layers[: self.middle], rows)
        return self._run(layers[self.middle :], Z)

    @property
    def layers(self) -> list[Array]:
        """Each layer's weights, with its biases as the last column."""
        return split(self.theta, self.sizes)

    @property
    def middle(self) -> int:
        """The code's index in `sizes`, which is also the number of the encoder's layers."""
        return len(self.sizes) // 2

    def _run(self, weights: list[Array], rows: Array) -> Array:
        unused = [np.empty(0)] * len(weights)  # Nothing goes backward, so there are no gradients.
        network = Network(stack(weights, unused, self.activation, len(rows)))
        with np.errstate(over="ignore"):
            return network.forward(rows.T).T
