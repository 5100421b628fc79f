"""Layers in a row. Backpropagation is just their `backward`s, from last to first.

All weights are views of one flat vector θ, so that Adam moves them all at once.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .activations import Activation, activation_layer
from .checks import Array
from .layers import Dense, Layer
from .rng import WEIGHTS_STREAM, uniforms


class Network:
    """A list of layers, which is itself a layer."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.forwards = [layer.forward for layer in layers]
        self.backwards = [layer.backward for layer in reversed(layers)]

    def forward(self, x: Array) -> Array:
        for forward in self.forwards:
            x = forward(x)
        return x

    def backward(self, dy: Array) -> Array:
        for backward in self.backwards:
            dy = backward(dy)
        return dy


def stack(
    weights: list[Array], gradients: list[Array], activation: str | Activation, n: int
) -> list[Layer]:
    """Dense layers for n points, with an activation between each two and none after the last."""
    layers: list[Layer] = []
    for W, dW in zip(weights, gradients, strict=True):
        layers += [Dense(W, dW, n), activation_layer(activation)]
    return layers[:-1]


def count_weights(sizes: Sequence[int]) -> int:
    """The length of θ, biases included, for layers of these sizes."""
    return sum(units * (fan_in + 1) for fan_in, units in pairwise(sizes))


def split(theta: Array, sizes: Sequence[int]) -> list[Array]:
    """View θ as one (units, fan_in + 1) matrix for each layer."""
    matrices = []
    for fan_in, units in pairwise(sizes):
        size = units * (fan_in + 1)
        matrices.append(theta[:size].reshape(units, -1))
        theta = theta[size:]
    return matrices


def starting_weights(sizes: Sequence[int], seed: int) -> Array:
    """Uniform weights of variance 1 / fan_in, so signals neither grow nor fade. Biases are 0."""
    theta = np.zeros(count_weights(sizes))
    draws = 2 * uniforms(WEIGHTS_STREAM * int(seed) + 3, len(theta)) - 1
    for W in split(theta, sizes):
        weights = W[:, :-1]
        fan_in = weights.shape[1]
        weights[:] = draws[: weights.size].reshape(weights.shape) * np.sqrt(3 / fan_in)
        draws = draws[weights.size :]
    return theta
