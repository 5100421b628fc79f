"""Made-up points in the plane, drawn beside t-SNE's map of them and measured in both."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dimred.checks import Array

from ...comparison.mapping import Mapping
from ...draw.chart import GROUND, chart, frame_around
from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work, finish
from ...engine.messages import Preview
from ...engine.progress import with_previews
from ...engine.settings import Number
from ...engine.words import Words

PERPLEXITY = 30
SAMPLES = Number(1, 20)


class Experiment(NamedTuple):
    """Points, how to map them, and the one number to compare between them and their map."""

    name: str  # Of the figure, and of its section of the strings
    X: Array
    clusters: int  # The rows of X are this many clusters of equal size, one after another.
    measure: Callable[[Array], float]
    seed: int
    perplexity: int = PERPLEXITY

    def start(self) -> Mapping:
        return Mapping(self.X, 2, self.perplexity, self.seed)

    def compared_with(self, Z: Array) -> dict[str, float]:
        """The measure in the data, and in a map of it."""
        return {"data": self.measure(self.X), "map": self.measure(Z)}


def spread(P: Array) -> float:
    """The root mean square distance of points from their mean."""
    return float(np.sqrt(P.var(axis=0).sum()))


def measured(experiment: Experiment) -> dict[str, float]:
    """The measure in the data and in the finished map, for the lesson to quote."""
    mapping = experiment.start()
    finish(done for done in mapping.unfold())
    return experiment.compared_with(mapping.tsne.Z)


def unfold_and_draw(experiment: Experiment, context: Context) -> Work[Drawing]:
    """Draw the map as it unfolds, and measure it only if it was not stopped."""
    words = context.course.words
    mapping = experiment.start()
    tsne = mapping.tsne

    def plots() -> str:
        sides = {"data": experiment.X, "map": tsne.Z}
        figures = (plot(P, experiment.clusters, side, words) for side, P in sides.items())
        return tag("div", *figures, class_="pair spaced")

    def preview() -> Preview:
        slots = {"plot": plots()}
        return {"type": "preview", "slots": slots, "kind": "", "whole": False, "live": True}

    yield from with_previews(context.until_stopped(mapping.unfold()), preview, context)
    if not tsne.done:
        stopped = words("map.stopped", step=tsne.step, steps=tsne.steps)
        return Drawing({"plot": plots(), "verdict": join([stopped])}, keep=False)

    values = experiment.compared_with(tsne.Z)
    texts = {side: f"{value:.1f}" for side, value in values.items()}
    rows = [
        [words(f"map.{side}"), tag("td", texts[side], data_value=value)]
        for side, value in values.items()
    ]
    head = ["", words(f"{experiment.name}.measure")]
    slots: dict[str, str] = {
        "plot": plots(),
        "table": table(words(f"{experiment.name}.caption"), head, rows),
        "verdict": join([words(f"{experiment.name}.verdict", **texts)]),
    }
    return Drawing(slots)


def plot(P: Array, clusters: int, side: str, words: Words) -> str:
    """The points with a symbol for each cluster, at one scale in both directions."""
    frame = frame_around(P, "square", equal=True)
    marks = [frame.symbols(cluster, i) for i, cluster in enumerate(np.split(P, clusters))]
    title = words(f"map.{side}")
    return captioned(title, chart(frame, title, GROUND, frame.canvas(*marks)).html())
