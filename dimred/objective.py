"""The loss that training makes small, with any input noise and KL term, and its linear optimum.

The loss is the mean of ‖x - x̂‖² + 2β KL, where x̂ is rebuilt from a noisy input and a drawn code.
With no noise and no KL term it is the plain error, whose linear optimum is PCA's.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from .autoencoder import Autoencoder
from .checks import Array
from .denoising import shrinkage
from .network import Network
from .pca import PCA
from .variational import Sampling
from .wiring import training_layers

DRAWS = 10_000  # This many squared normals have a mean that is good to about 1.4%.
CHUNK = 1000  # Rows at a time, since each layer keeps copies of them
SEED = 86028121  # A fixed seed gives the same estimate each time.


def variant_loss(model: Autoencoder, X: Array, corrupt: float, beta: float) -> float:
    """Estimate the loss on the rows of X, in their units, of a model trained with these values."""
    rows = model.scaling.apply(X)
    # A scaling that keeps only some directions loses this much before the network sees the rows.
    lost_in_scaling = ((X - model.scaling.undo(rows)) ** 2).sum(axis=1).mean()
    rows = np.tile(rows, (ceil(DRAWS / len(rows)), 1))
    gradient = np.empty_like(model.theta)  # Nothing goes backward.
    total = 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, len(rows), CHUNK):
            chunk = rows[start : start + CHUNK]
            layers = training_layers(model, gradient, len(chunk), SEED + start, corrupt, beta)
            misses = Network(layers).forward(chunk.T).T - chunk
            kl = sum(layer.kl() for layer in layers if isinstance(layer, Sampling))
            total += (misses**2 @ model.scaling.scale**2).sum() + 2 * beta * kl * len(chunk)
    return float(lost_in_scaling + total / len(rows)) if np.isfinite(total) else np.inf


class LinearOptimum(NamedTuple):
    """How the best linear network does."""

    loss: float
    error: float  # On clean rows, at each code's mean


def linear_optimum(pca: PCA, corrupt: float, beta: float) -> LinearOptimum:
    """The least loss that a linear network can have on PCA's training rows, and its error then."""
    k = pca.components.shape[1]
    pca = pca.first(int((pca.eigenvalues[:k] > 0).sum()))
    kept, discarded = np.split(pca.eigenvalues, [pca.components.shape[1]])
    factor = shrinkage(pca, corrupt)
    signal = factor * kept  # The variance along each axis that a noisy input still gives away
    loss = kept - signal
    if beta:
        # A unit is used if its signal exceeds β. It then misses β, at a KL of ½ log(signal / β).
        ratio = np.maximum(signal / beta, 1)
        loss += np.minimum(signal, beta) + beta * np.log(ratio)
        factor = factor * (1 - 1 / ratio)
    error = kept * (1 - factor) ** 2
    return LinearOptimum(float(discarded.sum() + loss.sum()), float(discarded.sum() + error.sum()))
