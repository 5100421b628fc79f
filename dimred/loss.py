"""What training makes small. Like a layer, it has a forward and a backward."""

import numpy as np

from .checks import Array


class SquaredError:
    """L = (1/n) Σ ‖y - target‖², over n points that are columns."""

    def __init__(self, n: int) -> None:
        self.two_over_n = np.array(2 / n)

    def forward(self, y: Array, target: Array) -> float:
        return float(((y - target) ** 2).sum(axis=0).mean())

    def backward(self, y: Array, target: Array) -> Array:
        """∂L/∂y"""
        return (y - target) * self.two_over_n
