"""Three clusters in a row with unequal gaps, which t-SNE evens out."""

from dataclasses import dataclass

import numpy as np

from dimred.checks import Array
from dimred.rng import gaussians

from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ..settings import LessonSettings
from .beside import SAMPLES, Experiment, measured, unfold_and_draw

PER_CLUSTER = 50
FIRST_GAP = 10  # Between the clusters' middles, in their standard deviations


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    far: int = setting(1, Number(1, 8))  # The second gap over the first
    gaps_sample: int = setting(1, SAMPLES)


def experiment(settings: Settings) -> Experiment:
    middles = FIRST_GAP * np.array([[0, 0], [1, 0], [1 + settings.far, 0]])
    clusters = gaussians(settings.gaps_sample, (3, PER_CLUSTER, 2)) + middles[:, None]
    return Experiment("gaps", clusters.reshape(-1, 2), 3, gap_ratio, settings.gaps_sample)


def gap_ratio(P: Array) -> float:
    """The distance from the second cluster to the third, over that from the first to the second."""
    first, second, third = (cluster.mean(axis=0) for cluster in np.split(P, 3))
    return float(np.hypot(*(third - second)) / np.hypot(*(second - first)))


def numbers(settings: Settings, course: Course) -> dict[str, float]:
    return measured(experiment(settings))


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    return unfold_and_draw(experiment(settings), context)
