"""PCA and autoencoders in NumPy alone.

Read in this order: rng, shapes, scaling, pca, svd, layers, activations, network, loss, adam,
autoencoder, training, scoring. Then sparse, for the second lesson.
"""

from .activations import Activation
from .autoencoder import Autoencoder
from .pca import PCA, fit_pca
from .scaling import standard_scaling
from .scoring import reconstruction_error
from .shapes import make_points
from .sparse import Sparse, sparse_svd
from .svd import SVD, truncated_svd
from .training import DivergedError, Training, fit_autoencoder

__all__ = [
    "PCA",
    "SVD",
    "Activation",
    "Autoencoder",
    "DivergedError",
    "Sparse",
    "Training",
    "fit_autoencoder",
    "fit_pca",
    "make_points",
    "reconstruction_error",
    "sparse_svd",
    "standard_scaling",
    "truncated_svd",
]
