"""Panels that train several networks: other seeds, and other sizes of code."""

import numpy as np

from ..comparison.comparison import METHODS, Comparison, Errors, row_errors
from ..comparison.run import Run
from ..draw.chart import Frame, chart, frame_around
from ..draw.legend import Key, legend
from ..draw.markup import Html, join, table
from ..draw.ticks import named_axis
from ..words import Words
from .classes import DRAWN


def seeds_panel(run: Run, c: Comparison, words: Words) -> Html:
    """Each network's code for a point, against PCA's code for it."""
    X = c.data.train[:DRAWN]
    X = X[np.argsort(c.pca.encode(X)[:, 0])]
    nets = {c.recipe.seed: c.autoencoder} | run.rivals
    kinds = ["autoencoder", *(f"rival-{i}" for i in range(len(run.rivals)))]
    tracks = [np.hstack([c.pca.encode(X), net.encode(X)]) for net in nets.values()]
    frame = frame_around(np.vstack(tracks), "chart")
    lines = frame.canvas(*map(frame.line, tracks, kinds))
    axes = frame.axes(words("seeds.across"), words("seeds.up"), most=6)

    names = [words("seeds.seed", seed=seed) for seed in nets]
    rows = [
        [name, f"{track[0, 1]:.2f}", f"{track[-1, 1]:.2f}", c.show(error.judged)]
        for name, track, net in zip(names, tracks, nets.values(), strict=True)
        for error in [Errors.from_rows(row_errors(net, c.data), len(c.data.train))]
    ]
    head = ["", words("seeds.first"), words("seeds.last"), judged_on(c, words)]
    drawn = chart(frame, words("seeds.chart"), axes, lines).html()
    return join([drawn, legend(map(Key, kinds, names)), table(words("seeds.caption"), head, rows)])


def sweep_panel(run: Run, c: Comparison, words: Words) -> Html:
    if not run.by_k:
        return Html("")
    sizes = list(run.by_k)
    errors = np.array([[e.judged for e in pair] for pair in run.by_k.values()])
    frame = Frame((0.5, sizes[-1] + 0.5), (0, 1.08 * errors.max() or 1))
    tracks = [np.column_stack([sizes, column]) for column in errors.T]
    dots = (frame.dots(track, f"dot {m}") for track, m in zip(tracks, METHODS, strict=True))
    axes = frame.axes(named_axis("k", *frame.x, sizes), judged_on(c, words), most=5)
    marks = frame.canvas(*map(frame.line, tracks, METHODS), *dots)

    names = [words(f"method.{m}") for m in METHODS]
    rows = ([f"k = {k}", *map(c.show, row)] for k, row in zip(sizes, errors.tolist(), strict=True))
    drawn = chart(frame, words("sweep.chart"), axes, marks).html()
    return join(
        [drawn, legend(map(Key, METHODS, names)), table(judged_on(c, words), ["", *names], rows)]
    )


def judged_on(c: Comparison, words: Words) -> str:
    return words("table.fresh_error" if len(c.data.fresh) else "table.train_error")
