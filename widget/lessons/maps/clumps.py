"""Points scattered evenly at random, which t-SNE breaks into clumps at a low perplexity."""

from dataclasses import dataclass

import numpy as np

from dimred.checks import Array
from dimred.neighbours import nearest_neighbours
from dimred.rng import uniforms

from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ..settings import LessonSettings
from .beside import SAMPLES, Experiment, measured, spread, unfold_and_draw

POINTS = 200


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    clumps_perplexity: int = setting(30, Number(2, 30))
    clumps_sample: int = setting(1, SAMPLES)


def experiment(settings: Settings) -> Experiment:
    X = uniforms(settings.clumps_sample, 2 * POINTS).reshape(POINTS, 2)
    return Experiment("clumps", X, 1, room, settings.clumps_sample, settings.clumps_perplexity)


def room(P: Array) -> float:
    """The median distance from a point to its nearest, as a percentage of the points' spread."""
    nearest = P[nearest_neighbours(P, 1)[:, 0]]
    distances = np.sort(np.hypot(*(P - nearest).T))
    return float(100 * distances[len(P) // 2] / spread(P))


def numbers(settings: Settings, course: Course) -> dict[str, float]:
    return measured(experiment(settings))


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    return unfold_and_draw(experiment(settings), context)
