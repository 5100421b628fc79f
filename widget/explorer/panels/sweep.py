"""Error against k: every method at several sizes of code."""

import numpy as np

from ...comparison.comparison import CODED, Kind
from ...comparison.learner import Slices
from ...comparison.recipe import most_k
from ...comparison.run import Fitting, Run
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...draw.ticks import named_axis
from ..classes import line_of
from ..panel import Panel, View
from ..scores import judged_on

SIZES = (*range(1, 11), 16)


def sizes_for(run: Run) -> list[int]:
    return [k for k in SIZES if k <= most_k(run.data)]


def work(run: Run) -> Slices:
    found: dict[int, list[float]] = run.studies.setdefault("sweep", {})
    sizes, steps = sizes_for(run), run.settings.steps
    for i, k in enumerate(sizes):
        if k not in found:
            fitting = Fitting(run.problem._replace(k=k), run.methods)
            yield from ((i + done) / len(sizes) for done in fitting.train(steps))
            fits = fitting.fits(steps).values()
            found[k] = [fit.errors.judged for fit in fits]
            if any(fit.recipe and fit.recipe.from_pca for fit in fits):
                run.studies.setdefault("sweep_from_pca", []).append(k)


def draw(view: View) -> None:
    c, words, found = view.c, view.words, view.run.studies.get("sweep", {})
    total, parts = len(sizes_for(view.run)), []
    if len(found) < total:
        parts.append(tag("p", words("seeds.stopped", count=len(found), total=total), class_="help"))
    if found and c.fits:
        sizes, errors, kinds = (
            list(found),
            np.array(list(found.values())),
            list(map(line_of, c.fits)),
        )
        frame = Frame((0.5, sizes[-1] + 0.5), (0, 1.08 * errors.max() or 1))
        tracks = [np.column_stack([sizes, column]) for column in errors.T]
        dots = (frame.dots(track, f"dot {kind}") for track, kind in zip(tracks, kinds, strict=True))
        axes = frame.axes(named_axis("k", *frame.x, sizes), judged_on(c, words), most=5)
        marks = frame.canvas(*map(frame.line, tracks, kinds), *dots)
        names = [words(f"method.{method}") for method in c.fits]
        rows = ([f"k = {k}", *map(c.show, row)] for k, row in found.items())
        parts += [
            chart(frame, words("sweep.chart"), axes, marks).html(),
            legend(map(Key, kinds, names)),
            table(judged_on(c, words), ["", *names], rows),
        ]
    if from_pca := view.run.studies.get("sweep_from_pca"):
        told = words("sweep.second_try", sizes=", ".join(map(str, from_pca)))
        parts.append(tag("p", told, class_="help"))
    view.drawing.slots["sweep"] = join(parts)


PANEL = Panel("sweep", (Kind.SOLID, *CODED), work, draw)
