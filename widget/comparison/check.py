"""The claim that CI checks: a trained linear autoencoder equals PCA."""

from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np

from dimred.scoring import projector

from ..engine.settings import Number, declared
from ..engine.words import InputError
from .run import Run
from .settings import Settings

TOLERANCE = 1e-6
SEEDS = (1, 2, 3)
HARD = [
    (1.3, 0.16, 4),
    (0.4, 0.12, 5),
    (0.4, 0.02, 2),
    (0.5, 0.15, 7),
]  # A constant rate fails here.

Where = tuple[float, float, int]  # curvature, noise, seed


class Case(NamedTuple):
    curvature: float
    noise: float
    seed: int
    train: float  # The gaps between the two methods' errors,
    fresh: float
    subspace: float  # and between their projectors

    @property
    def gap(self) -> float:
        return max(gap if gap == gap else inf for gap in self[3:])

    @property
    def passed(self) -> bool:
        return self.gap <= TOLERANCE


def sweep(full: bool) -> list[Where]:
    rules = [declared(Settings)[name].rule for name in ("curvature", "noise")]
    curvatures, noises = (rule.stops() for rule in rules if isinstance(rule, Number))
    if full:
        return list(product(curvatures, noises, SEEDS))
    return [*product(curvatures[::5], noises[::5], SEEDS), *HARD]


def measure(where: Where) -> Case:
    """Through the same steps as the widget."""
    curvature, noise, seed = where
    s = Settings(curvature=curvature, noise=noise, seed=seed, layers="linear")
    try:
        c = Run(s, None).finish()
    except InputError:  # It diverged.
        return Case(*where, inf, inf, inf)
    pca, net = c.fits["pca"], c.fits["autoencoder"]
    train, fresh = np.abs(np.array(net.errors) - np.array(pca.errors)).tolist()
    apart = np.abs(projector(pca.model, 1) - projector(net.model, 1)).max()
    return Case(*where, train, fresh, float(apart))
