"""One network's training, in slices that can give way, with a record of it if that is wanted."""

from bisect import bisect_left
from collections.abc import Iterator
from math import ceil
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dimred import Autoencoder, DivergedError
from dimred.checks import Array

from ..engine.words import InputError
from .attempts import Attempts
from .comparison import Errors, scored
from .data import Data
from .recipe import Recipe

# Work is counted in weights times rows.
SLICE = 900_000  # About 5 ms in a browser
STEP_OVERHEAD = 2_000  # What a step costs in Python, however small the network
RECORDING_WORK = 400_000_000  # Bounds the time spent on scoring a recording's moments
RECORDING_WEIGHTS = 4_000_000  # Bounds the memory that they take
MOST_MOMENTS = 1200  # One for each of the usual steps
FEWEST_MOMENTS = 10  # Enough to draw a curve, whatever they cost

Slices = Iterator[float]  # The share done, from 0 to 1


class Moment(NamedTuple):
    """The network and its errors at one recorded step."""

    step: int
    model: Autoencoder
    errors: Errors
    recipe: Recipe


def recording_stride(recipe: Recipe, rows: int) -> int:
    """The steps from one recorded moment to the next: as few as time and memory allow."""
    moments = min(
        MOST_MOMENTS, RECORDING_WORK // (rows * recipe.weights), RECORDING_WEIGHTS // recipe.weights
    )
    return ceil(recipe.steps / max(FEWEST_MOMENTS, moments))


class Learner:
    """Trains one recipe in slices. If `recording`, it keeps moments along the way in `history`."""

    def __init__(self, recipe: Recipe, data: Data, recording: bool = False) -> None:
        self.recipe = recipe
        self.data = data
        self.training = Attempts(recipe, data.train)
        self.seconds = 0.0
        self.diverged = False
        self.history: list[Moment] = []
        self._step_work = recipe.batch * recipe.weights + STEP_OVERHEAD
        self.work = recipe.tries * recipe.steps * self._step_work
        self.stride = recording_stride(recipe, len(data.original))
        if recording:
            X = np.vstack([data.train, data.fresh])
            scaling = self.training.snapshot().scaling
            self._scaled_rows = scaling.apply(X)
            self._lost_in_scaling: Array = ((X - scaling.undo(self._scaled_rows)) ** 2).sum(axis=1)
            self._record()

    def train(self, until: int) -> Slices:
        """Train up to that step, a slice at a time. A recording gets a moment at that step too."""
        while self.training.step < until:
            began = perf_counter()
            try:
                self._train_slice(until)
            except DivergedError:
                self.diverged = True
                rate = f"{self.recipe.rate:g}"
                raise InputError("problem.diverged", setting="rate", rate=rate) from None
            self.seconds += perf_counter() - began
            yield self.training.progress

    def _train_slice(self, until: int) -> None:
        """Do one slice's worth of steps, and record each moment that they reach."""
        training = self.training
        allowed = ceil(SLICE / self._step_work)
        while allowed > 0 and training.step < until:
            goal = until
            if self.history:
                goal = min(until, (training.step // self.stride + 1) * self.stride)
            steps = min(allowed, goal - training.step)
            training.advance(steps)
            allowed -= steps
            if self.history and training.step == goal:
                self._record()

    def record_stop(self) -> None:
        """Add the step at which training stands to a recording, though it is between strides."""
        if self.history and self.training.step > self.history[-1].step:
            self._record()

    def moment(self, step: float) -> Moment:
        """The moment that was recorded at a step, or else at the nearest whole stride."""
        moment = self._first_moment_from(step)
        if moment.step <= step:
            return moment
        return self._first_moment_from(round(step / self.stride) * self.stride)

    def _first_moment_from(self, step: float) -> Moment:
        """The first moment at or after a step, or the last of all if there is none."""
        index = bisect_left(self.history, step, key=lambda moment: moment.step)
        return self.history[min(index, len(self.history) - 1)]

    def at(self, step: int) -> tuple[int, Autoencoder, Recipe]:
        """The network at that step if that was recorded, or else as it stands."""
        if self.history and not self.history[-1].step < self.training.step <= step:
            moment = self.moment(step)
            return moment.step, moment.model, moment.recipe
        return self.training.step, self.training.snapshot(), self.training.recipe

    def _record(self) -> None:
        model, recipe = self.training.snapshot(), self.training.recipe
        if recipe is self.recipe and self.data.missing is None:
            with np.errstate(over="ignore", invalid="ignore"):
                misses = (model.rebuild_scaled(self._scaled_rows) - self._scaled_rows) ** 2
                squared = self._lost_in_scaling + misses @ model.scaling.scale**2
            errors = Errors.from_rows(squared, len(self.data.train))
        else:  # A second try scales the rows differently, and filled cells do not count.
            errors = scored(model, self.data).errors
        self.history.append(Moment(self.training.step, model, errors, recipe))
