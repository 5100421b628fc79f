"""The work behind one comparison, done in slices so that it can give way, stop and resume."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dimred import PCA, Autoencoder, DivergedError, Training, fit_pca

from ..words import InputError, note
from .comparison import Baseline, Comparison, Errors, row_errors
from .data import labelled, shape_data, table_data
from .recipe import Recipe, code_size, directions_needed, most_k, recipe_for
from .settings import SEEDS, Settings
from .sources import Source

# Work is counted in weights times rows.
SLICE = 900_000  # About 5 ms in a browser
STEP_OVERHEAD = 2_000
RECORDING_WORK, RECORDING_WEIGHTS = 400_000_000, 4_000_000  # These bound time and memory.
SWEEP = (1, 2, 3, 4, 8, 16)
RIVALS = 3

Progress = Iterator[float]  # The share done, from 0 to 1


class Moment(NamedTuple):
    step: int
    model: Autoencoder
    errors: Errors


class Run:
    def __init__(self, settings: Settings, source: Source | None, recording: bool = False) -> None:
        self.settings, self.source, self.recording = settings, source, recording
        self.data = table_data(settings, source) if source else shape_data(settings)
        k = code_size(settings, self.data)
        self._principal = fit_pca(self.data.train, directions_needed(self.data, k))
        self.recipe = recipe_for(settings, self.data, self._principal)
        self.pca = self._pca(k)
        if self.recipe.scaling:
            told = "data.from_pca" if self.recipe.from_pca else "data.principal"
            self.data.notes.append(note(told, count=self.recipe.inputs))
        self.training = self.recipe.start(self.data.train)
        self.seconds = 0.0
        self.history: list[Moment] = []
        self.rivals: dict[int, Autoencoder] = {}  # By network seed
        self.by_k: dict[int, tuple[Errors, Errors]] = {}  # PCA's, then the autoencoder's
        self._last: Comparison | None = None

        rows = len(self.data.train) + len(self.data.fresh)
        weights = self.recipe.weights
        moments = min(1200, RECORDING_WORK // (rows * weights), RECORDING_WEIGHTS // weights)
        self.stride = ceil(settings.steps / max(10, moments))
        self.work = settings.steps * self._step_work(self.recipe)

    def serves(self, settings: Settings, source: Source | None, recording: bool) -> bool:
        """Whether this run has, or can go on to, what these settings ask for."""
        same_table = (source and source.table) is (self.source and self.source.table)
        reachable = self.recording or (not recording and self.training.step <= last_step(settings))
        return same_table and reachable and settings.fit_key() == self.settings.fit_key()

    def train(self, until: int) -> Progress:
        """Train up to that step. A recording always goes to the end."""
        began = perf_counter() - self.seconds
        for done in self._record() if self.recording else self._train(self.training, until):
            self.seconds = perf_counter() - began
            yield done

    def finish(self) -> None:
        """Train in one go, where nothing needs to interrupt."""
        for _ in self.train(last_step(self.settings)):
            pass

    def train_rivals(self) -> Progress:
        """The same network from the next few seeds."""
        for i in range(len(self.rivals), RIVALS):
            recipe = self.recipe._replace(seed=(self.recipe.seed + i) % int(SEEDS.high) + 1)
            training = recipe.start(self.data.train)
            yield from ((i + done) / RIVALS for done in self._train(training, recipe.steps))
            self.rivals[recipe.seed] = training.snapshot()

    def sweep(self) -> Progress:
        """Both methods at several sizes of code."""
        X, sizes = self.data.train, [k for k in SWEEP if k <= most_k(self.data)]
        for i, k in list(enumerate(sizes))[len(self.by_k) :]:
            recipe = recipe_for(replace(self.settings, k=k), self.data, self._principal)
            training = recipe.start(X)
            yield from (
                (i + done) / len(sizes) for done in self._train(training, recipe.steps, recipe)
            )
            pca, net = (row_errors(m, self.data) for m in (self._pca(k), training.snapshot()))
            self.by_k[k] = Errors.from_rows(pca, len(X)), Errors.from_rows(net, len(X))

    def baseline(self, settings: Settings) -> Baseline:
        return Baseline(settings, labelled(self.data, settings), self.recipe, self.pca)

    def moment(self, step: float) -> Moment:
        """The recorded moment nearest to a step."""
        if step >= self.history[-1].step:
            return self.history[-1]
        return self.history[min(round(step / self.stride), len(self.history) - 1)]

    def comparison(self, settings: Settings) -> Comparison:
        """As things stand, or as they stood at the settings' step if that was recorded."""
        step, model = self.training.step, self.training.snapshot()
        if self.recording:
            step, model, _ = self.moment(last_step(settings))
        if self._last is None or self._last.step != step:
            pca = self._last.squared["pca"] if self._last else row_errors(self.pca, self.data)
            squared = {"pca": pca, "autoencoder": row_errors(model, self.data)}
            self._last = Comparison(
                settings, self.data, self.recipe, self.pca, model, step, squared
            )
        return replace(self._last, settings=settings, data=labelled(self.data, settings))

    def _pca(self, k: int) -> PCA:
        return self._principal._replace(components=self._principal.components[:, :k].copy())

    def _step_work(self, recipe: Recipe) -> int:
        return recipe.batch * recipe.weights + STEP_OVERHEAD

    def _train(self, training: Training, until: int, recipe: Recipe | None = None) -> Progress:
        steps = ceil(SLICE / self._step_work(recipe or self.recipe))
        while training.step < until:
            try:
                training.advance(min(steps, until - training.step))
            except DivergedError:
                raise InputError("problem.diverged", rate=f"{training.rate:g}") from None
            yield training.step / training.steps

    def _record(self) -> Progress:
        training, n = self.training, len(self.data.train)
        if self.history and self.history[-1].step == training.steps:
            return
        gauge = training.watch(np.vstack([self.data.train, self.data.fresh]))
        while not self.history or self.history[-1].step < training.steps:
            yield from self._train(training, min(len(self.history) * self.stride, training.steps))
            errors = Errors.from_rows(gauge(), n)
            self.history.append(Moment(training.step, training.snapshot(), errors))


def last_step(settings: Settings) -> int:
    return settings.steps if settings.step is None else min(settings.step, settings.steps)
