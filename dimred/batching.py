"""The rows that each step of training sees."""

from collections.abc import Iterator
from itertools import count, repeat

from .checks import Array
from .rng import BATCH_STREAM, permutation


def batches(X: Array, target: Array, n: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Inputs and targets as columns, n at a time, without end."""
    if n == len(X):
        return repeat((X.T.copy(), target.T.copy()))
    return mini_batches(X, target, n, seed)


def mini_batches(X: Array, target: Array, n: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Reshuffle on each pass through the data, and skip the rows that fill no whole batch."""
    X, target = X.copy(), target.copy()  # These have each row's numbers together, as `take` needs.
    used = len(X) - len(X) % n
    for epoch in count():
        order = permutation(BATCH_STREAM * int(seed) + epoch, len(X))
        for rows in order[:used].reshape(-1, n):
            yield X.take(rows, axis=0).T, target.take(rows, axis=0).T  # Quicker than X[rows]
