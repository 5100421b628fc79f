"""Telling measurements from the columns of numbers that only count or identify the rows."""

import re
from math import log10

import numpy as np

from dimred.checks import Array, Indices

# "ID" is the same in most languages. The rest are how pandas and R spell a blank name.
ID_NAME = re.compile(r"(?i:(?<![a-z])id(?![a-z]| *[(\[])|^unnamed: 0|^\.\.\.1$)|[a-z]I[Dd]$")


def find_ids(X: Array, names: list[str], spelt: dict[int, list[str]], nameless: bool) -> Indices:
    """X holds the number columns, without totals. Names are blank where the file gave none.

    `nameless` says that no column of text could name the rows, so that some number may.
    """
    n, d = X.shape
    if n < 2 or not d:
        return np.arange(0)
    hopeful = np.flatnonzero(~(np.nan_to_num(X[:20]) % 1).any(axis=0))
    whole = hopeful[~(np.nan_to_num(X[:, hopeful]) % 1).any(axis=0)]
    W = X[:, whole]
    filled, steps = (~np.isnan(W)).sum(axis=0), np.diff(W, axis=0)
    low, high = np.fmin.reduce(W), np.fmax.reduce(W)
    distinct = (np.diff(np.sort(W, axis=0), axis=0) != 0).all(axis=0) & (2 * filled > n)

    fewest = 4 + 2 * log10(d)  # Among many columns, a few rows may count by chance.
    in_order = np.fmax((steps == 1).mean(axis=0), (steps == -1).mean(axis=0)) >= 0.7
    in_order &= high - low >= np.fmin(filled - 1, 5)  # Ratings may rise by chance.
    shuffled = distinct & (high - low == filled - 1)
    counts = (in_order & (filled >= fewest)) | (shuffled & (filled >= 2 * fewest))

    digits = np.floor(np.log10(np.fmax(low, 1))) + 1
    even = distinct & (low > 0) & (high < 10**digits) & (filled >= 6) & (W % 10 != 0).any(axis=0)
    first, rising = whole == 0, (steps > 0).all(axis=0)
    coded = even & (
        (digits >= 7) | (first & ((nameless & (digits >= 6)) | (rising & (digits >= 3))))
    )
    if 2 * (abs(X[:20]) >= 1e5).mean() > 1:  # A table of large numbers, such as populations
        coded &= first & rising
    for i in np.flatnonzero(coded)[:50].tolist():
        counts[i] |= not follows_another(X, whole[i])

    named = [bool(ID_NAME.search(names[j])) or is_padded(spelt.get(j, [])) for j in whole.tolist()]
    index = first & distinct & (any(names) and not names[0])
    sure = np.array(named, dtype=bool) | index
    # A counter beside one other column is that column's time, dose or place.
    return whole[sure | (counts & (d - (sure | counts).sum() >= 2))]  # type: ignore[no-any-return]


def is_padded(cells: list[str]) -> bool:
    """007 is a code, and so is a number too long to compute with."""
    return any(re.fullmatch(r"0\d{2,}|\d{16,}", cell) for cell in cells[:2000])


def follows_another(X: Array, column: int) -> bool:
    """Whether it is plainly correlated with some other column, as a measurement may be."""
    sample = X[:2000, [column, *(j for j in range(min(X.shape[1], 50)) if j != column)]]
    sample = sample - np.nan_to_num(sample).sum(axis=0) / np.fmax((sample == sample).sum(axis=0), 1)
    sample = np.nan_to_num(sample / np.fmax(np.fmax.reduce(abs(sample)), 1e-300))
    sample /= np.fmax(np.linalg.norm(sample, axis=0), 1e-300)
    strongest = abs(sample[:, 0] @ sample[:, 1:]).max(initial=0)
    return bool(strongest > min(0.9, max(0.5, 2.9 / len(sample) ** 0.5)))
