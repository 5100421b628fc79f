"""Two pictures to factorise, drawn by formula. Shades run from 0 (black) to 1 (white)."""

import numpy as np

from dimred.checks import Array
from dimred.rng import uniforms

SIDE = 256


def noise() -> Array:
    return uniforms(5, SIDE * SIDE).reshape(SIDE, SIDE)


def landscape() -> Array:
    """A house among hills. Low rank draws its upright edges at once, but not its curves."""
    y, x = np.mgrid[0 : 1 : SIDE * 1j, 0 : 1 : SIDE * 1j]  # SIDE points from 0 to 1, each way
    picture = 0.6 + 0.45 * y  # The sky

    def paint(inside: Array, shade: float | Array) -> None:
        """`inside` is positive within the shape. Its edge is softened over one pixel."""
        picture[:] += np.clip(0.5 + SIDE * inside, 0, 1) * (shade - picture)

    def box(cx: float, cy: float, half_width: float, half_height: float) -> Array:
        return np.asarray(np.minimum(half_width - abs(x - cx), half_height - abs(y - cy)))

    paint(0.1 - np.hypot(x - 0.77, y - 0.19), 1.0)  # The sun
    paint(y - 0.3 - 0.8 * abs(x - 0.3), 0.2 + 0.55 * y)  # A mountain
    paint(y - 0.62 - 0.05 * np.sin(7 * x), 0.62 - 0.4 * y)  # Hills
    paint(y - 0.84 - 0.03 * np.sin(5 * x + 2), 0.5 + 0.08 * np.sin(70 * (x + 2 * y)))  # A field
    paint(box(0.66, 0.7, 0.17, 0.12), 0.93)  # A house,
    paint(np.minimum(0.585 - y, y - 0.43 - 0.7 * abs(x - 0.66)), 0.1)  # its roof,
    paint(box(0.66, 0.755, 0.03, 0.065), 0.15)  # its door
    for cx in (0.555, 0.765):
        paint(box(cx, 0.67, 0.033, 0.04), 0.25)  # and its windows
    paint(box(0.2, 0.78, 0.012, 0.1), 0.05)  # A tree's trunk
    paint(0.09 - np.hypot(x - 0.2, y - 0.63), 0.12)  # and its crown
    return np.asarray(picture)
