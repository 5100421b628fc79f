"""Other seeds: the same network from the next few random starts."""

import numpy as np

from ...comparison.comparison import Kind, scored
from ...comparison.learner import Learner, Slices
from ...comparison.run import Run
from ...comparison.settings import SEEDS
from ...draw.chart import chart, frame_around
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ..classes import DRAWN
from ..panel import Panel, View
from ..scores import judged_on

RIVALS = 3


def work(run: Run) -> Slices:
    rivals: list[Learner] = run.studies.setdefault("seeds", [])
    recipe = run.learners["autoencoder"].recipe
    for i in range(RIVALS):
        if i == len(rivals):
            seed = (recipe.seed + i) % int(SEEDS.high) + 1
            rivals.append(Learner(recipe._replace(seed=seed), run.data))
        yield from ((i + done) / RIVALS for done in rivals[i].train(recipe.steps))


def draw(view: View) -> None:
    """Each network's code for a point, against PCA's code for it."""
    c, words, plane = view.c, view.words, view.plane
    assert plane is not None and c.network is not None
    rivals = [each for each in view.run.studies.get("seeds", ()) if each.training.done]
    nets = {c.network[1].seed: c.network[0]}
    nets |= {rival.recipe.seed: rival.training.snapshot() for rival in rivals}
    kinds = ["autoencoder", *(f"rival-{i}" for i in range(len(rivals)))]
    view.curves += [
        plane.frame.line(plane.place(plane.curve(net)), kind)
        for net, kind in list(zip(nets.values(), kinds, strict=True))[1:]
    ]

    X = c.data.train[:DRAWN]
    X = X[np.argsort(c.pca.encode(X)[:, 0])]
    tracks = [np.hstack([c.pca.encode(X), net.encode(X)]) for net in nets.values()]
    frame = frame_around(np.vstack(tracks), "chart")
    lines = frame.canvas(*map(frame.line, tracks, kinds))
    axes = frame.axes(words("seeds.across"), words("seeds.up"), most=6)
    names = [words("seeds.seed", seed=seed) for seed in nets]
    rows = [
        [
            name,
            f"{track[0, 1]:.2f}",
            f"{track[-1, 1]:.2f}",
            c.show(scored(net, c.data).errors.judged),
        ]
        for name, track, net in zip(names, tracks, nets.values(), strict=True)
    ]
    head = ["", words("seeds.first"), words("seeds.last"), judged_on(c, words)]
    stopped = words("seeds.stopped", count=len(nets), total=RIVALS + 1)
    view.drawing.slots["seeds"] = join(
        [
            tag("p", stopped if len(rivals) < RIVALS else words("seeds.help"), class_="help"),
            chart(frame, words("seeds.chart"), axes, lines).html(),
            legend(map(Key, kinds, names)),
            table(words("seeds.caption"), head, rows),
        ]
    )


PANEL = Panel("seeds", (Kind.SHAPE, Kind.PAIR), work, draw, needs=("autoencoder",))
