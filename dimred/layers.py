"""What a layer is, and the one that has weights.

A layer's `forward` turns its input x into its output y. Its `backward` is given dy = ∂loss/∂y,
and returns dx = ∂loss/∂x for the layer before it. Points are columns: x is (inputs, n).
"""

from typing import Protocol

import numpy as np
from numpy import matmul

from .checks import Array

ONE = np.array(1.0)  # NumPy takes an array sooner than a float, and these sums are tiny.


class Layer(Protocol):
    def forward(self, x: Array) -> Array: ...
    def backward(self, dy: Array) -> Array: ...


class Dense:
    """y = W x + b.

    The biases b are W's last column, and x gets a row of ones to meet them. So one product does
    it all, which in a browser nearly halves the time of training. A product's last argument
    is the array that it fills.
    """

    def __init__(self, W: Array, dW: Array, n: int) -> None:
        self.W, self.dW = W, dW  # (outputs, inputs + 1); `backward` fills dW with ∂loss/∂W.
        self.x_and_ones = np.ones((W.shape[1], n))
        # These three are views, which follow their arrays.
        self.x, self.x_T, self.W_T = self.x_and_ones[:-1], self.x_and_ones.T, W[:, :-1].T
        self.y, self.dx = np.empty((len(W), n)), np.empty_like(self.x)

    def forward(self, x: Array) -> Array:
        self.x[...] = x
        return matmul(self.W, self.x_and_ones, self.y)

    def backward(self, dy: Array) -> Array:
        dy.dot(self.x_T, self.dW)
        return matmul(self.W_T, dy, self.dx)


class FirstDense(Dense):
    """No layer comes before the first, so it spares itself the product that nobody would read."""

    def backward(self, dy: Array) -> Array:
        dy.dot(self.x_T, self.dW)
        return self.dx[:0]
