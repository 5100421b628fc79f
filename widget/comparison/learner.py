"""One network's training, in slices that can give way, with a record of it if that is wanted."""

from collections.abc import Iterator
from math import ceil
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dimred import Autoencoder, DivergedError
from dimred.checks import Array

from ..engine.words import InputError
from .comparison import Errors
from .data import Data
from .recipe import Recipe

# Work is counted in weights times rows.
SLICE = 900_000  # About 5 ms in a browser
STEP_OVERHEAD = 2_000
RECORDING_WORK, RECORDING_WEIGHTS = 400_000_000, 4_000_000  # These bound time and memory.

Progress = Iterator[float]  # The share done, from 0 to 1


class Moment(NamedTuple):
    step: int
    model: Autoencoder
    errors: Errors


class Learner:
    def __init__(self, recipe: Recipe, data: Data, recording: bool = False) -> None:
        self.recipe, self.data, self.training = recipe, data, recipe.start(data.train)
        self.seconds = 0.0
        self.history: list[Moment] = []
        self._step_work = recipe.batch * recipe.weights + STEP_OVERHEAD
        self.work = recipe.steps * self._step_work
        size = len(data.own) * recipe.weights
        moments = min(1200, RECORDING_WORK // size, RECORDING_WEIGHTS // recipe.weights)
        self.stride = ceil(recipe.steps / max(10, moments))
        if recording:
            X, scaling = np.vstack([data.train, data.fresh]), self.training.model.scaling
            self._rows = scaling.apply(X)
            self._unseen: Array = ((X - scaling.undo(self._rows)) ** 2).sum(axis=1)
            self._record()

    def train(self, until: int) -> Progress:
        """Up to that step. A recording runs on to the next moment that it keeps."""
        training, steps = self.training, ceil(SLICE / self._step_work)
        stride = self.stride if self.history else self.recipe.steps
        if self.history:
            until = min(ceil(until / stride) * stride, training.steps)
        while training.step < until:
            began, last = perf_counter(), min(training.step + steps, until)
            while training.step < last:
                try:
                    training.advance(min(last - training.step, stride - training.step % stride))
                except DivergedError:
                    rate = f"{training.rate:g}"
                    raise InputError("problem.diverged", setting="rate", rate=rate) from None
                if self.history and (training.done or not training.step % stride):
                    self._record()
            self.seconds += perf_counter() - began
            yield training.step / training.steps

    def moment(self, step: float) -> Moment:
        """The recorded moment nearest to a step."""
        if step >= self.history[-1].step:
            return self.history[-1]
        return self.history[min(round(step / self.stride), len(self.history) - 1)]

    def at(self, step: int) -> tuple[int, Autoencoder]:
        """As it stood at that step if that was recorded, or else as it stands."""
        if self.history:
            return self.moment(step)[:2]
        return self.training.step, self.training.snapshot()

    def _record(self) -> None:
        model = self.training.snapshot()
        with np.errstate(over="ignore", invalid="ignore"):
            misses = (model.rebuild_scaled(self._rows) - self._rows) ** 2
            squared = self._unseen + misses @ model.scaling.scale**2
        errors = Errors.from_rows(squared, len(self.data.train))
        self.history.append(Moment(self.training.step, model, errors))
