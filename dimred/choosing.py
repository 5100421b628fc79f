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
    shuffled = (np.take_along_axis(X, order, axis=0) for order in orders)
    return np.asarray(np.max([fit_pca(table).eigenvalues for table in shuffled], axis=0))


def above_chance(eigenvalues: Array, chance: Array) -> int:
    """Count the components before the first that chance can match."""
    for count, (eigenvalue, by_chance) in enumerate(zip(eigenvalues, chance, strict=True)):
        if eigenvalue <= by_chance:
            return count
    return len(eigenvalues)
