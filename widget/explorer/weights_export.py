"""The fitted methods' weights as plain values, for a JSON file."""

from typing import Any

from dimred import PCA, Autoencoder, KernelPCA
from dimred.kernel import KernelMap
from dimred.scaling import Scaling

from ..comparison.comparison import Comparison
from ..comparison.recipe import Recipe


def weights(comparison: Comparison) -> dict[str, Any]:
    """All that is needed to repeat PCA, the autoencoder and kernel PCA elsewhere."""
    data = comparison.data
    saved = {"columns": data.columns, "scaling": as_lists(data.scaling), "log": data.log}
    if "pca" in comparison.fits:
        saved["pca"] = as_lists(comparison.pca)
    if comparison.network:
        saved["autoencoder"] = network_weights(*comparison.network)
    kernel = comparison.models.get("kernel")
    if isinstance(kernel, KernelPCA):
        saved["kernel"] = {
            "mean": kernel.mean.tolist(),
            "encoder": kernel_weights(kernel.encoder),
            "decoder": kernel_weights(kernel.decoder),
        }
    return saved


def network_weights(net: Autoencoder, recipe: Recipe, step: int) -> dict[str, Any]:
    """The network's scaling and its layers, from input to output."""
    half = [recipe.activation for _ in recipe.hidden] + ["linear"]
    activations = half + half  # The encoder's, and then the decoder's
    layers = [
        {"weights": W[:, :-1].tolist(), "biases": W[:, -1].tolist(), "activation": activation}
        for W, activation in zip(net.layers, activations, strict=True)
    ]
    return {"step": step, "scaling": as_lists(net.scaling), "layers": layers}


def kernel_weights(half: KernelMap) -> dict[str, Any]:
    """Kernel PCA's encoder or decoder: y = Σ_i exp(-gamma ‖x - points_i‖²) weights_i + biases."""
    return {
        "gamma": half.gamma,
        "points": half.points.tolist(),
        "weights": half.weights.tolist(),
        "biases": half.bias.tolist(),
    }


def as_lists(arrays: PCA | Scaling) -> dict[str, Any]:
    """The arrays of a named tuple as nested lists, by name."""
    return {name: array.tolist() for name, array in arrays._asdict().items() if array is not None}
