"""Layers in a row. Backpropagation is just their `backward`s, from last to first.

All weights are views of one flat vector θ, so that Adam moves them all at once.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .activations import Activation, bend
from .checks import Array
from .layers import Dense, Layer
from .rng import uniforms


class Network:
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
    """Dense layers for n points, with a bend between each two. The last may take any value."""
    layers: list[Layer] = []
    for W, dW in zip(weights, gradients, strict=True):
        layers += [Dense(W, dW, n), bend(activation)]
    return layers[:-1]


def count_weights(sizes: Sequence[int]) -> int:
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
    draws = 2 * uniforms(7919 * int(seed) + 3, len(theta)) - 1
    for W in split(theta, sizes):
        weights = W[:, :-1]
        mine, draws = draws[: weights.size], draws[weights.size :]
        weights[:] = mine.reshape(weights.shape) * np.sqrt(3 / weights.shape[1])
    return theta
