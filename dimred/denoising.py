"""A denoising autoencoder (Vincent et al., 2008) is the same network behind one more layer.

That layer spoils each input, while the target stays clean. So the network has to learn where
points belong, and cannot get by with copying them.
"""

from collections.abc import Iterator

from .checks import Array
from .pca import PCA


class Corruption:
    """y = x + σ ε, with new standard normals ε at every step."""

    def __init__(self, sigma: Array, noise: Iterator[Array]) -> None:
        self.sigma, self.noise = sigma, noise

    def forward(self, x: Array) -> Array:
        return x + self.sigma * next(self.noise)

    def backward(self, dy: Array) -> Array:
        return dy


def shrinkage(pca: PCA, sigma: float) -> Array:
    """The factor λ_j / (λ_j + σ²) for each code j.

    With linear layers the best denoising network is PCA, with its codes multiplied by these.
    """
    kept = pca.eigenvalues[: pca.components.shape[1]]
    return kept / (kept + sigma**2)
