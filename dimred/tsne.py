"""Exact t-SNE (van der Maaten and Hinton, 2008): a map that keeps each row near its neighbours.

P says how much each pair of rows are neighbours in X, and Q says the same of their places in the
map Z. Gradient descent moves the places until KL(P‖Q) is small.
"""

import numpy as np

from .checks import Array, as_matrix, check_number, check_whole
from .neighbours import squared_distances
from .pca import fit_pca
from .rng import gaussians

MOST_ROWS = 2000  # Each step visits every pair of rows.
EARLY_STEPS, EXAGGERATION = 250, 12  # At first P is exaggerated, so that clusters can gather.
HALVINGS = 24  # Of the range of a Gaussian's log precision, which finds it to five digits


def neighbour_probabilities(X: Array, perplexity: float) -> Array:
    """P (n, n). Each row's Gaussian is so wide that it covers about `perplexity` others."""
    n = len(X)
    others = ~np.eye(n, dtype=bool)
    D = squared_distances(X, X)[others].reshape(n, n - 1)
    D -= D.min(axis=1, keepdims=True)  # It cancels in each row's sum, and keeps that above 0.
    D /= D.mean() or 1
    low, high = np.full(n, -30.0), np.full(n, 50.0)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        precision = np.exp(middle)
        weights = np.exp(-precision[:, None] * D)
        sums = weights.sum(axis=1)
        entropy = np.log(sums) + precision * np.vecdot(weights, D) / sums
        too_wide = entropy > np.log(perplexity)
        low, high = np.where(too_wide, middle, low), np.where(too_wide, high, middle)
    P = np.zeros((n, n))
    P[others] = (weights / sums[:, None]).ravel()
    return (P + P.T) / (2 * n)


def closeness(Z: Array) -> Array:
    """w_ij = 1 / (1 + ‖z_i - z_j‖²), and 0 on the diagonal. Q is w over its sum."""
    squares, ones = (Z**2).sum(axis=1), np.ones(len(Z))
    # One product gives 1 + ‖z_i‖² - 2 z_i·z_j + ‖z_j‖², in half the time of those four terms.
    W = np.column_stack([1 + squares, -2 * Z, ones]) @ np.vstack([ones, Z.T, squares])
    np.reciprocal(W, out=W)
    np.fill_diagonal(W, 0)
    return W


def gradient(P: Array, Z: Array) -> Array:
    """∂KL(P‖Q)/∂z_i = 4 Σ_j (p_ij - q_ij) w_ij (z_i - z_j), for every row."""
    W = closeness(Z)
    pull = W * (-1 / W.sum())  # This is -Q. The next two lines reuse its memory.
    pull += P
    pull *= W
    return 4 * (pull.sum(axis=1)[:, None] * Z - pull @ Z)


class TSNE:
    """A run of t-SNE that can pause. `Z` is the map so far."""

    def __init__(
        self, X: Array, k: int = 2, perplexity: float = 30, seed: int = 1, steps: int = 500
    ) -> None:
        X = as_matrix(X)
        check_whole("the number of rows", len(X), 3, MOST_ROWS)
        check_whole("seed", seed, 0)
        check_whole("steps", steps, 1)
        check_number("perplexity", perplexity)
        if not 1 <= perplexity <= len(X) - 1:
            raise ValueError(f"perplexity is {perplexity}; it must be from 1 to {len(X) - 1}")
        # It starts as a tiny copy of PCA's map, which the seed shakes a little.
        scores = fit_pca(X, k).encode(X)
        self.Z = 1e-4 * scores / (scores[:, 0].std() or 1) + 1e-6 * gaussians(seed, scores.shape)
        self.P = neighbour_probabilities(X, perplexity)
        self.step, self.steps = 0, steps
        self.rate = max(len(X) / EXAGGERATION / 4, 50)
        self.velocity, self.gains = np.zeros_like(self.Z), np.ones_like(self.Z)
        self.early_P = EXAGGERATION * self.P

    def advance(self, steps: int | None = None) -> None:
        """Take that many more steps, or all that remain."""
        if steps is None:
            steps = self.steps
        check_whole("steps", steps, 1)
        for _ in range(min(steps, self.steps - self.step)):
            P, momentum = (self.early_P, 0.5) if self.step < EARLY_STEPS else (self.P, 0.8)
            slope = gradient(P, self.Z)
            # A coordinate that keeps going downhill speeds up, and one that overshoots slows down.
            downhill = slope * self.velocity < 0
            self.gains = np.where(downhill, self.gains + 0.2, np.maximum(0.8 * self.gains, 0.01))
            self.velocity = momentum * self.velocity - self.rate * self.gains * slope
            self.Z = self.Z + self.velocity
            self.step += 1

    @property
    def done(self) -> bool:
        return self.step == self.steps


def fit_tsne(X: Array, k: int = 2, perplexity: float = 30, seed: int = 1) -> Array:
    """Map the rows of X (n, d) to places (n, k). It cannot add a row later, or rebuild one."""
    tsne = TSNE(X, k, perplexity, seed)
    tsne.advance()
    return tsne.Z
