"""What a hidden unit does to its weighted sum, and the slope of that.

Both work in place. `slope` overwrites the unit's output H with the derivative there.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import add, divide, exp2, maximum, multiply, sign, square, subtract

from .checks import Array

# NumPy would otherwise wrap a Python float in a new array on every call.
ZERO, ONE, TWO = np.array(0.0), np.array(1.0), np.array(2.0)
TWO_OVER_LN_2 = np.array(2 / np.log(2))


class Activation(NamedTuple):
    bend: Callable[[Array], None]
    slope: Callable[[Array], None]


def tanh(A: Array) -> None:
    """tanh a = 1 - 2 / (exp(2a) + 1). In a browser these five calls beat one np.tanh.

    If exp overflows, 2 / inf is 0 and the answer is 1, as it should be.
    """
    multiply(A, TWO_OVER_LN_2, A)
    exp2(A, A)  # exp(2a), as a power of 2
    add(A, ONE, A)
    divide(TWO, A, A)
    subtract(ONE, A, A)


def tanh_slope(H: Array) -> None:
    """1 - h²"""
    square(H, H)
    subtract(ONE, H, H)


def relu(A: Array) -> None:
    maximum(A, ZERO, out=A)


def relu_slope(H: Array) -> None:
    sign(H, H)


ACTIVATIONS: dict[str, Activation | None] = {
    "tanh": Activation(tanh, tanh_slope),
    "linear": None,
    "relu": Activation(relu, relu_slope),
}
