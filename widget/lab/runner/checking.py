"""The helpers that an exercise's check may call. docs/lab.md describes them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real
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
SHOWN_DIGITS = 5  # In a message, unless it takes more to tell two numbers apart
FLOAT_DIGITS = 17  # Enough to tell any two apart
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
    if array.dtype.kind == "c":
        raise AssertionError(f"{what} should be numbers with no imaginary part.")
    if array.dtype.kind not in REAL_KINDS and not all(isinstance(x, Real) for x in array.flat):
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
    mistakes: Mapping[str, Any] | Sequence[tuple[str, Any]] | None = None,
    signs: bool = False,
    within: float = TOLERANCE,
    eigenvectors: Array | None = None,
) -> None:
    """Fail the check unless `got` matches one of the right values.

    `mistakes` maps a message to the value that a usual mistake gives. As a list of such pairs, it
    can give one message several values. With `signs`, any column may be flipped. `within` is a
    fraction of the largest entry of the value that is compared with.
    If the right value is the first columns of `eigenvectors`, a wrong pick from those is named.
    """
    is_matrix = isinstance(got, np.matrix)
    got = numbers(got, what)

    def shaped_like(value: Any) -> Array:
        """Give `got`, less the axes that an np.matrix forces on a vector or a number."""
        if is_matrix and 1 in got.shape and np.ndim(value) < 2 and got.size == np.size(value):
            return np.reshape(got, np.shape(value))
        return np.asarray(got)

    def equals(value: Any) -> bool:
        array = shaped_like(value)
        return matches(align_signs(array, value) if signs else array, value, within)

    with np.errstate(all="ignore"):  # A wrong answer may hold inf or nan.
        if any(map(equals, right)):
            return
        pairs = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
        for message, value in pairs or ():
            if equals(value):
                raise AssertionError(message)
        expected = np.asarray(right[0])
        mix_up = None
        if got.ndim == 2 and got.shape == expected.shape:
            if eigenvectors is not None:
                mix_up = describe_wrong_pick(got, eigenvectors, within)
            mix_up = mix_up or describe_rearrangement(what, got, expected, signs, within)
        if signs:  # Flip ours, so that the message quotes the number that the student gave.
            expected = align_signs(expected, shaped_like(expected))
        raise AssertionError(mix_up or describe_difference(what, shaped_like(expected), expected))


def align_signs(got: Array, value: Any) -> Array:
    """Flip each column of `got` that points away from its column of `value`."""
    if np.shape(value) != got.shape:
        return got
    is_flipped = (got * np.asarray(value)).sum(axis=0) < 0
    return np.where(is_flipped, -got, got)


def matches(got: Array, value: Any, within: float) -> bool:
    """Tell whether `got` has the shape of `value`, and every entry is close to its own."""
    if np.shape(value) != got.shape or not np.isfinite(value).all():
        return False
    scale = np.abs(value).max()
    if scale == 0:
        scale = 1
    return bool(np.abs(got - value).max() <= within * scale)


def find_columns(got: Array, among: Array, within: float) -> list[int]:
    """Give each column's place in `among`, with either sign, or nothing if any has no place."""
    places = []
    for column in got.T:
        for place, other in enumerate(among.T):
            if matches(align_signs(column, other), other, within):
                places.append(place)
                break
        else:
            return []
    return places


def describe_wrong_pick(got: Array, eigenvectors: Array, within: float) -> str | None:
    """Tell how `got` was wrongly taken from the eigenvectors, which are columns, largest first."""
    k = got.shape[1]
    if places := find_columns(got, eigenvectors, within):
        if len(set(places)) < k:
            return "The same eigenvector comes more than once."
        advice = "Sort by eigenvalue, largest first: eigh goes up, and eig keeps no order."
        if max(places) < k:
            return f"These are the right directions in the wrong order. {advice}"
        if min(places) == eigenvectors.shape[1] - k:
            return f"These are the smallest eigenvectors. {advice}"
        return f"These are eigenvectors, but not the largest ones. {advice}"
    if find_columns(got / np.linalg.norm(got, axis=0), eigenvectors, within):
        return "These point along eigenvectors, but each must have a length of 1."

    # The entries' sorted sizes are the same whatever order and signs the eigenvectors came in.
    sizes = np.sort(np.abs(got), axis=0)
    if find_columns(sizes, np.sort(np.abs(eigenvectors.T), axis=0), within):
        return "Rows for columns: eig and eigh give the directions as columns, and svd as rows."
    if find_columns(sizes, np.sort(np.abs(eigenvectors), axis=0), within):
        return "Rows for columns: you changed the entries within each direction. Move whole ones."
    return None


def describe_rearrangement(
    what: str, got: Array, expected: Array, signs: bool, within: float
) -> str | None:
    """Tell whether a table of the right shape has the right numbers in the wrong places."""
    if matches(align_signs(got.T, expected) if signs else got.T, expected, within):
        return f"{what} is transposed: rows and columns are swapped."
    if signs:
        places, in_order = find_columns(got, expected, within), list(range(got.shape[1]))
        if sorted(places) == in_order:
            return f"{what} has the right columns in the wrong order."
    return None


def describe_difference(what: str, got: Array, expected: Array) -> str:
    """Tell a student how a value is wrong: in its shape, or else in its worst entry."""
    if got.shape != expected.shape:
        if expected.ndim == 0:
            return f"{what} has shape {got.shape}, but should be one number."
        message = f"{what} has shape {got.shape}, but should have {expected.shape}."
        if got.shape == expected.shape[::-1]:
            message += " Rows and columns are swapped."
        return message
    errors = np.nan_to_num(np.abs(got - expected), nan=np.inf)
    worst = np.unravel_index(errors.argmax(), got.shape)
    place = f" at {list(map(int, worst))}" if got.ndim > 0 else ""
    yours, wanted = got[worst], expected[worst]
    digits = SHOWN_DIGITS
    while digits < FLOAT_DIGITS and f"{yours:.{digits}g}" == f"{wanted:.{digits}g}":
        digits += 1
    return f"{what} has {yours:.{digits}g}{place}, where {wanted:.{digits}g} was expected."


def gradient(f: Callable[[Array], float], x: Array, h: float = 1e-6) -> Array:
    """Estimate the gradient of f at x, by nudging each entry up and down by h."""
    nudges = h * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges], x.shape)


HELPERS = {
    helper.__name__: helper for helper in (tables, random, numbers, several, expect, gradient)
}
