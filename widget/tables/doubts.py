"""Rows and columns that look odd, but may be real. They are kept, and become suggestions.

Each function takes the measurements that are in use, in the file's order and with no gaps.
"""

import re
from typing import NamedTuple

import numpy as np

from dimred import sparse_svd, standard_scaling
from dimred.checks import Array, Mask

FEWEST_ROWS = 6  # In fewer, any row or column may look odd.
DOMINANT_SHARE = 0.5  # Of the first component's variance
DOMINANT_DISTANCE = 5  # In the other rows' standard deviations. It matters in a short table.
CELLS_PER_BLOCK = 100_000  # Standardised at a time, which spares memory

EXTRA_CREDIT = 0.1  # The share of students who may score above full marks
SMALLEST_FULL_MARKS = 10  # The top of a rating scale is no sign of a grade book.

CLASS_NAME = re.compile(r"(?i)(target|class|label|group|cluster|category|species|type)(e?s)?")
LOWEST_CODE, HIGHEST_CODE = -1, 10
SMALLEST_CLASS, SMALLEST_CLASS_SHARE = 3, 0.05  # A count has rare values, and a class code none.

MOSTLY = 0.7  # The share of an index's steps that must be 1: rows may have been deleted.
SHORTEST_INDEX = 8  # From its least value to its greatest. Ratings may rise by chance.
LONG_CODE = 10**7  # Eight digits: more than most counts or prices have


class DominantRow(NamedTuple):
    position: int
    share: float  # Of the first component's variance


def dominant_row(X: Array) -> DominantRow | None:
    """The row that alone makes most of the first component of the standardised X, if one does."""
    if len(X) < FEWEST_ROWS:
        return None
    # The first component holds at least one column's worth of variance, and no row gives more
    # than its own squared length. This spares nearly every long table the SVD.
    if longest_possible_row(X) <= DOMINANT_SHARE * len(X):
        return None
    X = standard_scaling(X).apply(X)
    if (X**2).sum(axis=1).max() <= DOMINANT_SHARE * len(X):
        return None
    scores = sparse_svd(X, k=1, tolerance=1e-3).U[:, 0]
    index = int(abs(scores).argmax())
    others = np.delete(scores, index)
    is_far = abs(scores[index] - others.mean()) > DOMINANT_DISTANCE * others.std(ddof=1)
    share = float(scores[index] ** 2)
    return DominantRow(index, share) if share > DOMINANT_SHARE and is_far else None


def longest_possible_row(X: Array) -> float:
    """The squared length, once standardised, of a row that had every column's extreme."""
    step = 1 + CELLS_PER_BLOCK // len(X)
    total = 0.0
    for start in range(0, X.shape[1], step):
        columns = X[:, start : start + step]
        extremes = np.array([columns.min(axis=0), columns.max(axis=0)])
        total += (standard_scaling(columns).apply(extremes) ** 2).max(axis=0).sum()
    return total


def starts_with_full_marks(X: Array, lacks_id: bool) -> bool:
    """Whether the first row could be what each column is out of, as in a grade book."""
    first, scores = X[0], X[1:]
    is_round = not (first % 5).any() and first.max() >= SMALLEST_FULL_MARKS
    if len(X) < FEWEST_ROWS or not (lacks_id or is_round):
        return False
    if ((scores > first).mean(axis=0) > EXTRA_CREDIT).any():
        return False
    return lacks_id or bool((scores % 5 == 0).mean() < 0.5)


def class_code_columns(X: Array, names: list[str]) -> list[int]:
    """The columns of a few small whole numbers that are named as classes, or stand alone."""
    if len(X) < FEWEST_ROWS:
        return []
    small = (X.min(axis=0) >= LOWEST_CODE) & (X.max(axis=0) <= HIGHEST_CODE)
    coded = np.flatnonzero(small & whole_columns(X)).tolist()
    named = [j for j in coded if CLASS_NAME.fullmatch(names[j])]
    if named or len(coded) != 1:
        return named  # Several such columns are ratings, counts or the factors of a design.
    sizes = np.bincount((X[:, coded[0]] - LOWEST_CODE).astype(int))
    rarest = sizes[sizes > 0].min()
    return coded if rarest >= max(SMALLEST_CLASS, SMALLEST_CLASS_SHARE * len(X)) else []


def index_columns(X: Array) -> list[int]:
    """The columns that mostly go up or down by one, hold each row's rank, or are long codes."""
    whole = np.flatnonzero(whole_columns(X))
    if len(X) < FEWEST_ROWS or not len(whole):
        return []
    W = X[:, whole]
    low, high, steps = W.min(axis=0), W.max(axis=0), np.diff(W, axis=0)
    by_ones = np.maximum((steps == 1).mean(axis=0), (steps == -1).mean(axis=0)) >= MOSTLY
    counts = by_ones & (high - low + 1 >= min(SHORTEST_INDEX, len(X)))

    are_distinct = (np.diff(np.sort(W, axis=0), axis=0) != 0).all(axis=0)
    shuffled = are_distinct & (high - low == len(X) - 1) & (len(X) > SHORTEST_INDEX)
    digits = np.floor(np.log10(np.maximum([low, high], 1)))
    long_codes = are_distinct & (low >= LONG_CODE) & (digits[0] == digits[1])
    # Several columns of ranks are rankings, and several of long numbers are large amounts.
    return [int(j) for j in whole[counts | if_alone(shuffled) | if_alone(long_codes)]]


def if_alone(found: Mask) -> Mask:
    return found if found.sum() == 1 else np.zeros_like(found)


def whole_columns(X: Array) -> Mask:
    whole = X[0] % 1 == 0  # A short cut past the columns of decimals
    whole[whole] = (X[:, whole] == X[:, whole].round()).all(axis=0)
    return np.asarray(whole)
