"""From settings to a trained run, reusing the widget's last one where it serves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ...comparison.methods import methods_for
from ...comparison.run import Run
from ...comparison.sources import dataset_name
from ...engine.figure import Session, Work
from ...engine.words import InputError
from .opening import find_source
from .reading import table_slots

if TYPE_CHECKING:
    from .settings import Settings


def find_run(s: "Settings", session: Session) -> Work[tuple[Run, bool]]:
    """With whether it is new."""
    s = replace(s, dataset=dataset_name(session.course, s.dataset))
    source = yield from find_source(s, session)
    methods, recording = methods_for(s, session.course), "learn" in s.panels
    run: Run | None = session.kept.get("run")
    if run and run.serves(s, source, methods, recording):
        return run, False
    session.kept.pop("run", None)  # First, to make room
    if source and source.table.values.size > 100_000:
        yield from session.until_stopped(iter([0.0]))
    try:
        run = session.kept["run"] = Run(s, source, methods, recording)
    except InputError as error:
        if source and not error.setting:  # Other columns or rows may do.
            error.slots = table_slots(source, s, session.course.words)
        raise
    return run, True


def train(run: Run, s: "Settings", session: Session) -> Work[None]:
    """A recording goes to the end for the sake of its chart, unless the reader has stopped it."""
    whole = run.recording and "training" not in run.halted
    yield from perform(run, "training", run.train(s.steps if whole else s.last_step), session)


def perform(run: Run, name: str, work: Iterator[float], session: Session) -> Work[None]:
    try:
        yield from session.until_stopped(work)
    except InputError:
        session.kept.pop("run", None)
        raise
    if session.stopped:
        run.halted.add(name)


def trained(s: "Settings", session: Session) -> Work[Run]:
    run, _ = yield from find_run(s, session)
    yield from train(run, s, session)
    return run
