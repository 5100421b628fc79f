"""Activations, which let a network bend: layers that pass each number through one function.

`forward` takes x and returns y. `backward` takes ∂loss/∂y and returns ∂loss/∂x, which by the
chain rule is that times the function's slope.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .checks import Array, check_choice
from .layers import ONE, Layer

TWO = np.array(2.0)
PROBES = np.array([[-1.7, -0.6], [0.3, 1.9]])  # Where a slope is checked: clear of a corner at 0
NUDGE = 1e-6  # The step over which f's slope is measured
SLOPE_TOLERANCE = 1e-4  # Far above that measurement's error, and far below a wrong formula's


class Tanh:
    """y = tanh x = 1 - 2 / (1 + e²ˣ), which levels off at -1 and 1."""

    def forward(self, x: Array) -> Array:
        self.y: Array = ONE - TWO / (ONE + np.exp(x + x))  # Twice as fast in a browser as np.tanh
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * (ONE - self.y * self.y)


class Sigmoid:
    """y = 1 / (1 + e⁻ˣ), which levels off at 0 and 1."""

    def forward(self, x: Array) -> Array:
        self.y: Array = ONE / (ONE + np.exp(-x))
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * self.y * (ONE - self.y)


class ReLU:
    """y = max(x, 0)"""

    def forward(self, x: Array) -> Array:
        self.y: Array = np.maximum(x, 0.0)
        return self.y

    def backward(self, dy: Array) -> Array:
        return dy * (self.y > 0)


class Linear:
    """y = x, with no bend at all."""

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
    """An activation of your own, such as Activation(np.sin, np.cos).

    Both functions take x and return an array.
    """

    f: Callable[[Array], Array]
    slope: Callable[[Array], Array]


class Custom:
    """The layer that runs an `Activation`."""

    def __init__(self, activation: Activation) -> None:
        self.f, self.slope = activation

    def forward(self, x: Array) -> Array:
        self.x = x
        return self.f(x.copy())  # A copy, in case f writes into its argument

    def backward(self, dy: Array) -> Array:
        return dy * self.slope(self.x)


def activation_layer(activation: str | Activation) -> Layer:
    """A new layer for an activation, given by its name or as a pair (f, slope)."""
    if isinstance(activation, str):
        return ACTIVATIONS[activation]()
    return Custom(activation)


def check_activation(activation: object) -> None:
    """Require an activation's name, or a function with its slope."""
    if not (isinstance(activation, tuple) and len(activation) == 2):
        check_choice("activation", activation, ACTIVATIONS, "or a pair (f, slope)")
        return
    f, slope = activation
    for name, function in (("f", f), ("slope", slope)):
        if not callable(function) or np.shape(function(PROBES.copy())) != PROBES.shape:
            raise ValueError(f"activation's {name} must return an array of the shape it is given")
    check_slope(f, slope)


def check_slope(f: Callable[[Array], Array], slope: Callable[[Array], Array]) -> None:
    """Require that `slope` is f's derivative. A wrong one would train badly, with no error."""
    given = slope(PROBES.copy())
    measured = (f(PROBES + NUDGE) - f(PROBES - NUDGE)) / (2 * NUDGE)
    agrees = abs(given - measured) <= SLOPE_TOLERANCE * (1 + abs(measured))
    if not agrees.all():
        i = np.flatnonzero(~agrees)[0]
        raise ValueError(
            f"activation's slope({PROBES.flat[i]}) is {given.flat[i]:.4g}, but f's slope there is "
            f"{measured.flat[i]:.4g}; slope takes the same x as f"
        )
