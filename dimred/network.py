"""A stack of dense layers, with backpropagation written out.

The matrices are so small that a NumPy call costs more than its arithmetic, so the layout saves
calls. All weights are views of one flat vector θ. Points are columns. Each layer's input ends
in a row of ones, which makes the last column of its weights W the biases. Every array is made
once, and the last argument of each NumPy call is where its result goes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from numpy import matmul, multiply, subtract

from .activations import Activation
from .checks import Array
from .rng import uniforms


def count_weights(sizes: Sequence[int]) -> int:
    return sum(units * (fan_in + 1) for fan_in, units in pairwise(sizes))


def split(theta: Array, sizes: Sequence[int]) -> list[Array]:
    """View θ as one (units, fan_in + 1) matrix for each layer."""
    ends = [count_weights(sizes[: i + 1]) for i in range(len(sizes))]
    return [
        theta[start:end].reshape(units, -1)
        for (start, end), units in zip(pairwise(ends), sizes[1:], strict=True)
    ]


def starting_weights(sizes: Sequence[int], seed: int) -> Array:
    """Uniform weights of variance 1 / fan_in, so signals neither grow nor fade. Biases are 0."""
    theta = np.zeros(count_weights(sizes))
    draws = 2 * uniforms(7919 * int(seed) + 3, len(theta)) - 1
    for W in split(theta, sizes):
        weights = W[:, :-1]
        mine, draws = draws[: weights.size], draws[weights.size :]
        weights[:] = mine.reshape(weights.shape) * np.sqrt(3 / weights.shape[1])
    return theta


def times(M: Array) -> Callable[[Array, Array], object]:
    """The call (B, out) ↦ M B. In a browser `dot` is quicker to start, and `matmul` to run."""
    return M.dot if len(M) <= 2 else partial(matmul, M)


class Network:
    """Layers over θ, with room for n points. Fill `inputs`, then go forward and backward."""

    def __init__(
        self, theta: Array, sizes: Sequence[int], activations: Sequence[Activation | None], n: int
    ) -> None:
        self.gradient = np.zeros_like(theta)
        signals = [np.ones((size + 1, n)) for size in sizes]
        deltas = [np.empty((size, n)) for size in sizes]  # ∂loss/∂signal
        self.inputs, self.outputs, self.miss = signals[0][:-1], signals[-1][:-1], deltas[-1]

        self.upward, self.downward = [], []
        gradients = split(self.gradient, sizes)
        for i, W in enumerate(split(theta, sizes)):
            bend, slope = activations[i] or (None, None)
            A, H = signals[i], signals[i + 1][:-1]
            self.upward.append((times(W), A, H, bend))
            back = times(W[:, :-1].T) if i > 0 else None  # No layer lies below the first to blame.
            self.downward.append((slope, H, deltas[i + 1], A.T, gradients[i], back, deltas[i]))
        self.downward.reverse()

    def forward(self) -> None:
        """Carry `inputs` up to `outputs`."""
        for W_times, A, H, bend in self.upward:
            W_times(A, H)  # H = W A
            if bend:
                bend(H)

    def backward(self, targets: Array) -> None:
        """After `forward`, fill `gradient` with ∂loss/∂θ for loss = ½ Σ (outputs - targets)²."""
        subtract(self.outputs, targets, self.miss)
        for slope, H, delta, A_T, dW, W_T_times, delta_below in self.downward:
            if slope:
                slope(H)
                multiply(delta, H, delta)  # The chain rule through the bend.
            delta.dot(A_T, dW)  # ∂loss/∂W = δ Aᵀ
            if W_T_times:
                W_T_times(delta, delta_below)  # The layer below gets Wᵀ δ.
