"""The two linear variants against their closed forms in PCA's terms: `check --variants`."""

from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np

from dimred import Autoencoder, DivergedError, fit_autoencoder, fit_pca
from dimred.checks import Array
from dimred.denoising import shrinkage
from dimred.rng import gaussians
from dimred.variational import axis_lengths

SEEDS = range(1, 6)
ROWS, K = 300, 2
SPREADS = np.sqrt([3, 1, 0.1, 0.03])  # Along the table's axes: far apart, so each axis is distinct
SIGMAS = (0.5, 1.0)
BETAS = (0.3, 0.6, 2.0)  # The last is above the second variance, so it switches a unit off.
# Training draws noise to the end, so it comes only this near. The angle is in degrees.
TOLERANCES = {"map": 0.02, "length": 0.04, "unused length": 0.1, "angle": 2.0}


class VariantCase(NamedTuple):
    """How far one trained linear variant is from its closed form."""

    variant: str
    strength: float  # corrupt or beta
    seed: int
    gaps: dict[str, float]  # By what is compared

    @property
    def passed(self) -> bool:
        return all(gap <= TOLERANCES[name] for name, gap in self.gaps.items())


def linear_map(net: Autoencoder) -> Array:
    """The (d, d) matrix of a linear network, less its shift."""
    d = len(net.scaling.mean)
    rebuilt = net.decode(net.encode(np.eye(d + 1, d)))
    return np.asarray(rebuilt[:d] - rebuilt[d]).T


def decoder_columns(net: Autoencoder) -> Array:
    """What each code unit of a linear network adds to a rebuild, (d, k), longest first."""
    k = net.sizes[net.middle]
    decoded = net.decode(np.eye(k + 1, k))  # The k unit codes, and then zero
    W = (decoded[:k] - decoded[k]).T
    return np.asarray(W[:, np.argsort(-np.linalg.norm(W, axis=0))])


def angles_to(W: Array, V: Array) -> Array:
    """In degrees, from each column of W to the same column of V, which has length 1."""
    cosines = np.abs((W * V).sum(axis=0)) / np.linalg.norm(W, axis=0)
    return np.asarray(np.degrees(np.arccos(np.minimum(cosines, 1))))


def seeded_table(seed: int) -> Array:
    """Normal rows with the given spreads, turned at random and moved off the origin."""
    d = len(SPREADS)
    rotation, _ = np.linalg.qr(gaussians(seed + 50, (d, d)))
    return np.asarray(2 + gaussians(seed, (ROWS, d)) * SPREADS @ rotation)


def denoising_gaps(X: Array, corrupt: float, seed: int) -> dict[str, Array]:
    """Train a linear denoising network, and compare its map with the closed form."""
    net = fit_autoencoder(X, K, activation="linear", seed=seed, corrupt=corrupt)
    pca = fit_pca(X, K)
    V = pca.components
    return {"map": np.abs(linear_map(net) - V * shrinkage(pca, corrupt) @ V.T)}


def variational_gaps(X: Array, beta: float, seed: int) -> dict[str, Array]:
    """Train a linear variational network, and compare its decoder with the closed form."""
    net = fit_autoencoder(X, K, activation="linear", seed=seed, beta=beta)
    pca = fit_pca(X, K)
    W = decoder_columns(net)
    lengths = axis_lengths(pca, beta)
    length_gaps = np.abs(np.linalg.norm(W, axis=0) - lengths)
    used = lengths > 0
    return {
        "length": length_gaps[used],
        "unused length": length_gaps[~used],
        "angle": angles_to(W, pca.components)[used],
    }


def measure(variant: str, strength: float, seed: int) -> VariantCase:
    """Train one variant on one table, and find its largest gap of each kind."""
    find_gaps = denoising_gaps if variant == "denoising" else variational_gaps
    try:
        gaps = find_gaps(seeded_table(seed), strength, seed)
    except DivergedError:
        return VariantCase(variant, strength, seed, {"map": inf})
    largest = {name: float(values.max()) for name, values in gaps.items() if values.size}
    return VariantCase(variant, strength, seed, largest)


def measure_all() -> list[VariantCase]:
    cases = [*product(["denoising"], SIGMAS, SEEDS), *product(["variational"], BETAS, SEEDS)]
    return [measure(*case) for case in cases]
