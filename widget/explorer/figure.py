"""The main widget: from settings, through training, to a finished drawing."""

from dataclasses import replace
from functools import partial
from time import perf_counter

import numpy as np

from dimred.shapes import SHAPES

from ..comparison.comparison import IN_PLANE, IN_SPACE, OF_TABLES, Comparison, Kind
from ..comparison.edits import FIRST_ADDED
from ..comparison.run import Run
from ..draw.markup import join
from ..engine.figure import Context, Drawing, Figure, Work
from ..engine.messages import Preview, Slots
from ..engine.progress import with_previews
from ..tables.table import MAX_BYTES
from .code_plots import plotted_axes
from .compose import compose
from .panel import View
from .panels import ACTIONS, WORK, open_panels
from .parts import METHODS, PANELS
from .plane import Plane
from .row_inspector import pointer_targets
from .runs import (
    TRAINING,
    find_run,
    is_running_away,
    paused_step,
    run_stage,
    train,
)
from .settings import Settings

QUICK_WORK = 25_000_000  # In the units of `Learner.work`: about 150 ms in a browser


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    """Preview what needs no training, show the training as it goes, and draw the result."""
    course = context.course
    run, is_new = yield from find_run(settings, context)
    untrained = run.comparison(settings, trained=False)
    if untrained.kind in IN_PLANE:
        plane = Plane(untrained, settings, course.words)
        layers = untrained_layers(plane)
    else:
        plotted_axes(untrained, settings)  # It refuses a wrong pair now, before the wait.
        plane = None
        layers = {}

    kind = untrained.kind
    view = View(settings, run, untrained, course, plane, Drawing())
    preview_seconds = None
    if is_new and kind is Kind.SHAPE:
        yield {"type": "preview", "slots": layers, "kind": kind, "whole": False, "live": False}
        preview_seconds = 0.0
    elif is_new and not trains_quickly(run):
        began = perf_counter()
        preview = whole_preview(view, layers)
        preview_seconds = perf_counter() - began
        yield preview

    panels = open_panels(settings, kind, run.names)
    training = train(run, settings, context)
    draw_training = partial(training_preview, view, panels, layers)
    yield from with_previews(training, draw_training, context, preview_seconds)
    mapping = context.until_stopped(run.unfold(settings.perplexity))
    yield from with_previews(mapping, lambda: live_preview(view, panels, layers), context)
    studies = work_for_panels(run, panels, settings, context)
    yield from with_previews(studies, lambda: live_preview(view, panels, layers), context)

    comparison = run.comparison(settings)
    drawing = compose(View(settings, run, comparison, course, plane, Drawing()), panels)
    drawing.slots |= layers
    if plane and comparison.kind is Kind.PAIR:  # Only now are the worst rows known.
        targets = pointer_targets(plane.frame, comparison, settings, plane.place)
        drawing.slots["plot"] = plane.baseline(targets).html()
    drawing.fixes |= step_fix(comparison, settings)
    drawing.train_ms = training_milliseconds(run)
    is_mapped = comparison.mapping is None or comparison.mapping.tsne.done
    drawing.keep = is_mapped and not run.halted and context.upload is None
    has_long_work = settings.perplexity > 0 or any(map(is_slow_panel, panels))
    drawing.quick = drawing.keep and trains_quickly(run) and not has_long_work
    return drawing


def untrained_layers(plane: Plane) -> Slots:
    """The layers of the plane that need no training."""
    return {"plot": plane.baseline().html(), "axes": plane.axes().html()}


def whole_preview(view: View, layers: Slots) -> Preview:
    """A drawing of the methods that need no training, to stand in during a long wait."""
    panels = ["data"] if "data" in view.settings.panels else []  # It alone needs no training.
    slots = compose(view, panels).slots | layers
    kind = view.comparison.kind
    return {"type": "preview", "slots": slots, "kind": kind, "whole": True, "live": False}


def live_preview(base: View, panels: list[str], layers: Slots) -> Preview | None:
    """A drawing of the run as it stands, or None while a network's error is running away."""
    with np.errstate(over="ignore", invalid="ignore"):
        comparison = base.run.comparison(base.settings)
    networks = [comparison.fits[method] for method in base.run.learners]
    if any(is_running_away(fit, comparison) for fit in networks):
        return None
    view = replace(base, comparison=comparison, drawing=Drawing(), curves=[], marks=[], live=True)
    slots = compose(view, panels).slots | layers
    return {"type": "preview", "slots": slots, "kind": comparison.kind, "whole": True, "live": True}


def training_preview(base: View, panels: list[str], layers: Slots) -> Preview | None:
    """A live preview that gives no verdict, since the networks have not finished."""
    preview = live_preview(base, panels, layers)
    if preview:
        # The sentence has no step in it, since a screen reader would read out every change.
        is_second_try = any(each.training.in_second_try for each in base.run.learners.values())
        sentence = base.words("verdict.second_try_running" if is_second_try else "verdict.learning")
        preview["slots"]["verdict"] = join([sentence])
    return preview


def work_for_panels(
    run: Run, panels: list[str], settings: Settings, context: Context
) -> Work[None]:
    """Do the long work that the open panels need, unless the reader has stopped it."""
    # Closing a panel forgets that it was stopped, so opening it again resumes its work.
    run.halted.intersection_update({TRAINING, *settings.panels})
    for name in panels:
        if name not in WORK or name in run.halted:
            continue
        if context.stopped:
            run.halted.add(name)
        else:
            yield from run_stage(run, name, WORK[name](run), context)


def step_fix(comparison: Comparison, settings: Settings) -> dict[str, str]:
    """Correct the `step` setting to the step on show. It is empty once training has ended."""
    step = paused_step(comparison, settings)
    if step is not None:
        return {"step": str(step)}
    if settings.step is not None:
        return {"step": ""}
    return {}


def training_milliseconds(run: Run) -> float | None:
    """How long the networks took to train, or None if there was no training."""
    seconds = sum(learner.seconds for learner in run.learners.values())
    return 1000 * seconds if seconds else None


def trains_quickly(run: Run) -> bool:
    if run.waiting:
        return False
    return sum(learner.work for learner in run.learners.values()) < QUICK_WORK


def is_slow_panel(name: str) -> bool:
    """Whether the panel has long work to do, or slows training by recording it."""
    return name in WORK or name == "learn"


# Settings that use every feature, so that the build finds all that the browser must import
EVERY_FEATURE = {
    "panels": ",".join(PANELS),
    "layers": "linear",
    "steps": "10",
    "fresh": "yes",
    "errors": "pca",
    "arrows": "yes",
    "corrupt": "0.1",
    "beta": "0.1",
    "gamma": "0.1",
}

COMPARE = Figure(
    "compare",
    Settings,
    draw,
    title="widget.title",
    actions=ACTIONS,
    moves=("curvature", "noise", "layers", "errors", "fresh", "seed", "panels"),
    samples=[
        EVERY_FEATURE | {"dataset": name}
        for name in ("arc", "saddle", "mpg", "iris", "wine", "digits")
    ]
    + [EVERY_FEATURE | {"points": "9", "perplexity": "2"}],
    files=("reader", "workbook", "data-*"),
    given={
        "panels": PANELS.values(),
        "methods": METHODS,
        "shapes": SHAPES,
        "generated_kinds": f"{Kind.SHAPE} {Kind.SOLID}",
        "table_kinds": " ".join(OF_TABLES),
        "space_kinds": " ".join(IN_SPACE),
        "max_bytes": MAX_BYTES,
        "first_added": FIRST_ADDED,
    },
)
