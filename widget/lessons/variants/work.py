"""What this lesson's figures share: training that gives way, the digits, and the prior's circle."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from dimred import Training

from ...comparison.data import Data
from ...comparison.learner import SLICE, STEP_OVERHEAD
from ...comparison.settings import Settings
from ...draw.chart import Frame
from ...engine.course import Course
from ...engine.figure import Context, Work, finish
from ...engine.settings import S
from ...engine.words import InputError
from ..samples import need_table, shipped_table

PRIOR_RADIUS = 2  # In standard deviations

Results: TypeAlias = dict[str, Any]  # What a figure works out, by the names that a lesson quotes


def train(context: Context, *trainings: Training) -> Work[None]:
    """Run each training to its end, in slices. If the reader stops it, raise InputError."""

    def slices() -> Iterator[float]:
        for i, training in enumerate(trainings):
            step_work = training.batch_size * len(training.gradient) + STEP_OVERHEAD
            while not training.done:
                training.advance(1 + SLICE // step_work)
                yield (i + training.step / training.steps) / len(trainings)

    yield from context.until_stopped(slices())
    if context.stopped:
        raise InputError("problem.training_stopped")


def digits(context: Context) -> Work[Data]:
    """Fetch the handwritten digits, split as the main widget splits them."""
    yield need_table(context.course, "digits")
    return shipped_table(context.course, Settings(dataset="digits"))


def digits_training(data: Data, k: int, corrupt: float = 0, beta: float = 0) -> Training:
    """A network for the digits that is small enough for a browser to train in seconds."""
    return Training(data.train, k, hidden=(48,), batch=64, rate=0.01, corrupt=corrupt, beta=beta)


def prior_circle(frame: Frame) -> str:
    """A circle around most of a variational network's prior, N(0, 1)."""
    angles = np.linspace(0, 2 * np.pi, 49)
    return frame.line(PRIOR_RADIUS * np.column_stack([np.cos(angles), np.sin(angles)]), "outline")


def quoted(study: Callable[[S, Context], Work[Results]]) -> Callable[[S, Course], Results]:
    """Turn a figure's sliced work into a plain function, whose numbers the lesson can quote."""
    return lambda settings, course: finish(study(settings, Context(course)))
