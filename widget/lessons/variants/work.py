"""What this lesson's figures share: training that gives way, and the digits."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from dimred import Training

from ...comparison.data import Data, table_data, with_colour
from ...comparison.learner import SLICE, STEP_OVERHEAD
from ...comparison.settings import Settings
from ...comparison.sources import named_source
from ...engine.course import Course
from ...engine.figure import Context, Work, finish
from ...engine.settings import S
from ...engine.words import InputError

Found: TypeAlias = dict[str, Any]


def train(context: Context, *trainings: Training) -> Work[None]:
    def slices() -> Iterator[float]:
        for i, each in enumerate(trainings):
            steps = 1 + SLICE // (each.batch * len(each.gradient) + STEP_OVERHEAD)
            while not each.done:
                each.advance(steps)
                yield (i + each.step / each.steps) / len(trainings)

    yield from context.until_stopped(slices())
    if context.stopped:
        raise InputError("problem.training_stopped")


def digits(context: Context) -> Work[Data]:
    yield {"type": "need", "file": "data-digits"}
    source = named_source(context.course, s := Settings(dataset="digits"))
    assert source is not None
    return with_colour(table_data(s, source), s)


def on_digits(data: Data, k: int, corrupt: float = 0, beta: float = 0) -> Training:
    return Training(data.train, k, hidden=(48,), batch=64, rate=0.01, corrupt=corrupt, beta=beta)


def quoted(study: Callable[[S, Context], Work[Found]]) -> Callable[[S, Course], Found]:
    """A figure's own numbers, for the lesson's text."""
    return lambda s, course: finish(study(s, Context(course)))
