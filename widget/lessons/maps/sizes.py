"""Two clusters of different widths, which t-SNE draws at one size."""

from dataclasses import dataclass

import numpy as np

from dimred.checks import Array
from dimred.rng import gaussians

from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ..settings import LessonSettings
from .beside import SAMPLES, Experiment, measured, spread, unfold_and_draw

PER_CLUSTER = 75
CLEARANCE = 5  # The clusters' middles are this many times the sum of their widths apart.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    ratio: int = setting(1, Number(1, 10))
    sizes_sample: int = setting(1, SAMPLES)


def experiment(settings: Settings) -> Experiment:
    narrow, wide = gaussians(settings.sizes_sample, (2, PER_CLUSTER, 2))
    middle = (CLEARANCE * (1 + settings.ratio), 0)
    X = np.vstack([narrow, settings.ratio * wide + middle])
    return Experiment("sizes", X, 2, width_ratio, settings.sizes_sample)


def width_ratio(P: Array) -> float:
    """The second cluster's spread over the first's."""
    first, second = np.split(P, 2)
    return spread(second) / spread(first)


def numbers(settings: Settings, course: Course) -> dict[str, float]:
    return measured(experiment(settings))


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    return unfold_and_draw(experiment(settings), context)
