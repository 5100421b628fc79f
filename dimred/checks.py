"""What the core accepts, and what it says about anything else."""

from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Indices: TypeAlias = np.ndarray[Any, np.dtype[np.intp]]
Mask: TypeAlias = np.ndarray[Any, np.dtype[np.bool]]

LARGEST = 1e150  # Errors are squares, and a float64 ends near 1e308.


def as_matrix(X: object, name: str = "X", min_rows: int = 2, columns: int | None = None) -> Array:
    """Return X as finite floats with one point a row."""
    try:
        if np.iscomplexobj(X):  # type: ignore[arg-type]
            raise TypeError("it holds complex numbers")
        M = np.asarray(X, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a table of real numbers: {error}") from None
    if M.ndim != 2 or M.shape[1] == 0:
        raise ValueError(f"{name} has shape {M.shape}; it must be (rows, columns)")
    if len(M) < min_rows:
        raise ValueError(f"{name} has {len(M)} row(s); it needs at least {min_rows}")
    if columns is not None and M.shape[1] != columns:
        raise ValueError(f"{name} has {M.shape[1]} column(s); the model needs {columns}")
    usable = np.abs(M) <= LARGEST  # NaN fails every comparison.
    if not usable.all():
        i, j = np.argwhere(~usable)[0]
        raise ValueError(
            f"{name}[{i}, {j}] is {M[i, j]}; values must be finite and within ±{LARGEST:g}"
        )
    return M


def check_whole(name: str, value: object, low: int, high: int | None = None) -> None:
    """Require a whole number from low to high."""
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):  # type: ignore[operator]
        allowed = f"from {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name} is {value!r}; it must be a whole number {allowed}")


def check_number(name: str, value: object, above: float = -LARGEST) -> None:
    """Require a finite number."""
    if not isinstance(value, int | float | np.integer | np.floating) or not above < value < np.inf:
        allowed = f"a finite number above {above:g}" if above > -LARGEST else "a finite number"
        raise ValueError(f"{name} is {value!r}; it must be {allowed}")


def check_not_negative(name: str, value: float) -> None:
    """Require a finite number that is not negative."""
    check_number(name, value)
    if value < 0:
        raise ValueError(f"{name} is {value!r}; it must be 0 or more")


def check_choice(name: str, value: object, choices: Collection[str], *more: str) -> None:
    """Require one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}; it must be one of {', '.join([*choices, *more])}")
