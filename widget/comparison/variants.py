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
SIGMAS, BETAS = (0.5, 1.0), (0.3, 0.6, 2.0)
SPREADS = np.sqrt([3, 1, 0.1, 0.03])
TOLERANCES = {"map": 0.02, "length": 0.04, "unused length": 0.1, "angle": 2.0}


class Case(NamedTuple):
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
    drawn = net.decode(np.eye(k + 1, k))
    W = (drawn[:k] - drawn[k]).T
    return np.asarray(W[:, np.argsort(-np.linalg.norm(W, axis=0))])


def angles_to(W: Array, V: Array) -> Array:
    """In degrees, from each column of W to the same column of V, which has length 1."""
    cosines = np.abs((W * V).sum(axis=0)) / np.linalg.norm(W, axis=0)
    return np.asarray(np.degrees(np.arccos(np.minimum(cosines, 1))))


def measure(variant: str, strength: float, seed: int) -> Case:
    X = 2 + gaussians(seed, (300, 4)) * SPREADS @ np.linalg.qr(gaussians(seed + 50, (4, 4)))[0]
    pca, denoising = fit_pca(X, 2), variant == "denoising"
    corrupt, beta, V = strength * denoising, strength * (not denoising), pca.components
    try:
        net = fit_autoencoder(X, 2, activation="linear", seed=seed, corrupt=corrupt, beta=beta)
    except DivergedError:
        return Case(variant, strength, seed, {"map": inf})
    if denoising:
        gaps = {"map": np.abs(linear_map(net) - V * shrinkage(pca, corrupt) @ V.T)}
    else:
        W, wanted = decoder_columns(net), axis_lengths(pca, beta)
        off, used = np.abs(np.linalg.norm(W, axis=0) - wanted), wanted > 0
        gaps = {"length": off[used], "unused length": off[~used], "angle": angles_to(W, V)[used]}
    return Case(variant, strength, seed, {n: float(g.max()) for n, g in gaps.items() if g.size})


def measure_all() -> list[Case]:
    where = [*product(["denoising"], SIGMAS, SEEDS), *product(["variational"], BETAS, SEEDS)]
    return [measure(*each) for each in where]
