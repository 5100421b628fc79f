"""Data and geometry that the figures of several lessons use."""

from dataclasses import replace

import numpy as np

from dimred import fit_pca
from dimred.checks import Array
from dimred.rng import gaussians

from ..comparison.data import Data, table_data, with_colour
from ..comparison.settings import Settings
from ..comparison.sources import named_source, shipped_name
from ..engine.course import Course
from ..engine.messages import Need

BEYOND_THE_FRAME = 9  # No figure's frame reaches this far from its middle.


def round_cloud(n: int, d: int, seed: int) -> Array:
    """Points with a mean of exactly 0 and a covariance of exactly I, to be stretched at will."""
    X = gaussians(seed, (n, d))
    pca = fit_pca(X, d)
    return np.asarray(pca.encode(X) / np.sqrt(pca.eigenvalues))


def direction(degrees: float) -> Array:
    """The unit vector at that angle from the x axis."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def line_along(v: Array | tuple[float, float], reach: float = BEYOND_THE_FRAME) -> Array:
    """The two ends of a line through the origin, from -reach × v to reach × v."""
    return np.outer([-reach, reach], v)


def need_table(course: Course, name: str) -> Need:
    """The message that has the browser fetch a shipped table."""
    return {"type": "need", "file": f"data-{shipped_name(course, name)}"}


def shipped_table(course: Course, settings: Settings) -> Data:
    """The data of the shipped table that the settings name."""
    settings = replace(settings, dataset=shipped_name(course, settings.dataset))
    source = named_source(course, settings)
    assert source is not None
    return with_colour(table_data(settings, source), settings)


def whole_table(course: Course, name: str) -> Data:
    """A shipped table, standardised, with no rows kept fresh."""
    return shipped_table(course, Settings(dataset=name, holdout=0))
