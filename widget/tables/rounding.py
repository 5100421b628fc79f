"""How finely numbers were written, judging by their values."""

import numpy as np

from dimred.checks import Array

MOST_DECIMALS = 8  # A number with more is taken to be unrounded.
FLOAT_ERROR = 1e-12  # Relative: what adding many floats may cost
SAMPLE_CELLS = 10_000  # Enough to show how a table is rounded


def last_digit(X: Array) -> Array:
    """The value of each number's last digit: 0.01 for 2.89, and 1 for a whole number or 0."""
    digit = 10.0**-MOST_DECIMALS * abs(X)
    for decimals in range(MOST_DECIMALS, -1, -1):
        exact = abs(X.round(decimals) - X) <= FLOAT_ERROR * abs(X)
        digit[exact] = 10.0**-decimals
    return digit


def finest_digits(X: Array) -> Array:
    """The smallest `last_digit` of each column, and 1 for a column with no numbers."""
    rows = max(10, SAMPLE_CELLS // X.shape[1])
    sample = X[:: 1 + len(X) // rows]
    return np.asarray(np.nan_to_num(last_digit(sample), nan=1).min(axis=0))


def is_whole(X: Array) -> bool:
    """Whether every number in X is whole. Gaps (NaN) do not count."""
    return not (np.nan_to_num(X) % 1).any()
