"""What a check may call on. docs/lab.md describes it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from dimred.checks import Array
from dimred.rng import gaussians

SHAPES = ((40, 2), (30, 5), (12, 4), (50, 3))


def tables() -> Iterator[Array]:
    """Seeded tables that are off centre and not square, with clearly different eigenvalues."""
    for seed, (n, d) in enumerate(SHAPES, 1):
        turn = np.linalg.qr(gaussians(10 + seed, (d, d)))[0]
        yield gaussians(seed, (n, d)) * 2 * 0.55 ** np.arange(d) @ turn + 3 + np.arange(d)


def random(seed: int, *shape: int) -> Array:
    return gaussians(100 + seed, shape)


def numbers(value: Any, what: str) -> Array:
    if value is None or value is ...:
        raise AssertionError(f"{what} is {value}. Is a return missing?")
    try:
        array = np.real_if_close(np.asarray(value))
        if array.dtype.kind not in "fiub":
            raise ValueError
    except ValueError:
        raise AssertionError(
            f"{what} should be numbers, but is a {type(value).__name__}."
        ) from None
    return np.asarray(array, float)


def several(value: Any, *names: str) -> list[Array]:
    if not isinstance(value, tuple | list) or len(value) != len(names):
        raise AssertionError(f"Return {len(names)} things: {', '.join(names)}.")
    return list(map(numbers, value, names))


def expect(
    what: str,
    got: Any,
    *right: Any,
    mistakes: Mapping[str, Any] | None = None,
    signs: bool = False,
    within: float = 1e-6,
) -> None:
    """It must match one of the right values. With `signs`, any of its columns may be flipped."""
    got, shape = numbers(got, what), np.shape(right[0])

    def matches(value: Any) -> bool:
        if np.shape(value) != got.shape:
            return False
        flips = np.where((got * value).sum(axis=0) < 0, -1, 1) if signs else 1
        return bool(np.abs(got * flips - value).max() <= within * (np.abs(value).max() or 1))

    if any(map(matches, right)):
        return
    for told, value in (mistakes or {}).items():
        if matches(value):
            raise AssertionError(told)
    if got.shape != shape:
        swapped = " Rows and columns are swapped." * (got.shape == shape[::-1])
        raise AssertionError(f"{what} has shape {got.shape}, but should have {shape}.{swapped}")
    at = np.unravel_index(np.nan_to_num(np.abs(got - right[0]), nan=np.inf).argmax(), shape)
    place = f" at {list(map(int, at))}" * bool(at)
    wanted = np.asarray(right[0])[at]
    raise AssertionError(f"{what} has {got[at]:.5g}{place}, where {wanted:.5g} was expected.")


def gradient(f: Callable[[Array], float], x: Array, h: float = 1e-6) -> Array:
    """By finite differences: nudge each entry up and down, and see how f moves."""
    nudges = h * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges], x.shape)


HELPERS = {each.__name__: each for each in (tables, random, numbers, several, expect, gradient)}
