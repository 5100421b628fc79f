"""The helpers that an exercise's check may call. docs/lab.md describes them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from dimred.checks import Array
from dimred.rng import gaussians

TABLE_SHAPES = ((40, 2), (30, 5), (12, 4), (50, 3))  # None is square, so a transpose shows.
FIRST_SPREAD = 2  # A table's standard deviation along its first axis
SPREAD_RATIO = 0.55  # From each axis to the next. Eigenvectors are unique only if the axes differ.
FIRST_MEAN = 3  # Far enough from 0 that forgetting to centre shows
# Added to a seed, so that the tables, their rotations and `random` draw different numbers
ROTATION_SEEDS = 10
RANDOM_SEEDS = 100

TOLERANCE = 1e-6  # Relative: far above rounding, and far below the effect of a wrong formula
REAL_KINDS = "fiub"  # NumPy's letters for float, integer, unsigned and boolean arrays


def tables() -> Iterator[Array]:
    """Give seeded tables that are off centre and not square, with clearly different eigenvalues."""
    for seed, (n, d) in enumerate(TABLE_SHAPES, 1):
        X = gaussians(seed, (n, d)) * FIRST_SPREAD * SPREAD_RATIO ** np.arange(d)
        rotation = np.linalg.qr(gaussians(ROTATION_SEEDS + seed, (d, d)))[0]
        yield X @ rotation + FIRST_MEAN + np.arange(d)


def random(seed: int, *shape: int) -> Array:
    """Give seeded standard normal numbers."""
    return gaussians(RANDOM_SEEDS + seed, shape)


def numbers(value: Any, what: str) -> Array:
    """Give a student's value as an array of floats, or fail the check. `what` names the value."""
    if value is None or value is ...:
        raise AssertionError(f"{what} is {value}. Is a return missing?")
    not_numbers = AssertionError(f"{what} should be numbers, but is a {type(value).__name__}.")
    try:
        array = np.real_if_close(np.asarray(value))  # `eig` may give complex numbers that are real.
    except ValueError:  # Rows of different lengths
        raise not_numbers from None
    if array.dtype.kind not in REAL_KINDS:
        raise not_numbers
    return np.asarray(array, float)


def several(value: Any, *names: str) -> list[Array]:
    """Give an array for each name from what a student returned, or fail the check."""
    if not isinstance(value, tuple | list) or len(value) != len(names):
        raise AssertionError(f"Return {len(names)} things: {', '.join(names)}.")
    return list(map(numbers, value, names))


def expect(
    what: str,
    got: Any,
    *right: Any,
    mistakes: Mapping[str, Any] | None = None,
    signs: bool = False,
    within: float = TOLERANCE,
) -> None:
    """Fail the check unless `got` matches one of the right values.

    `mistakes` maps a message to the value that a usual mistake gives. With `signs`, any column may
    be flipped. `within` is a fraction of the largest entry of the value that is compared with.
    """
    got = numbers(got, what)
    if any(matches(got, value, signs, within) for value in right):
        return
    for message, value in (mistakes or {}).items():
        if matches(got, value, signs, within):
            raise AssertionError(message)
    raise AssertionError(describe_difference(what, got, np.asarray(right[0])))


def matches(got: Array, value: Any, signs: bool, within: float) -> bool:
    """Tell whether `got` has the shape of `value`, and every entry is close to its own."""
    if np.shape(value) != got.shape:
        return False
    if signs:
        is_flipped = (got * value).sum(axis=0) < 0
        got = np.where(is_flipped, -got, got)
    scale = np.abs(value).max()
    if scale == 0:
        scale = 1
    return bool(np.abs(got - value).max() <= within * scale)


def describe_difference(what: str, got: Array, expected: Array) -> str:
    """Tell a student how a value is wrong: in its shape, or else in its worst entry."""
    if got.shape != expected.shape:
        message = f"{what} has shape {got.shape}, but should have {expected.shape}."
        if got.shape == expected.shape[::-1]:
            message += " Rows and columns are swapped."
        return message
    errors = np.nan_to_num(np.abs(got - expected), nan=np.inf)
    worst = np.unravel_index(errors.argmax(), got.shape)
    place = f" at {list(map(int, worst))}" if got.ndim > 0 else ""
    return f"{what} has {got[worst]:.5g}{place}, where {expected[worst]:.5g} was expected."


def gradient(f: Callable[[Array], float], x: Array, h: float = 1e-6) -> Array:
    """Estimate the gradient of f at x, by nudging each entry up and down by h."""
    nudges = h * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges], x.shape)


HELPERS = {
    helper.__name__: helper for helper in (tables, random, numbers, several, expect, gradient)
}
