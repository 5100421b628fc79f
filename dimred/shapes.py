"""Toy data: points scattered around a shape in the plane.

A shape maps a position t in [-1, 1] and a curvature c to (x, y). The spare uniform u serves
the shapes that need a second choice for each point. The seed alone fixes t, u and the direction
of each point's noise, so a slider moves the same points and never draws new ones.

The parabola follows the "Autoencoders vs PCA" note at rin.contact, whose table tests this code.
"""

import numpy as np

from .checks import Array, check_choice, check_number, check_whole
from .rng import POINTS_STREAM, normals, uniforms
from .solids import SOLIDS, Shape

FRESH_OFFSET = 104729  # Moves a seed's stream on, to draw points that training never sees


def parabola(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    return t, c * (t**2 - 1 / 3)


def s_curve(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    return t, 0.5 * c * np.sin(np.pi * t)


def arc(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    """A rod of fixed length bent evenly. Written with sinc, c = 0 needs no special case."""
    s, turn = 1.4 * t, 0.5 * c * t
    return s * np.sinc(turn), s * np.sin(np.pi * turn / 2) * np.sinc(turn / 2) - 0.3 * c


def vee(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    return t, c * (np.abs(t) - 0.5)


def circle(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    return 0.7 * np.sin(np.pi * t), 0.7 * c * np.cos(np.pi * t)


def clusters(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    side = np.where(u < 0.5, -1.0, 1.0)
    return 0.75 * side + 0.2 * t, 0.3 * c * side * (1 - t)


def outliers(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    return t, np.where(u < 0.08, 0.8 * c * np.sign(t), 0.0)


def cloud(t: Array, u: Array, c: float) -> tuple[Array, Array]:
    """A tilted band that spreads x and y equally."""
    across = 0.4 * c * (2 * u - 1)
    return 0.7 * t - across, 0.7 * t + across


SHAPES: dict[str, Shape] = {
    "parabola": parabola,
    "s-curve": s_curve,
    "arc": arc,
    "v": vee,
    "circle": circle,
    "clusters": clusters,
    "outliers": outliers,
    "cloud": cloud,
    **SOLIDS,
}


def make_points(
    shape: str = "parabola",
    *,
    curvature: float = 1.0,
    noise: float = 0.05,
    seed: int = 1,
    n: int = 80,
    fresh: bool = False,
) -> Array:
    """Draw n points, as (n, 2) or (n, 3). With `fresh`, draw others from the same distribution."""
    check_choice("shape", shape, SHAPES)
    check_whole("seed", seed, 1)
    check_whole("n", n, 1)
    check_number("curvature", curvature)
    check_number("noise", noise)
    stream = stream_of(seed, fresh)
    draws = uniforms(stream, 5 * n).reshape(n, 5)  # One for t, and two for each normal.
    if shape in SOLIDS:
        draws = np.hstack([draws, uniforms(stream + 2, 2 * n).reshape(n, 2)])
    t, u = positions(seed, n, fresh), uniforms(stream + 1, n)
    X = np.column_stack(SHAPES[shape](t, u, curvature))
    return X + noise * normals(draws[:, 1::2], draws[:, 2::2])


def positions(seed: int, n: int, fresh: bool = False) -> Array:
    """Each point's t: how far along its shape it truly lies."""
    return 2 * uniforms(stream_of(seed, fresh), 5 * n)[::5] - 1


def stream_of(seed: int, fresh: bool) -> int:
    """The generator's seed for the training points, or for the fresh ones."""
    stream = POINTS_STREAM * int(seed) + 17
    return stream + FRESH_OFFSET if fresh else stream
