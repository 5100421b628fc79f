"""How many components to keep: Horn's parallel analysis."""

import numpy as np

from .checks import Array, as_matrix
from .pca import fit_pca
from .rng import uniforms

SHUFFLES = 19  # So pure noise beats them all one time in twenty.


def chance_eigenvalues(X: Array, seed: int = 1) -> Array:
    """The most that each eigenvalue (d,) reaches when every column is shuffled on its own.

    Shuffling keeps each column's spread, and destroys whatever links it to the others.
    """
    X = as_matrix(X)
    orders = uniforms(seed, SHUFFLES * X.size).reshape(SHUFFLES, *X.shape).argsort(axis=1)
    found = [fit_pca(np.take_along_axis(X, order, axis=0)).eigenvalues for order in orders]
    return np.asarray(np.max(found, axis=0))


def above_chance(eigenvalues: Array, chance: Array) -> int:
    """The components before the first that chance can match."""
    return int(np.cumprod(eigenvalues > chance).sum())
