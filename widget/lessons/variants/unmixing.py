"""From several starts, a plain linear network finds mixed axes, and a variational one PCA's own."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dimred import Training, fit_pca
from dimred.checks import Array

from ...comparison.settings import SEEDS
from ...comparison.variants import angles_to, decoder_columns
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import setting
from ...engine.words import Words
from ..samples import direction, line_along, round_cloud
from ..settings import LessonSettings
from ..study import Results, Study, train_and_draw

STARTS = 3
KINDS = [f"class-{i + 1} thick" for i in range(STARTS)]  # The class of line for each start
LONGEST, SHORTENING = 3.2, 0.8  # Each start's lines are shorter, so that none hides another.
BETAS = {"plain": 0.0, "variational": 0.2}  # Below both eigenvalues, so that both units are used
X = round_cloud(100, 2, seed=7) @ np.array([1.5 * direction(30), 0.8 * direction(120)])
FRAME = Frame((-3.6, 3.6), (-3.6, 3.6), "square")


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    seed: int = setting(1, SEEDS)


def study(settings: Settings, context: Context) -> Study:
    """Both networks, from each start."""
    first_seed = STARTS * (settings.seed - 1) + 1
    seeds = range(first_seed, first_seed + STARTS)
    runs = {
        name: [Training(X, 2, activation="linear", seed=seed, beta=beta) for seed in seeds]
        for name, beta in BETAS.items()
    }
    return Study([*runs["plain"], *runs["variational"]], partial(measure, seeds, runs))


def measure(seeds: range, runs: dict[str, list[Training]]) -> Results:
    """Measure each decoder's angle to PCA's axes."""
    V = fit_pca(X, 2).components
    columns = {name: [decoder_columns(run.model) for run in runs[name]] for name in runs}
    angles = {name: [angle_off(W, V) for W in columns[name]] for name in runs}
    return {"seeds": seeds, "axes": V, "columns": columns, "angles": angles}


def angle_off(W: Array, V: Array) -> float:
    """In degrees, how far the two lines along W's columns are from the two axes V.

    The chart shows no order or length, so the lines are paired with the axes in the closer way.
    """
    return float(min(angles_to(W, V).max(), angles_to(W[:, ::-1], V).max()))


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    started = study(settings, context)
    return (yield from train_and_draw(started, partial(drawing_of, context), context))


def drawing_of(context: Context, results: Results) -> Drawing:
    words = context.course.words
    angles = results["angles"]
    plots = [
        captioned(words(f"unmixing.{name}"), plot(decoders, results["axes"], words))
        for name, decoders in results["columns"].items()
    ]
    starts = [words("seeds.seed", seed=seed) for seed in results["seeds"]]
    head = ["", *(words(f"unmixing.{name}") for name in BETAS)]
    rows = [
        [start, *(f"{angles[name][i]:.1f}°" for name in BETAS)] for i, start in enumerate(starts)
    ]
    largest = {name: f"{max(angles[name]):.1f}" for name in BETAS}
    slots: dict[str, str] = {
        "plot": tag("div", *plots, class_="pair"),
        "legend": legend([Key("pca", words("cloud.axes")), *map(Key, KINDS, starts)]),
        "table": table(words("unmixing.caption"), head, rows),
        "verdict": join([words("unmixing.verdict", **largest)]),
    }
    return Drawing(slots)


def plot(decoders: list[Array], V: Array, words: Words) -> str:
    """A chart of the points, PCA's axes V, and the directions of each decoder's columns."""
    marks = [FRAME.dots(X, "dot own aside")]
    marks += [FRAME.line(line_along(v), "pca") for v in V.T]
    for i, (W, kind) in enumerate(zip(decoders, KINDS, strict=True)):
        tips = (LONGEST - SHORTENING * i) * (W / np.linalg.norm(W, axis=0)).T
        marks.append(FRAME.segments(-tips, tips, kind))
    axes = FRAME.axes("x", "y", most=5)
    return chart(FRAME, words("unmixing.plot"), axes, FRAME.canvas(*marks)).html()
