"""When a row of numbers is a header: years, question numbers, doses or wavelengths.

A file may have no header at all, and its first row must not be lost. So a row of numbers is the
header only by one of a few rules, each of which a row of data all but never meets.
In these arrays NaN is a gap and infinity is a word, as `to_number` gives them.
"""

import numpy as np

from dimred.checks import Array, Mask

from .rounding import is_whole

FIRST_YEAR, LAST_YEAR = 1800, 2100
SMALL = 10  # Ratings, ranks and small counts stay within this, and may run 1, 2, 3 by chance.
SHORTEST_COUNT = 3  # Two columns of a decay curve may well start 0, 1.
SHORTEST_HEADED_RUN = 4  # These three are how many numbers must be in order:
SHORTEST_EVEN_RUN = 6  # beside a heading, in even steps,
SHORTEST_DISTANT_RUN = 8  # or beyond the range of their columns.


def are_years(numbers: Array, below: Array) -> bool:
    """Whether the numbers are years, and no row below them is."""
    return len(numbers) > 1 and bool(year_rows(numbers[None])[0]) and not year_rows(below).any()


def year_rows(rows: Array) -> Mask:
    return np.asarray(((rows >= FIRST_YEAR) & (rows <= LAST_YEAR) & whole(rows)).all(axis=1))


def whole(rows: Array) -> Mask:
    return np.asarray(np.isfinite(rows) & (rows == rows.round()))


def counts_the_columns(numbers: Array) -> bool:
    """Whether the numbers are 0, 1, 2 and so on, or the same from 1."""
    return len(numbers) > 1 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def is_count_over_other_values(numbers: Array, below: Array) -> bool:
    """Whether the numbers count the columns, and no row below has only small whole numbers."""
    if len(numbers) < SHORTEST_COUNT or not counts_the_columns(numbers):
        return False
    small = whole(below) & (abs(below) <= max(SMALL, len(numbers)))
    return not small.all(axis=1).any()


def stands_out_by_order(numbers: Array, below: Array) -> bool:
    """Whether the numbers rise or fall all the way, and most rows below do not do the same."""
    steps = np.sign(np.diff(numbers))
    if not len(steps) or not steps[0] or (steps != steps[0]).any():
        return False
    alike = (np.sign(np.diff(finite(below))) == steps[0]).all(axis=1)
    return bool(alike.mean() < 0.5)


def is_even_run(numbers: Array, below: Array) -> bool:
    """Whether many numbers go in even steps, and no row below does, even when it is sorted."""
    if len(numbers) < SHORTEST_EVEN_RUN or not in_even_steps(numbers[None])[0]:
        return False
    return not in_even_steps(np.sort(finite(below), axis=1)).any()


def in_even_steps(rows: Array) -> Mask:
    steps = np.diff(rows)
    return np.asarray((abs(steps - steps[:, :1]) < 1e-6 * abs(steps[:, :1])).all(axis=1))


def is_distant_run(numbers: Array, below: Array) -> bool:
    """Whether many numbers are in order, each beyond the range of its column."""
    if len(numbers) < SHORTEST_DISTANT_RUN or not stands_out_by_order(numbers, below):
        return False
    low, high = np.fmin.reduce(finite(below)), np.fmax.reduce(finite(below))
    reach = high - low
    return bool(((numbers < low - reach) | (numbers > high + reach)).all())


def finite(rows: Array) -> Array:
    return np.where(np.isfinite(rows), rows, np.nan)


def names_the_columns(numbers: Array, below: Array, beside_heading: bool) -> bool:
    """Whether a row's numbers are certainly the names of the columns `below`.

    `beside_heading` says that the row starts with what could only head a column of row names.
    """
    if len(set(numbers.tolist())) < len(numbers):
        return False
    if beside_heading and counts_the_columns(numbers):
        return True
    is_long = len(numbers) >= SHORTEST_HEADED_RUN
    if beside_heading and is_long and stands_out_by_order(numbers, below):
        return True
    rules = (are_years, is_count_over_other_values, is_even_run, is_distant_run)
    return any(rule(numbers, below) for rule in rules)


def may_name_the_columns(numbers: Array, below: Array) -> bool:
    """Whether a row that was kept as data is enough like a header to ask about it."""
    if not stands_out_by_order(numbers, below):
        return False
    if len(numbers) >= SHORTEST_EVEN_RUN:
        return True
    if len(numbers) >= SHORTEST_HEADED_RUN and counts_the_columns(numbers):
        return True
    over_decimals = bool((whole(below).mean(axis=0) < 0.5).all())
    return over_decimals and is_whole(numbers) and (len(numbers) > 2 or counts_the_columns(numbers))
