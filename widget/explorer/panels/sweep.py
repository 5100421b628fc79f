"""The "sweep" panel: every method's error at several values of k, the size of the code."""

import numpy as np
from markupsafe import Markup

from ...comparison.comparison import Comparison
from ...comparison.learner import Slices
from ...comparison.recipe import largest_k
from ...comparison.run import Fitting, Run
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...draw.ticks import named_axis
from ...engine.words import InputError, Words
from ..components import HEADROOM
from ..marks import line_class
from ..panel import View
from ..scores import judged_error_title

SIZES = (*range(1, 11), 16)  # Each one trains a network, so there is only one beyond ten.

ErrorsByK = dict[int, list[float]]  # For each k, the methods' errors in the methods' order


def sizes_for(run: Run) -> list[int]:
    """The values of k to try, of those that the data allows."""
    return [k for k in SIZES if k <= largest_k(run.data)]


def work(run: Run) -> Slices:
    """Fit every method at each k that has not been done yet."""
    errors: ErrorsByK = run.studies.setdefault("sweep", {})
    diverged: list[int] = run.studies.setdefault("sweep_diverged", [])
    sizes = sizes_for(run)
    steps = run.settings.steps
    for i, k in enumerate(sizes):
        if k in errors or k in diverged:
            continue
        fitting = Fitting(run.problem._replace(k=k), run.methods)
        try:
            for done in fitting.train(steps):
                yield (i + done) / len(sizes)
        except InputError:  # The reader's own k has trained at this rate, so the run stands.
            diverged.append(k)
            continue
        fits = fitting.fits(steps).values()
        errors[k] = [fit.errors.judged for fit in fits]
        if any(fit.recipe and fit.recipe.from_pca for fit in fits):
            run.studies.setdefault("sweep_from_pca", []).append(k)


def draw(view: View) -> None:
    """Show the errors found so far, and say if the sweep was stopped or took a second try."""
    comparison, words = view.comparison, view.words
    errors: ErrorsByK = view.run.studies.get("sweep", {})
    total = len(sizes_for(view.run))
    parts = []
    diverged = view.run.studies.get("sweep_diverged", [])
    ended = len(errors) + len(diverged)
    if ended < total:
        remark = words("seeds.training" if view.live else "seeds.stopped", count=ended, total=total)
        parts.append(tag("p", remark, class_="help"))
    if diverged:
        remark = words("sweep.diverged", sizes=", ".join(map(str, diverged)))
        parts.append(tag("p", remark, class_="help"))
    if errors and comparison.fits:
        names = [words(f"method.{method}") for method in comparison.fits]
        rows = ([f"k = {k}", *map(comparison.show, row)] for k, row in errors.items())
        parts += [
            sweep_chart(errors, comparison, words),
            legend(map(Key, map(line_class, comparison.fits), names)),
            table(judged_error_title(comparison, words), ["", *names], rows),
        ]
    if second_tries := view.run.studies.get("sweep_from_pca"):
        remark = words("sweep.second_try", sizes=", ".join(map(str, second_tries)))
        parts.append(tag("p", remark, class_="help"))
    view.drawing.slots["sweep"] = join(parts)


def sweep_chart(errors: ErrorsByK, comparison: Comparison, words: Words) -> Markup:
    """Plot error against k, with a line for each method."""
    sizes = list(errors)
    heights = np.array(list(errors.values()))
    frame = Frame((0.5, sizes[-1] + 0.5), (0, HEADROOM * heights.max() or 1))
    lines, dots = [], []
    for method, column in zip(comparison.fits, heights.T, strict=True):
        P = np.column_stack([sizes, column])
        lines.append(frame.line(P, line_class(method)))
        dots.append(frame.dots(P, f"dot {line_class(method)}"))
    title = judged_error_title(comparison, words)
    axes = frame.axes(named_axis("k", *frame.x, sizes), title, most=5)
    return chart(frame, words("sweep.chart"), axes, frame.canvas(*lines, *dots)).html()
