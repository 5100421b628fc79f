"""Adam (Kingma and Ba, 2015): step against the average gradient, over its usual size."""

from math import cos, pi

import numpy as np

from .checks import Array

BETA_1, BETA_2 = 0.9, 0.999
# The same numbers as arrays, which NumPy multiplies by faster than it does by floats
B1, B2, ONE_MINUS_B1, ONE_MINUS_B2 = map(np.array, (BETA_1, BETA_2, 1 - BETA_1, 1 - BETA_2))
EPSILON = np.array(1e-8)


class Adam:
    """The optimiser, which remembers the recent gradients of the weights θ."""

    def __init__(self, theta: Array) -> None:
        self.theta = theta
        self.t = 0
        self.m, self.v = np.zeros_like(theta), np.zeros_like(theta)

    def step(self, g: Array, alpha: float) -> None:
        """Move θ in place, given its gradient g and the step size α."""
        self.t += 1
        self.m = B1 * self.m + ONE_MINUS_B1 * g  # The running mean of g,
        self.v = B2 * self.v + ONE_MINUS_B2 * (g * g)  # and of g²
        m_hat = self.m / (1 - BETA_1**self.t)  # Both began at 0, so early on they are too small.
        v_hat = self.v / (1 - BETA_2**self.t)
        self.theta -= alpha * m_hat / (np.sqrt(v_hat) + EPSILON)


def cosine_decay(rate: float, t: int, steps: int) -> float:
    """A step size that eases from `rate` to 0, so that the weights settle and don't jitter."""
    return rate * (1 + cos(pi * t / steps)) / 2
