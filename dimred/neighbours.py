"""How well a map Z keeps the layout of the rows X, nearby and as a whole.

Neither measure needs a rebuild, so they can score any method that gives each row a place.
"""

import numpy as np

from .checks import Array, Indices, as_matrix, check_whole

ROUNDING = 1e-12  # Of the variance: squared distances that differ by less are equal.
MOST_ROWS = 5000  # Every pair of rows is measured, so memory grows as n².


def squared_distances(A: Array, B: Array) -> Array:
    """‖a - b‖² from each row a of A to each row b of B."""
    middle = B.mean(axis=0)  # Far from the origin, the sum below would lose its last digits.
    A, B = A - middle, B - middle
    squared = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return np.maximum(squared, 0)


def distances_to_others(X: Array) -> Array:
    """Squared distances (n, n), with infinity from a row to itself, so that it is no neighbour."""
    D = squared_distances(X, X)
    np.fill_diagonal(D, np.inf)
    return D


def nearest_neighbours(X: Array, count: int) -> Indices:
    """For each row, the indices of the `count` other rows that are nearest, in no order."""
    return np.argpartition(distances_to_others(X), count - 1, axis=1)[:, :count]


def neighbours_in_common(X: Array, Z: Array, count: int) -> Indices:
    """For each row, how many of its nearest neighbours in Z are also its nearest in X.

    Rows that tie for the last of those places in X all count, as in a table of ratings.
    """
    D = distances_to_others(X)
    reach = np.partition(D, count - 1, axis=1)[:, [count - 1]]
    true_distances = np.take_along_axis(D, nearest_neighbours(Z, count), axis=1)
    return (true_distances <= reach + ROUNDING * X.var(axis=0).sum()).sum(axis=1)


def neighbours_kept(X: Array, Z: Array, count: int = 10) -> float:
    """The mean share of each row's nearest neighbours in X that are also its nearest in Z."""
    X, Z = checked_pair(X, Z)
    check_whole("count", count, 1, len(X) - 1)
    return float(neighbours_in_common(X, Z, count).mean() / count)


def distance_order(X: Array, Z: Array) -> float:
    """Spearman's rank correlation of all distances in X with those in Z: 1 if in the same order."""
    X, Z = checked_pair(X, Z)
    a, b = distance_ranks(X), distance_ranks(Z)
    lengths = np.sqrt((a @ a) * (b @ b))
    return float(a @ b / lengths) if lengths else 0.0


def distance_ranks(X: Array) -> Array:
    """Each pair of rows' rank by distance, less the mean rank. Ties share the mean of theirs."""
    distances = squared_distances(X, X)[np.tri(len(X), k=-1, dtype=bool)]
    order = distances.argsort()
    rising = distances[order]
    ranks = np.empty(len(distances))
    ranks[order] = (rising.searchsorted(rising, "left") + rising.searchsorted(rising, "right")) / 2
    return ranks - ranks.mean()


def checked_pair(X: Array, Z: Array) -> tuple[Array, Array]:
    X, Z = as_matrix(X), as_matrix(Z, "Z")
    check_whole("the number of rows", len(X), 2, MOST_ROWS)
    if len(Z) != len(X):
        raise ValueError(f"Z has {len(Z)} rows; it needs one for each of the {len(X)} rows of X")
    return X, Z
