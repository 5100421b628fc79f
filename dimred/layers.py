"""What a layer is, and the one that has weights.

A layer's `forward` turns its input x into its output y. Its `backward` is given dy = ∂loss/∂y,
and returns dx = ∂loss/∂x for the layer before it. Points are columns: x is (inputs, n).
"""

from typing import Protocol

import numpy as np
from numpy import matmul

from .checks import Array

ONE = np.array(1.0)  # On arrays as small as these, NumPy is faster with this than with a float.


class Layer(Protocol):
    """Anything with a `forward` and a `backward`."""

    def forward(self, x: Array) -> Array: ...
    def backward(self, dy: Array) -> Array: ...


class Dense:
    """y = W x + b.

    The biases b are W's last column, and x gets a row of ones to meet them. So one product does
    it all, which in a browser nearly halves the time of training. A product's last argument
    is the array that it fills.

    Take care: `forward` returns the same array every time, and its next call overwrites it. So
    does `backward`. To keep a result, copy it: `y = layer.forward(x).copy()`.
    """

    def __init__(self, W: Array, dW: Array, n: int) -> None:
        self.W, self.dW = W, dW  # (outputs, inputs + 1); `backward` fills dW with ∂loss/∂W.
        self.x_and_ones = np.ones((W.shape[1], n))
        # These three are views, which follow their arrays.
        self.x = self.x_and_ones[:-1]
        self.x_T = self.x_and_ones.T
        self.W_T = W[:, :-1].T
        # These two are the buffers that `forward` and `backward` fill and return.
        self.y = np.empty((len(W), n))
        self.dx = np.empty_like(self.x)

    def forward(self, x: Array) -> Array:
        self.x[...] = x
        return matmul(self.W, self.x_and_ones, self.y)  # The next call overwrites self.y.

    def backward(self, dy: Array) -> Array:
        dy.dot(self.x_T, self.dW)
        return matmul(self.W_T, dy, self.dx)  # The next call overwrites self.dx.


class FirstDense(Dense):
    """A dense layer that skips working out dx, since no layer comes before it to read that."""

    def backward(self, dy: Array) -> Array:
        dy.dot(self.x_T, self.dW)
        return self.dx[:0]
