"""From settings to a trained run, reusing the widget's last one where it serves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ..comparison.comparison import Comparison, Fit
from ..comparison.mapping import check_perplexity
from ..comparison.methods import methods_for
from ..comparison.run import Run
from ..comparison.sources import dataset_name
from ..engine.figure import Context, Work
from ..engine.words import InputError
from .data_source import find_source
from .settings import Settings
from .table_controls import table_slots

TRAINING = "training"  # Its name in `Run.halted`, beside the names of panels
LARGE_TABLE = 100_000  # With more cells, starting a run takes long enough to report progress first.
RUNAWAY_ERROR = 100  # Times the data's variance. An untrained network's error is a few times that.


def find_run(settings: Settings, context: Context) -> Work[tuple[Run, bool]]:
    """Reuse the widget's last run or start another. Give the run, and whether it is new."""
    course = context.course
    settings = replace(settings, dataset=dataset_name(course, settings.dataset))
    source = yield from find_source(settings, context)
    methods = methods_for(settings, course)
    recording = "learn" in settings.panels
    run: Run | None = context.kept.get("run")
    if run and run.serves(settings, source, methods, recording):
        check_perplexity(settings.perplexity, run.data.train)
        return run, False

    context.kept.pop("run", None)
    if source and source.table.values.size > LARGE_TABLE:
        yield from context.until_stopped(iter([0.0]))
    try:
        run = Run(settings, source, methods, recording)
    except InputError as error:
        if source and not error.setting:  # Other columns or rows may do.
            error.slots = table_slots(source, settings, course.words)
        raise
    context.kept["run"] = run
    check_perplexity(settings.perplexity, run.data.train)
    return run, True


def train(run: Run, settings: Settings, context: Context) -> Work[None]:
    """Train the run's networks up to the step that the settings ask for.

    A recording goes on to the end for the sake of its chart, unless the reader has stopped it.
    """
    slices = run.train(settings.last_step)
    if run.recording and TRAINING not in run.halted:
        slices = chain(slices, run.train(settings.steps))
    yield from run_stage(run, TRAINING, slices, context)
    if context.stopped:
        for learner in run.learners.values():
            learner.record_stop()


def run_stage(run: Run, name: str, work: Iterator[float], context: Context) -> Work[None]:
    """Do one stage of a run's work, and note its name if the reader stops it.

    If the work fails, as when training diverges, the run is not used again.
    """
    try:
        yield from context.until_stopped(work)
    except InputError:
        context.kept.pop("run", None)
        raise
    if context.stopped:
        run.halted.add(name)


def trained_run(settings: Settings, context: Context) -> Work[Run]:
    """Find or start the run for these settings, and train it."""
    run, _ = yield from find_run(settings, context)
    yield from train(run, settings, context)
    return run


def trained_comparison(settings: Settings, context: Context) -> Work[Comparison]:
    """The comparison for these settings, once any training that it needs is done."""
    run = yield from trained_run(settings, context)
    return run.comparison(settings)


def mapped_comparison(settings: Settings, context: Context) -> Work[Comparison]:
    """The trained comparison with t-SNE's map too, if the settings ask for one."""
    run = yield from trained_run(settings, context)
    yield from context.until_stopped(run.unfold(settings.perplexity))
    return run.comparison(settings)


def is_running_away(fit: Fit, comparison: Comparison) -> bool:
    """Whether a network in training is so far off that a drawing of it would show nothing."""
    limit = RUNAWAY_ERROR * comparison.pca.eigenvalues.sum()
    return not fit.errors.train <= limit  # NaN fails every comparison.


def paused_step(comparison: Comparison, settings: Settings) -> int | None:
    """The step at which training stands, or None if it has ended or there is none."""
    steps = [fit.step for fit in comparison.fits.values() if fit.recipe]
    reached = min(steps, default=settings.steps)
    return reached if reached < settings.steps else None
