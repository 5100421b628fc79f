"""Finding totals and subtotals, by their arithmetic and not by their labels.

A total must match in every filled column, so that chance is no explanation. A row that merely
looks large is kept.
"""

from typing import NamedTuple

import numpy as np

from dimred.checks import Array, Indices, Mask

from .rounding import FLOAT_ERROR, finest_digits

FEWEST_ADDED = 5  # A real row equals the sum of fewer rows than this too often.
FEWEST_COLUMNS_EXCEEDED = 2  # In a designed experiment, a run may be the sum of single factors.
SMALLEST_TOTAL = 30  # In units of the last digit, over all columns. Small counts match by chance.
MOST_ROUNDING = 0.01  # The share of a sum that may be put down to rounding
BLOCK = 500  # Rows looked at in one go. After each total, the rest of its block is done again.
TRIAL_COLUMNS = 6  # So many columns, one at a time, rule out nearly every row of a long table.


class Sums(NamedTuple):
    """What is known of some rows. Each field has a row for each of several such sets of rows."""

    rows: Array  # How many there are
    total: Array
    size: Array  # The total of their absolute values
    largest: Array  # Of their absolute values

    def plus(self, other: "Sums") -> "Sums":
        largest = np.maximum(self.largest, other.largest)
        return Sums(
            self.rows + other.rows, self.total + other.total, self.size + other.size, largest
        )

    def at(self, which: int | slice) -> "Sums":
        return Sums(*(field[which] for field in self))


NO_ROWS = Sums(np.zeros(1), np.zeros(1), np.zeros(1), np.zeros(1))


def find_totals(X: Array) -> list[int]:
    """The positions of the totals among the rows of X, in which NaN marks a gap."""
    digits = finest_digits(X)
    if totals := totals_below_their_rows(X, digits):
        return totals
    upside_down = totals_below_their_rows(X[::-1], digits)
    return sorted(len(X) - 1 - i for i in upside_down)


def totals_below_their_rows(X: Array, digits: Array) -> list[int]:
    """The rows that add up the rows since the last total, or all the data rows above them."""
    totals: list[int] = []
    group = earlier_groups = NO_ROWS
    start = first_possible_total(X, digits) // BLOCK * BLOCK
    if 0 < start < len(X):
        group = sums_of(X[:start])
    while start < len(X):
        rows = X[start : start + BLOCK]
        running = group.plus(running_sums(rows))
        above = running.at(slice(-1))
        matches = are_totals(rows, above, digits)
        if totals:
            matches |= are_totals(rows, earlier_groups.plus(above), digits)
        if matches.any():
            first = int(matches.argmax())
            totals.append(start + first)
            earlier_groups, group = earlier_groups.plus(above.at(first)), NO_ROWS
            start += first + 1
        else:
            group = running.at(-1)
            start += BLOCK
    return totals


def first_possible_total(X: Array, digits: Array) -> int:
    """The first row that adds up all those above it in a few columns, or one far past the end."""
    possible = np.arange(len(X)) >= FEWEST_ADDED
    for j in range(0, X.shape[1], 1 + X.shape[1] // TRIAL_COLUMNS):
        column, rows = np.nan_to_num(X[:, j]), np.flatnonzero(possible)
        total, size = column.cumsum()[rows - 1], abs(column).cumsum()[rows - 1]
        # Twice the slack, since these sums are added in another order.
        possible[rows] = ~(abs(X[rows, j] - total) > 2 * slack(rows, size, digits[j]))
        if not possible.any():
            return len(X) + BLOCK
    return int(possible.argmax())


def sums_of(rows: Array) -> Sums:
    """The sums of all these rows."""
    values = np.where(np.isnan(rows), 0, rows)
    total = values.sum(axis=0)
    sizes = np.abs(values, out=values)
    return Sums(np.full(1, float(len(rows))), total, sizes.sum(axis=0), sizes.max(axis=0))


def slack(count: Array | Indices, size: Array, digits: Array) -> Array:
    """How far a total may be from the sum of `count` values, whose sizes add up to `size`."""
    # The total was rounded, and so was each part. Their errors add up as a random walk does.
    rounding = digits * (0.5 + np.sqrt(count))
    return np.asarray(np.minimum(rounding, MOST_ROUNDING * size) + FLOAT_ERROR * size)


def running_sums(rows: Array) -> Sums:
    """The sums of no rows, of the first, of the first two, and so on to all of them."""
    values = np.vstack([np.zeros(rows.shape[1]), np.nan_to_num(rows)])
    counts = np.arange(len(values), dtype=float)[:, None]
    largest = np.maximum.accumulate(abs(values))
    return Sums(counts, values.cumsum(axis=0), abs(values).cumsum(axis=0), largest)


def are_totals(rows: Array, above: Sums, digits: Array) -> Mask:
    """Which rows equal the sums above them. `digits` holds each column's last digit."""
    equal = np.isnan(rows) | (abs(rows - above.total) <= slack(above.rows, above.size, digits))
    return np.asarray(
        equal.all(axis=1)
        & (above.rows[:, 0] >= FEWEST_ADDED)
        & ((abs(rows) > above.largest).sum(axis=1) >= FEWEST_COLUMNS_EXCEEDED)
        & (np.nan_to_num(abs(rows) / digits).sum(axis=1) >= SMALLEST_TOTAL)
    )
