"""The data of this lesson's figures."""

import numpy as np

from dimred import fit_pca
from dimred.checks import Array
from dimred.rng import gaussians

from ..comparison.data import Data, table_data, with_colour
from ..comparison.settings import Settings
from ..comparison.sources import named_source
from ..engine.course import Course


def round_cloud(n: int, d: int, seed: int) -> Array:
    """Points with a mean of exactly 0 and a covariance of exactly I, to be stretched at will."""
    pca = fit_pca(X := gaussians(seed, (n, d)), d)
    return np.asarray(pca.encode(X) / np.sqrt(pca.eigenvalues))


def direction(degrees: float) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def whole_table(course: Course, name: str) -> Data:
    """A shipped set, standardised, with no rows kept fresh."""
    s = Settings(dataset=name, holdout=0)
    source = named_source(course, s)
    assert source is not None
    return with_colour(table_data(s, source), s)
