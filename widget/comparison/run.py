"""The work behind one comparison, done in slices so that it can give way, stop and resume."""

from collections.abc import Sequence
from typing import Any

from dimred import fit_pca
from dimred.scoring import Model

from ..engine.words import Note, note
from .comparison import Comparison, Fit, scored
from .data import shape_data, table_data, with_colour
from .learner import Learner, Slices
from .methods import KERNEL_ROWS, Method, Problem, methods_for
from .recipe import Recipe, code_size, directions_needed
from .settings import Settings
from .sources import Source


class Fitting:
    """Every method, on one problem."""

    def __init__(
        self, problem: Problem, methods: Sequence[Method], recording: bool = False
    ) -> None:
        self.problem, self.names = problem, [method.name for method in methods]
        self.learners: dict[str, Learner] = {}
        self._fits: dict[str, Fit] = {}
        for method in methods:
            fitted: Model | Recipe = method.fit(problem)
            if isinstance(fitted, Recipe):
                self.learners[method.name] = Learner(fitted, problem.data, recording)
            else:
                self._fits[method.name] = scored(fitted, problem.data)

    def train(self, until: int) -> Slices:
        for i, learner in enumerate(self.learners.values()):
            yield from ((i + done) / len(self.learners) for done in learner.train(until))

    def fits(self, step: int | None) -> dict[str, Fit]:
        """With no step, only the methods that need no training."""
        if step is None:
            return {name: fit for name, fit in self._fits.items() if name not in self.learners}
        for name, learner in self.learners.items():
            reached, model, recipe = learner.at(step)
            if name not in self._fits or self._fits[name].step != reached:
                fit = scored(model, self.problem.data)
                self._fits[name] = fit._replace(recipe=recipe, step=reached)
        return {name: self._fits[name] for name in self.names}


def recipe_notes(recipe: Recipe) -> list[Note]:
    """What a reader should know of the network's input and loss."""
    notes = []
    if recipe.scaling:
        notes.append(note("data.principal", count=recipe.inputs))
    if recipe.corrupt:
        notes.append(note("data.corrupt", value=f"{recipe.corrupt:g}"))
    if recipe.beta:
        notes.append(note("data.beta", value=f"{recipe.beta:g}"))
    return notes


class Run(Fitting):
    def __init__(
        self,
        settings: Settings,
        source: Source | None,
        methods: Sequence[Method] | None = None,
        recording: bool = False,
    ) -> None:
        self.settings, self.source, self.recording = settings, source, recording
        self.methods = methods_for(settings) if methods is None else methods
        self.data = data = table_data(settings, source) if source else shape_data(settings)
        k = code_size(settings, data)
        problem = Problem(settings, data, k, fit_pca(data.train, directions_needed(data.train, k)))
        super().__init__(problem, self.methods, recording)
        self.pca = problem.pca()
        self.studies: dict[str, Any] = {}  # What panels work out from this run, by their names
        self.halted: set[str] = set()  # The parts of the work that the reader has stopped
        if self.learners:
            data.notes.extend(recipe_notes(next(iter(self.learners.values())).recipe))
        if "kernel" in self.names and len(data.train) > KERNEL_ROWS:
            data.notes.append(note("data.kernel", count=KERNEL_ROWS, rows=f"{len(data.train):,}"))

    def serves(
        self, s: Settings, source: Source | None, methods: list[Method], recording: bool
    ) -> bool:
        """Whether this run has, or can go on to, what is asked for."""
        same_table = (source and source.table) is (self.source and self.source.table)
        passed = any(each.training.step > s.last_step for each in self.learners.values())
        reachable = self.recording or not (recording or passed)
        same_fit = s.fit_key() == self.settings.fit_key() and methods == self.methods
        return same_table and reachable and same_fit

    def finish(self) -> Comparison:
        """Train in one go, where nothing needs to interrupt."""
        self.comparison(self.settings, trained=False)  # A wrong label is told before the wait.
        for _ in self.train(self.settings.last_step):
            pass
        return self.comparison(self.settings)

    def comparison(self, s: Settings, trained: bool = True) -> Comparison:
        """As things stand, or as they stood at the settings' step if that was recorded."""
        fits = self.fits(s.last_step if trained else None)
        return Comparison(s, with_colour(self.data, s), self.pca, fits, self.problem.principal)
