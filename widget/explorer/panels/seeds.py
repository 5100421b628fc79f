"""The "seeds" panel: the same network, trained from the next few random starts."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from dimred import Autoencoder
from dimred.checks import Array

from ...comparison.comparison import Comparison, scored
from ...comparison.learner import Learner, Slices
from ...comparison.run import Run
from ...comparison.settings import SEEDS
from ...draw.chart import chart, frame_around
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.words import Words
from ..marks import MOST_DRAWN
from ..panel import View
from ..scores import judged_error_title

OTHER_SEEDS = 3  # The style sheet has rival-0 to rival-2.


class SeededNetwork(NamedTuple):
    """A trained network, and how the panel shows it."""

    name: str
    css_class: str
    model: Autoencoder
    codes: Array  # (n, 2): PCA's code for each drawn point, in order, and then this network's


def work(run: Run) -> Slices:
    """Train a network from each of the next seeds, or resume that."""
    learners: list[Learner] = run.studies.setdefault("seeds", [])
    recipe = run.learners["autoencoder"].recipe
    for i in range(OTHER_SEEDS):
        if i == len(learners):
            seed = (recipe.seed + i) % int(SEEDS.high) + 1  # After the greatest seed comes 1.
            learners.append(Learner(recipe._replace(seed=seed), run.data))
        for done in learners[i].train(recipe.steps):
            yield (i + done) / OTHER_SEEDS


def draw(view: View) -> None:
    """Add the other networks' curves to the plane, and compare every network's codes with PCA's."""
    words, plane = view.words, view.plane
    assert plane is not None
    networks = finished_networks(view)
    others = networks[1:]
    for network in others:
        curve = plane.place(plane.decoder_curve(network.model))
        view.curves.append(plane.frame.line(curve, network.css_class))

    if len(others) < OTHER_SEEDS:
        remark = words("seeds.stopped", count=len(networks), total=OTHER_SEEDS + 1)
    else:
        remark = words("seeds.help")
    view.drawing.slots["seeds"] = join(
        [
            tag("p", remark, class_="help"),
            codes_chart(networks, words),
            legend(Key(network.css_class, network.name) for network in networks),
            codes_table(networks, view.comparison, words),
        ]
    )


def finished_networks(view: View) -> list[SeededNetwork]:
    """The widget's main network, and then each other one whose training has ended."""
    comparison = view.comparison
    assert comparison.network is not None
    X = comparison.data.train[:MOST_DRAWN]
    X = X[np.argsort(comparison.pca.encode(X)[:, 0])]

    def described(model: Autoencoder, seed: int, css_class: str) -> SeededNetwork:
        codes = np.hstack([comparison.pca.encode(X), model.encode(X)])
        return SeededNetwork(view.words("seeds.seed", seed=seed), css_class, model, codes)

    net, recipe, _ = comparison.network
    networks = [described(net, recipe.seed, "autoencoder")]
    finished = [learner for learner in view.run.studies.get("seeds", ()) if learner.training.done]
    for i, learner in enumerate(finished):
        networks.append(described(learner.training.snapshot(), learner.recipe.seed, f"rival-{i}"))
    return networks


def codes_chart(networks: list[SeededNetwork], words: Words) -> Markup:
    """Plot each network's code for a point against PCA's code for it."""
    frame = frame_around(np.vstack([network.codes for network in networks]), "chart")
    lines = frame.canvas(*(frame.line(network.codes, network.css_class) for network in networks))
    axes = frame.axes(words("seeds.across"), words("seeds.up"), most=6)
    return chart(frame, words("seeds.chart"), axes, lines).html()


def codes_table(networks: list[SeededNetwork], comparison: Comparison, words: Words) -> Markup:
    """Each network's codes for the points at the two ends of PCA's line, and its error."""
    rows = []
    for network in networks:
        first, last = network.codes[[0, -1], 1]
        error = scored(network.model, comparison.data).errors.judged
        rows.append([network.name, f"{first:.2f}", f"{last:.2f}", comparison.show(error)])
    head = ["", words("seeds.first"), words("seeds.last"), judged_error_title(comparison, words)]
    return table(words("seeds.caption"), head, rows)
