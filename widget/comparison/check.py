"""The claim that CI checks: a trained linear autoencoder equals PCA."""

from itertools import product
from math import inf, isnan
from typing import NamedTuple

import numpy as np

from dimred.scoring import projector

from ..engine.settings import Number, declared
from ..engine.words import InputError
from .run import Run
from .settings import Settings

Where = tuple[float, float, int]  # curvature, noise, seed

TOLERANCE = 1e-6  # A hundredth of the last digit that the widget shows
SEEDS = (1, 2, 3)
QUICK_STRIDE = 5  # The quick check takes every fifth stop of each slider,
# and these settings, at which training with a constant rate fails.
HARD: list[Where] = [(1.3, 0.16, 4), (0.4, 0.12, 5), (0.4, 0.02, 2), (0.5, 0.15, 7)]


class LinearCase(NamedTuple):
    """How far a trained linear network is from PCA, at one setting."""

    curvature: float
    noise: float
    seed: int
    train: float  # The gaps between the two methods' errors,
    fresh: float
    subspace: float  # and between their projectors

    @property
    def gap(self) -> float:
        """The largest of the three gaps. NaN counts as infinite."""
        return max(inf if isnan(gap) else gap for gap in (self.train, self.fresh, self.subspace))

    @property
    def passed(self) -> bool:
        return self.gap <= TOLERANCE


def sweep(full: bool) -> list[Where]:
    """The settings to check: every stop of both sliders if `full`, or else a sample."""
    curvatures, noises = slider_stops("curvature"), slider_stops("noise")
    if full:
        return list(product(curvatures, noises, SEEDS))
    return [*product(curvatures[::QUICK_STRIDE], noises[::QUICK_STRIDE], SEEDS), *HARD]


def slider_stops(name: str) -> list[float]:
    rule = declared(Settings)[name].rule
    assert isinstance(rule, Number)
    return rule.stops()


def measure(where: Where) -> LinearCase:
    """Train a linear network just as the widget does, and measure how far it ends from PCA."""
    curvature, noise, seed = where
    settings = Settings(curvature=curvature, noise=noise, seed=seed, layers="linear")
    try:
        fits = Run(settings, None).finish().fits
    except InputError:  # It diverged.
        return LinearCase(*where, inf, inf, inf)
    pca, net = fits["pca"], fits["autoencoder"]
    train, fresh = np.abs(np.array(net.errors) - np.array(pca.errors)).tolist()
    subspace = np.abs(projector(pca.model, 1) - projector(net.model, 1)).max()
    return LinearCase(*where, train, fresh, float(subspace))
