"""Toy shapes in three dimensions: three sheets and a wire, all flat at curvature 0.

As in shapes.py, t runs along the shape from -1 to 1. The uniform u runs across a sheet.
"""

from collections.abc import Callable

import numpy as np

from .checks import Array

Shape = Callable[[Array, Array, float], tuple[Array, ...]]


def saddle(t: Array, u: Array, c: float) -> tuple[Array, ...]:
    y = 2 * u - 1
    return t, y, 0.7 * c * (t**2 - y**2)


def s_sheet(t: Array, u: Array, c: float) -> tuple[Array, ...]:
    """Two arcs that curl opposite ways. Written with sinc, c = 0 needs no special case."""
    s, turn = 1.6 * t, 1.1 * c * np.abs(t)
    return s * np.sinc(turn), 2 * u - 1, s * np.sin(np.pi * turn / 2) * np.sinc(turn / 2)


def swiss_roll(t: Array, u: Array, c: float) -> tuple[Array, ...]:
    """One and a half turns at curvature 1, widening as it goes."""
    radius, angle = (t + 2) / 3, 1.5 * np.pi * c * t
    return radius * np.cos(angle), 1.5 * (u - 0.5), radius * np.sin(angle)


def helix(t: Array, u: Array, c: float) -> tuple[Array, ...]:
    angle = 1.5 * np.pi * t
    return 0.5 * c * np.cos(angle), 0.5 * c * np.sin(angle), t


SOLIDS: dict[str, Shape] = {
    "saddle": saddle,
    "s-sheet": s_sheet,
    "swiss-roll": swiss_roll,
    "helix": helix,
}
