"""Adam (Kingma and Ba, 2015): step against the average gradient, over its usual size.

    m ← β₁ m + (1 - β₁) g        v ← β₂ v + (1 - β₂) g²
    θ ← θ - α m̂ / (√v̂ + ε)       where m̂ = m / (1 - β₁ᵗ) and v̂ = v / (1 - β₂ᵗ)

Here m and v are kept as plain decaying sums. Their factors (1 - β) and (1 - βᵗ) don't depend
on g, so they are folded into α and ε for all steps beforehand.
"""

from collections.abc import Iterator

import numpy as np
from numpy import add, divide, multiply, sqrt, subtract

from .checks import Array

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


def cosine_decay(rate: float, steps: int) -> Array:
    """Step sizes that ease from `rate` down to 0, so that the weights settle and don't jitter."""
    wave: Array = np.cos(np.pi * np.arange(1, steps + 1) / steps)
    return rate * (1 + wave) / 2


def adam(theta: Array, g: Array, alphas: Array, epsilon: float = EPSILON) -> Iterator[None]:
    """Each `next` reads the gradient now in g and moves θ in place, by the next step size α."""
    t = np.arange(1, len(alphas) + 1)
    to_m_hat = (1 - BETA_1) / (1 - BETA_1**t)
    to_root_v_hat = sqrt((1 - BETA_2) / (1 - BETA_2**t))
    schedule = np.nditer([alphas * to_m_hat / to_root_v_hat, epsilon / to_root_v_hat])

    m, v = moments = np.zeros((2, len(theta)))
    betas = np.repeat([[BETA_1], [BETA_2]], len(theta), axis=1)
    move = np.empty_like(theta)
    for alpha_t, epsilon_t in schedule:
        multiply(moments, betas, moments)
        add(m, g, m)
        add(v, multiply(g, g, move), v)
        add(sqrt(v, move), epsilon_t, move)
        multiply(divide(m, move, move), alpha_t, move)
        subtract(theta, move, theta)
        yield
