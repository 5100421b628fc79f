"""From settings to a trained run, reusing the widget's last one where it serves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ..comparison.methods import methods_for
from ..comparison.run import Run
from ..comparison.sources import dataset_name
from ..engine.figure import Context, Work
from ..engine.words import InputError
from .loading import find_source
from .reading import table_slots

if TYPE_CHECKING:
    from .settings import Settings


def find_run(s: "Settings", context: Context) -> Work[tuple[Run, bool]]:
    """With whether it is new."""
    s = replace(s, dataset=dataset_name(context.course, s.dataset))
    source = yield from find_source(s, context)
    methods, recording = methods_for(s, context.course), "learn" in s.panels
    run: Run | None = context.kept.get("run")
    if run and run.serves(s, source, methods, recording):
        return run, False
    context.kept.pop("run", None)  # First, to make room
    if source and source.table.values.size > 100_000:
        yield from context.until_stopped(iter([0.0]))
    try:
        run = context.kept["run"] = Run(s, source, methods, recording)
    except InputError as error:
        if source and not error.setting:  # Other columns or rows may do.
            error.slots = table_slots(source, s, context.course.words)
        raise
    return run, True


def train(run: Run, s: "Settings", context: Context) -> Work[None]:
    """A recording goes to the end for the sake of its chart, unless the reader has stopped it."""
    whole = run.recording and "training" not in run.halted
    yield from perform(run, "training", run.train(s.steps if whole else s.last_step), context)


def perform(run: Run, name: str, work: Iterator[float], context: Context) -> Work[None]:
    try:
        yield from context.until_stopped(work)
    except InputError:
        context.kept.pop("run", None)
        raise
    if context.stopped:
        run.halted.add(name)


def trained(s: "Settings", context: Context) -> Work[Run]:
    run, _ = yield from find_run(s, context)
    yield from train(run, s, context)
    return run
