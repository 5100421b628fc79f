"""Where a denoising network sends each point of the plane."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dimred import Training, fit_pca, make_points
from dimred.checks import Array
from dimred.denoising import shrinkage
from dimred.rng import gaussians

from ...comparison.variants import linear_map
from ...draw.chart import chart
from ...draw.labels import arrows
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Choice, Number, setting
from ...engine.words import Words
from ...explorer.plane import PARABOLA_FRAME as FRAME
from ..samples import line_along
from ..settings import LessonSettings
from ..study import Results, Study, train_and_draw

X = make_points(noise=0.02, n=120)
CLEAN = make_points(noise=0, n=300, fresh=True)  # Noise is added to these, to measure the cleaning.
GRID = np.array([(x, y) for y in np.linspace(-0.8, 1.1, 9) for x in np.linspace(-1.35, 1.35, 13)])
SHORTEST_ARROW = 0.002  # About half a pixel


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    corrupt: float = setting(0.2, Number(0, 0.5, 0.05))
    network: str = setting("tanh", Choice(("tanh", "linear")))


def study(settings: Settings, context: Context) -> Study:
    """A denoising network for the parabola's points."""
    training = Training(X, 2, activation=settings.network, hidden=(10,), corrupt=settings.corrupt)
    return Study([training], partial(measure, settings, training))


def measure(settings: Settings, training: Training) -> Results:
    """Measure how the network shrinks each axis, and how well it cleans points."""
    net = training.model
    pca = fit_pca(X, 2)
    V = pca.components
    noisy = CLEAN + settings.corrupt * gaussians(1, CLEAN.shape)
    return {
        "net": net,
        "pca": pca,
        "formula": shrinkage(pca, settings.corrupt),
        "trained": (V * (linear_map(net) @ V)).sum(axis=0),
        "before": error_from_clean(noisy),
        "after": error_from_clean(net.decode(net.encode(noisy))),
    }


def error_from_clean(P: Array) -> float:
    return float(((P - CLEAN) ** 2).sum(axis=1).mean())


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    started = study(settings, context)
    return (yield from train_and_draw(started, partial(drawing_of, settings, context), context))


def drawing_of(settings: Settings, context: Context, results: Results) -> Drawing:
    words = context.course.words
    net, pca = results["net"], results["pca"]
    marks = [FRAME.dots(X, "dot")]
    keys = [Key("dot", words("legend.train"))]
    outputs = net.decode(net.encode(GRID))
    has_arrows = bool(np.abs(outputs - GRID).max() > SHORTEST_ARROW)
    if has_arrows:
        marks.append(arrows(FRAME, GRID, outputs, "miss autoencoder", head=6))
        keys.append(Key("miss autoencoder", words("arrows.key")))
    if settings.network == "linear":
        marks += [FRAME.line(pca.mean + line_along(v), "pca") for v in pca.components.T]
        keys.append(Key("pca", words("cloud.axes")))
        numbers = shrinkage_table(results, words)
    else:
        numbers = errors_table(results, words)
    plot = chart(FRAME, words("arrows.plot"), FRAME.axes("x", "y"), FRAME.canvas(*marks))
    slots: dict[str, str] = {
        "plot": plot.html(),
        "legend": legend(keys),
        "table": numbers,
        "verdict": join([verdict(settings, results, has_arrows, words)]),
    }
    return Drawing(slots, quick=True)


def shrinkage_table(results: Results, words: Words) -> str:
    """How much a linear network shrinks each axis, by the formula and as trained."""
    head = ["", "λ", "λ / (λ + σ²)", words("arrows.trained")]
    axes = zip(results["pca"].eigenvalues, results["formula"], results["trained"], strict=True)
    rows = [
        [words("wide.pc", index=j), *(f"{value:.3f}" for value in values)]
        for j, values in enumerate(axes, 1)
    ]
    return table(words("arrows.factors"), head, rows)


def errors_table(results: Results, words: Words) -> str:
    """The noisy points' error before the network and after it."""
    rows = [
        [words(f"arrows.{when}"), tag("td", f"{results[when]:.4f}")] for when in ("before", "after")
    ]
    return table(words("arrows.errors"), ["", words("line.lost")], rows)


def verdict(settings: Settings, results: Results, has_arrows: bool, words: Words) -> str:
    if not settings.corrupt:
        return words("arrows.copies" if has_arrows else "arrows.identity")
    removed = 1 - results["after"] / results["before"]
    return words(f"arrows.{settings.network}", share=f"{removed:.0%}")
