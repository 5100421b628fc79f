"""Finding the rows of means, spreads and counts that people add under a table."""

import numpy as np

from dimred.checks import Array, Mask

from .rounding import FLOAT_ERROR, last_digit

FEWEST_ROWS = 5  # Of data
MOST_STATISTICS = 12  # Rows of them. pandas' `describe` gives 8.
PRECISE = 1 / 20  # A last digit this small against its column's spread is seldom hit by chance,
FEWEST_PRECISE = 3  # and this many different ones practically never.
OFF_CENTRE = 1e-6  # Of a column's range. A mean nearer than this to its middle is by design.


def count_statistics_rows(X: Array) -> int:
    """How many of the last rows of X are statistics of all the rows above them. NaN is a gap."""
    most = min(MOST_STATISTICS, len(X) - FEWEST_ROWS)
    if most < 1:
        return 0
    present = ~np.isnan(X)
    totals, counts = X.sum(axis=0, where=present), np.count_nonzero(present, axis=0)
    for count in range(1, most + 1):
        data, foot = X[:-count], X[-count:]
        totals = totals - np.nan_to_num(foot[0])
        counts = counts - ~np.isnan(foot[0])
        means = totals / np.maximum(counts, 1)
        if matching(foot, means).any() and are_statistics(foot, data, means):
            return count
    return 0


def matching(rows: Array, targets: Array) -> Mask:
    """Which rows equal the targets in every filled column, to their own last digits."""
    slack = 0.501 * last_digit(rows) + 1000 * FLOAT_ERROR * abs(targets)
    equal = np.isnan(rows) | (abs(rows - targets) <= slack)
    return np.asarray(equal.all(axis=1) & ~np.isnan(rows).all(axis=1))


def are_statistics(foot: Array, data: Array, means: Array) -> bool:
    """Whether each row of `foot` is a statistic of `data`, beyond what chance or a design gives."""
    counts = (~np.isnan(data)).sum(axis=0)
    variance = np.nan_to_num((data - means) ** 2).sum(axis=0) / np.maximum(counts - 1, 1)
    biased = variance * (counts - 1) / np.maximum(counts, 1)
    spread = np.sqrt(variance)
    moments = [means, spread, np.sqrt(biased), variance, biased, spread / np.sqrt(counts + 1e-300)]
    least, *middle, greatest = quartiles(data)
    others = [counts, means * counts, least, *middle, greatest]
    is_moment = np.any([matching(foot, each) for each in moments], axis=0)
    is_other = np.any([matching(foot, each) for each in others], axis=0)
    if not (is_moment | is_other).all():
        return False
    # In a designed experiment, the centre point is the mean of each factor. That shows nothing.
    is_lopsided = abs(means - (least + greatest) / 2) >= OFF_CENTRE * (greatest - least)
    values = foot[is_moment]
    precise = values[(last_digit(values) <= PRECISE * spread) & is_lopsided]
    return len(set(precise.tolist())) >= FEWEST_PRECISE


def quartiles(X: Array) -> Array:
    """Each column's least value, three quartiles and greatest value, without its gaps."""
    last = np.maximum((~np.isnan(X)).sum(axis=0) - 1, 0)
    positions = np.linspace(0, 1, 5)[:, None] * last
    ordered, columns = np.sort(X, axis=0), np.arange(X.shape[1])  # NaN sorts last.
    below = ordered[np.floor(positions).astype(int), columns]
    above = ordered[np.ceil(positions).astype(int), columns]
    return np.asarray(below + (above - below) * (positions % 1))
