"""The bends: layers that pass each number through one function.

`forward` takes x and returns y. `backward` takes ∂loss/∂y and returns ∂loss/∂x, which by the
chain rule is that times the function's slope.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .checks import Array, check_choice
from .layers import ONE, Layer


class Tanh:
    def forward(self, x: Array) -> Array:
        self.y: Array = np.tanh(x)
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * (ONE - self.y * self.y)


class Sigmoid:
    def forward(self, x: Array) -> Array:
        self.y: Array = ONE / (ONE + np.exp(-x))
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * self.y * (ONE - self.y)


class ReLU:
    def forward(self, x: Array) -> Array:
        self.y: Array = np.maximum(x, 0.0)
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * (self.y > 0)


class Linear:
    """No bend at all."""

    def forward(self, x: Array) -> Array:
        return x

    def backward(self, dy: Array) -> Array:
        return dy


ACTIVATIONS: dict[str, Callable[[], Layer]] = {
    "tanh": Tanh,
    "linear": Linear,
    "relu": ReLU,
    "sigmoid": Sigmoid,
}


class Activation(NamedTuple):
    """A bend of your own, such as Activation(np.sin, np.cos). Both take x and return an array."""

    f: Callable[[Array], Array]
    slope: Callable[[Array], Array]


class Own:
    def __init__(self, activation: Activation) -> None:
        self.f, self.slope = activation

    def forward(self, x: Array) -> Array:
        self.x = x
        return self.f(x.copy())  # A copy, in case f writes into its argument

    def backward(self, dy: Array) -> Array:
        return dy * self.slope(self.x)


def bend(activation: str | Activation) -> Layer:
    return ACTIVATIONS[activation]() if isinstance(activation, str) else Own(activation)


def check_activation(activation: object) -> None:
    """A slope that is not f's would train, badly and without a word."""
    if not (isinstance(activation, tuple) and len(activation) == 2):
        return check_choice("activation", activation, ACTIVATIONS, "or a pair (f, slope)")
    f, slope = activation
    x, h = np.array([[-1.7, -0.6], [0.3, 1.9]]), 1e-6
    for name, function in (("f", f), ("slope", slope)):
        if not callable(function) or np.shape(function(x.copy())) != x.shape:
            raise ValueError(f"activation's {name} must return an array of the shape it is given")
    given, measured = slope(x.copy()), (f(x + h) - f(x - h)) / (2 * h)
    i = np.argmax(~(abs(given - measured) <= 1e-4 * (1 + abs(measured))))
    if not abs(given - measured).flat[i] <= 1e-4 * (1 + abs(measured.flat[i])):
        raise ValueError(
            f"activation's slope({x.flat[i]}) is {given.flat[i]:.4g}, but f's slope there is "
            f"{measured.flat[i]:.4g}; slope takes the same x as f"
        )
    return None
