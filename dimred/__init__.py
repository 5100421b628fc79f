"""PCA and autoencoders in NumPy alone.

Read in this order: rng, shapes, scaling, pca, svd, layers, activations, network, loss, adam,
autoencoder, options, training, scoring.

Then, in any order: solids, choosing, sparse, denoising, variational, kernel, neighbours, tsne. The
rest serve those: wiring, batching and divergence set training up, objective gives the two variants'
loss, and checks refuses bad input.
"""

from .activations import Activation
from .autoencoder import Autoencoder
from .divergence import DivergedError
from .kernel import KernelPCA, fit_kernel_pca
from .neighbours import distance_order, neighbours_kept
from .pca import PCA, fit_pca
from .scaling import standard_scaling
from .scoring import reconstruction_error
from .shapes import make_points
from .sparse import Sparse, sparse_svd
from .svd import SVD, truncated_svd
from .training import Training, fit_autoencoder
from .tsne import TSNE, fit_tsne

__all__ = [
    "PCA",
    "SVD",
    "TSNE",
    "Activation",
    "Autoencoder",
    "DivergedError",
    "KernelPCA",
    "Sparse",
    "Training",
    "distance_order",
    "fit_autoencoder",
    "fit_kernel_pca",
    "fit_pca",
    "fit_tsne",
    "make_points",
    "neighbours_kept",
    "reconstruction_error",
    "sparse_svd",
    "standard_scaling",
    "truncated_svd",
]
