"""One yardstick for both methods: how far a rebuilt point lands from the original."""

from typing import Protocol

import numpy as np

from .checks import Array


class Model(Protocol):
    """Any fitted method: it turns points into codes, and codes into rebuilt points."""

    def encode(self, X: Array) -> Array: ...
    def decode(self, Z: Array) -> Array: ...


def squared_errors(model: Model, X: Array) -> Array:
    """The squared distance from each row to its rebuild, (n,)."""
    X_hat = model.decode(model.encode(X))
    return np.asarray(((X_hat - np.asarray(X)) ** 2).sum(axis=1))


def reconstruction_error(model: Model, X: Array) -> float:
    """Squared error, summed over columns and averaged over rows."""
    return float(squared_errors(model, X).mean())


def decoder_basis(model: Model, k: int) -> Array:
    """Orthonormal columns (d, k) that span what a linear decoder can draw."""
    corners = model.decode(np.eye(k + 1, k))  # The k unit codes, and then zero.
    return np.asarray(np.linalg.qr((corners[:k] - corners[k]).T)[0])


def projector(model: Model, k: int) -> Array:
    """The (d, d) projection onto the subspace that a linear decoder spans.

    Two decoders may use different codes for the same subspace. Their projectors are still equal.
    """
    Q = decoder_basis(model, k)
    return Q @ Q.T


def angle_between(a: Model, b: Model, k: int) -> float:
    """The largest angle, in degrees, between the subspaces of two linear decoders."""
    P, Q = decoder_basis(a, k), decoder_basis(b, k)
    sine = float(np.linalg.norm(Q - P @ (P.T @ Q), 2))
    return float(np.degrees(np.arcsin(min(sine, 1.0))))
