"""The "seeds" panel: the same network, trained from the next few random starts."""

from contextlib import suppress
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
from ...engine.words import InputError, Words
from ..marks import MOST_DRAWN
from ..panel import View
from ..runs import is_running_away
from ..scores import judged_error_title

OTHER_SEEDS = 3  # The style sheet has rival-0 to rival-2.


class SeededNetwork(NamedTuple):
    """A network, and how the panel shows it."""

    name: str
    css_class: str
    model: Autoencoder
    codes: Array  # (n, 2): PCA's code for each drawn point, in order, and then this network's


def work(run: Run) -> Slices:
    """Train a network from each of the next seeds, or resume that.

    One that diverges is only marked so, since the reader's own network has trained at this rate.
    """
    learners: list[Learner] = run.studies.setdefault("seeds", [])
    recipe = run.learners["autoencoder"].recipe
    for i in range(OTHER_SEEDS):
        if i == len(learners):
            seed = (recipe.seed + i) % int(SEEDS.high) + 1  # After the greatest seed comes 1.
            learners.append(Learner(recipe._replace(seed=seed), run.data))
        if learners[i].diverged:
            continue
        with suppress(InputError):
            for done in learners[i].train(recipe.steps):
                yield (i + done) / OTHER_SEEDS


def draw(view: View) -> None:
    """Add the other networks' curves to the plane, and compare every network's codes with PCA's."""
    words, plane = view.words, view.plane
    assert plane is not None
    learners: list[Learner] = view.run.studies.get("seeds", [])
    networks = drawn_networks(view, learners)
    for network in networks[1:]:
        curve = plane.place(plane.decoder_curve(network.model))
        view.curves.append(plane.frame.line(curve, network.css_class))

    view.drawing.slots["seeds"] = join(
        [
            tag("p", remark(view, learners), class_="help"),
            codes_chart(networks, words),
            legend(Key(network.css_class, network.name) for network in networks),
            codes_table(networks, learners, view.comparison, words),
        ]
    )


def remark(view: View, learners: list[Learner]) -> str:
    """Say what the panel shows, or why it has fewer trained networks than it should."""
    ended = sum(learner.training.done or learner.diverged for learner in learners)
    if ended < OTHER_SEEDS:
        if view.live and not learners:  # The main network is the one in training.
            return view.words("seeds.training", count=0, total=OTHER_SEEDS + 1)
        key = "seeds.training" if view.live else "seeds.stopped"
        return view.words(key, count=ended + 1, total=OTHER_SEEDS + 1)
    if any(learner.diverged for learner in learners):
        return view.words("seeds.some_diverged", rate=f"{learners[0].recipe.rate:g}")
    return view.words("seeds.help")


def drawn_networks(view: View, learners: list[Learner]) -> list[SeededNetwork]:
    """The widget's main network, and then each other one as it stands, unless it has diverged."""
    comparison, words = view.comparison, view.words
    assert comparison.network is not None
    X = comparison.data.train[:MOST_DRAWN]
    X = X[np.argsort(comparison.pca.encode(X)[:, 0])]

    def described(model: Autoencoder, name: str, css_class: str) -> SeededNetwork:
        codes = np.hstack([comparison.pca.encode(X), model.encode(X)])
        return SeededNetwork(name, css_class, model, codes)

    net, recipe, _ = comparison.network
    networks = [described(net, words("seeds.seed", seed=recipe.seed), "autoencoder")]
    for i, learner in enumerate(learners):
        training = learner.training
        model = training.snapshot()
        with np.errstate(over="ignore", invalid="ignore"):
            if learner.diverged or is_running_away(scored(model, comparison.data), comparison):
                continue
        key = "seeds.seed" if training.done else "seeds.unfinished"
        name = words(key, seed=learner.recipe.seed, step=training.step)
        networks.append(described(model, name, f"rival-{i}"))
    return networks


def codes_chart(networks: list[SeededNetwork], words: Words) -> Markup:
    """Plot each network's code for a point against PCA's code for it."""
    frame = frame_around(np.vstack([network.codes for network in networks]), "chart")
    lines = frame.canvas(*(frame.line(network.codes, network.css_class) for network in networks))
    axes = frame.axes(words("seeds.across"), words("seeds.up"), most=6)
    return chart(frame, words("seeds.chart"), axes, lines).html()


def codes_table(
    networks: list[SeededNetwork], learners: list[Learner], comparison: Comparison, words: Words
) -> Markup:
    """Each network's codes at the two ends of PCA's line, and its error, or that it diverged."""
    rows = []
    for network in networks:
        first, last = network.codes[[0, -1], 1]
        error = scored(network.model, comparison.data).errors.judged
        rows.append([network.name, f"{first:.2f}", f"{last:.2f}", comparison.show(error)])
    for learner in learners:
        if learner.diverged:
            name = words("seeds.seed", seed=learner.recipe.seed)
            rows.append([name, "–", "–", words("seeds.diverged")])
    head = ["", words("seeds.first"), words("seeds.last"), judged_error_title(comparison, words)]
    return table(words("seeds.caption"), head, rows)
