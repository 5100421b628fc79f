"""Starting weights with which a network gives PCA's answer, for a second try."""

import numpy as np

from dimred.activations import activation_layer
from dimred.checks import Array
from dimred.network import split, starting_weights


def pca_weights(sizes: tuple[int, ...], activation: str, seed: int) -> Array:
    """Weights that carry the first k principal coordinates straight through the network.

    The first k units of each layer do that. The other hidden units start at random, and nothing
    that reaches the code or the output reads them yet.
    """
    theta = starting_weights(sizes, seed)
    layers = split(theta, sizes)
    middle = len(sizes) // 2
    k = sizes[middle]
    pass_through(layers[:middle], k, activation)
    pass_through(layers[middle:], k, activation)
    return theta


def pass_through(layers: list[Array], k: int, activation: str) -> None:
    """Set an encoder's or a decoder's weights, in place, so that it copies its first k inputs."""
    straight_at, value, slope = straight_part(activation)
    offset, gain = 0.0, 1.0  # What the activation before a layer has done to the coordinates
    *hidden, last = layers
    for W in hidden:
        W[:k] = 0
        W[:k, :k] = np.eye(k) / gain
        W[:k, -1] = straight_at - offset / gain
        offset, gain = value, slope
    last[:] = 0
    last[:k, :k] = np.eye(k) / gain
    last[:k, -1] = -offset / gain


def straight_part(activation: str) -> tuple[float, float, float]:
    """An x at which the activation is nearly straight, with its value and its slope there."""
    x = 1.0 if activation == "relu" else 0.0  # ReLU has its corner at 0.
    layer = activation_layer(activation)
    value = layer.forward(np.array([x]))[0]
    slope = layer.backward(np.ones(1))[0]
    return x, value, slope
