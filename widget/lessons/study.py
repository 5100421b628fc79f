"""Training the networks of a lesson's figure in view of the reader."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from dimred import Training

from ..comparison.learner import SLICE, STEP_OVERHEAD
from ..draw.markup import join
from ..engine.course import Course
from ..engine.figure import Context, Drawing, Work, finish
from ..engine.messages import Preview
from ..engine.progress import with_previews
from ..engine.settings import S

Results: TypeAlias = dict[str, Any]  # What a figure works out, by the names that a lesson quotes


class Study:
    """Networks to train side by side, and the function that measures them as they stand."""

    def __init__(self, trainings: Sequence[Training], measure: Callable[[], Results]) -> None:
        self._trainings = trainings
        self._measure = measure
        self._final: Results | None = None

    @property
    def slowest(self) -> Training:
        return min(self._trainings, key=lambda training: training.step / training.steps)

    def train(self) -> Iterator[float]:
        """Run every training to its end, in slices, yielding the share of the work done."""
        while not (training := self.slowest).done:
            step_work = training.batch_size * len(training.gradient) + STEP_OVERHEAD
            training.advance(1 + SLICE // step_work)
            yield sum(each.step / each.steps for each in self._trainings) / len(self._trainings)

    def results(self) -> Results:
        """Measure the networks. Once they have finished, that is done only once."""
        if not self.slowest.done:
            return self._measure()
        if self._final is None:
            self._final = self._measure()
        return self._final


def train_and_draw(
    study: Study, drawing_of: Callable[[Results], Drawing], context: Context
) -> Work[Drawing]:
    """Draw a study as it trains, and when it ends or is stopped. Only the end gets a verdict."""
    words = context.course.words

    def preview() -> Preview:
        slots = drawing_of(study.results()).slots | {"verdict": join([words("verdict.learning")])}
        return {"type": "preview", "slots": slots, "kind": "", "whole": True, "live": True}

    yield from with_previews(context.until_stopped(study.train()), preview, context)
    drawing, slowest = drawing_of(study.results()), study.slowest
    if slowest.done:
        return drawing
    stopped = words("verdict.stopped", step=slowest.step, steps=slowest.steps)
    return Drawing(drawing.slots | {"verdict": join([stopped])}, keep=False)


def quoted(start: Callable[[S, Context], Study | Work[Study]]) -> Callable[[S, Course], Results]:
    """Turn a figure's study into a plain function, whose numbers the lesson can quote."""

    def numbers(settings: S, course: Course) -> Results:
        context = Context(course)
        started = start(settings, context)
        study = started if isinstance(started, Study) else finish(started)
        finish(context.until_stopped(study.train()))
        return study.results()

    return numbers
