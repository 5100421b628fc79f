"""Missing values: what to put in their place, and which columns cost the most rows."""

import numpy as np

from dimred.checks import Array, Indices, Mask

TOLERATED_LOSS = 0.2  # The share of a table's rows that gaps may cost without remark


def filled(X: Array, values: Array) -> Array:
    """X with each gap replaced by its column's entry in `values`."""
    return np.where(np.isnan(X), values, X)


def column_means(X: Array) -> Array:
    """Each column's mean over the cells that are there. Every column must have one."""
    present = ~np.isnan(X)
    return np.asarray(np.where(present, X, 0).sum(axis=0) / present.sum(axis=0))


def column_middles(X: Array) -> Array:
    """Each column's middle value. Unlike a mean, it is whole if the column's values are."""
    counts = (~np.isnan(X)).sum(axis=0)
    return np.asarray(np.sort(X, axis=0)[(counts - 1) // 2, np.arange(X.shape[1])])  # NaN is last.


def costs_many_rows(missing: Mask) -> bool:
    """Whether leaving out every row with a gap loses more of them than is tolerated."""
    return bool(missing.any(axis=1).sum() > TOLERATED_LOSS * len(missing))


def sparse_columns(missing: Mask) -> Indices:
    """The emptiest columns, as few as will bring the loss of rows within what is tolerated.

    There are none if that would take over half of the columns, or leave fewer than two.
    """
    n, d = missing.shape
    emptiest_first = np.argsort(-missing.sum(axis=0), kind="stable")
    # For each row, how many of those columns must go before it is complete
    needed = (missing[:, emptiest_first] * np.arange(1, d + 1)).max(axis=1)
    count = int(np.sort(needed)[n - 1 - int(TOLERATED_LOSS * n)])
    if count > min(d // 2, d - 2):
        count = 0
    return np.sort(emptiest_first[:count])
