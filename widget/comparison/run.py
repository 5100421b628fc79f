"""The work behind one comparison, done in slices so that it can give way, stop and resume."""

from collections.abc import Sequence
from typing import Any

from dimred.scoring import Model

from ..engine.words import Note, note
from ..tables.table import Table
from .comparison import Comparison, Fit, scored
from .data import principal_components, shape_data, table_data, with_colour
from .learner import Learner, Slices
from .mapping import Mapping, check_perplexity
from .methods import KERNEL_ROWS, Method, Problem, methods_for
from .recipe import Recipe, code_size, directions_needed
from .settings import Settings
from .sources import Source

MOST_MAPPINGS = 3  # A download may still be working on one while the reader asks for the next.


class Fitting:
    """Fits several methods to one problem: at once if they need no training, or else in slices."""

    def __init__(
        self, problem: Problem, methods: Sequence[Method], recording: bool = False
    ) -> None:
        self.problem = problem
        self.names = [method.name for method in methods]
        self.learners: dict[str, Learner] = {}
        self._fits: dict[str, Fit] = {}
        self.recording = recording
        self.waiting = [method for method in methods if method.is_slow]  # `train` fits these.
        for method in methods:
            if not method.is_slow:
                self._fit(method)

    def _fit(self, method: Method) -> None:
        fitted: Model | Recipe = method.fit(self.problem)
        if isinstance(fitted, Recipe):
            self.learners[method.name] = Learner(fitted, self.problem.data, self.recording)
        else:
            self._fits[method.name] = scored(fitted, self.problem.data)

    def train(self, until: int) -> Slices:
        """Train each network in turn up to that step, yielding the share of the work done."""
        while self.waiting:
            self._fit(self.waiting[0])
            del self.waiting[0]
        for i, learner in enumerate(self.learners.values()):
            for done in learner.train(until):
                yield (i + done) / len(self.learners)

    def fits(self, step: int | None) -> dict[str, Fit]:
        """Each method's fit at that step. With no step, only those that need no training."""
        if step is None:
            return {name: fit for name, fit in self._fits.items() if name not in self.learners}
        for name, learner in self.learners.items():
            reached, model, recipe = learner.at(step)
            if name not in self._fits or self._fits[name].step != reached:
                fit = scored(model, self.problem.data)
                self._fits[name] = fit._replace(recipe=recipe, step=reached)
        return {name: self._fits[name] for name in self.names if name in self._fits}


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
    """Prepares the data that the settings ask for, and fits the methods to it."""

    def __init__(
        self,
        settings: Settings,
        source: Source | None,
        methods: Sequence[Method] | None = None,
        recording: bool = False,
    ) -> None:
        self.settings = settings
        self.source = source
        self.methods = methods_for(settings) if methods is None else methods
        self.data = table_data(settings, source) if source else shape_data(settings)
        k = code_size(settings, self.data)
        principal = principal_components(self.data, directions_needed(self.data.train, k))
        super().__init__(Problem(settings, self.data, k, principal), self.methods, recording)
        self.pca = self.problem.pca()
        self.mappings: dict[int, Mapping] = {}  # The last few, by perplexity
        self.studies: dict[str, Any] = {}  # What panels work out from this run, by their names
        self.halted: set[str] = set()  # The parts of the work that the reader has stopped
        self.data.notes.extend(self._method_notes())

    def _method_notes(self) -> list[Note]:
        """What a reader should know of how the methods were fitted."""
        notes = []
        if self.learners:
            first_learner = next(iter(self.learners.values()))
            notes += recipe_notes(first_learner.recipe)
        rows = len(self.data.train)
        if "kernel" in self.names and rows > KERNEL_ROWS:
            notes.append(note("data.kernel", count=KERNEL_ROWS, rows=f"{rows:,}"))
        return notes

    def serves(
        self, settings: Settings, source: Source | None, methods: list[Method], recording: bool
    ) -> bool:
        """Whether this run has, or can go on to, what is asked for."""
        if table_of(source) is not table_of(self.source):
            return False
        if settings.fit_key() != self.settings.fit_key() or methods != self.methods:
            return False
        if self.recording:
            return True
        if recording:
            return False
        # With no recording, it cannot go back to an earlier step.
        steps = [learner.training.step for learner in self.learners.values()]
        return all(step <= settings.last_step for step in steps)

    def unfold(self, perplexity: int) -> Slices:
        """Start or continue t-SNE's map at this perplexity, unless that is 0."""
        if not perplexity:
            return
        mapping = self.mappings.pop(perplexity, None)
        if mapping is None:
            seed = self.settings.netseed or self.settings.seed
            mapping = Mapping(self.data.train, self.problem.k, perplexity, seed)
        while len(self.mappings) >= MOST_MAPPINGS:
            del self.mappings[next(iter(self.mappings))]
        self.mappings[perplexity] = mapping
        yield from mapping.unfold()
        self.mappings[perplexity] = mapping  # Other requests may have pushed it out meanwhile.

    def finish(self) -> Comparison:
        """Train in one go, where nothing needs to interrupt."""
        with_colour(self.data, self.settings)  # So that a wrong column is refused before the wait
        check_perplexity(self.settings.perplexity, self.data.train)
        for _ in self.train(self.settings.last_step):
            pass
        for _ in self.unfold(self.settings.perplexity):
            pass
        return self.comparison(self.settings)

    def comparison(self, settings: Settings, trained: bool = True) -> Comparison:
        """The comparison as it stands, or as it stood at the settings' step if that is recorded."""
        fits = self.fits(settings.last_step if trained else None)
        data = with_colour(self.data, settings)
        mapping = self.mappings.get(settings.perplexity)
        return Comparison(settings, data, self.pca, fits, self.problem.principal, mapping)


def table_of(source: Source | None) -> Table | None:
    return None if source is None else source.table
