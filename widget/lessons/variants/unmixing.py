"""From several starts, a plain linear network finds mixed axes, and a variational one PCA's own."""

from dataclasses import dataclass

import numpy as np

from dimred import Training, fit_pca

from ...comparison.settings import SEEDS
from ...comparison.variants import angles_to, decoder_columns
from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import setting
from ..samples import direction, round_cloud
from ..settings import LessonSettings
from .work import Found, train

STARTS, BETAS = 3, {"plain": 0.0, "variational": 0.2}
X = round_cloud(100, 2, seed=7) @ np.array([1.5 * direction(30), 0.8 * direction(120)])
FRAME = Frame((-3.6, 3.6), (-3.6, 3.6), "square")


@dataclass(frozen=True)
class Settings(LessonSettings):
    seed: int = setting(1, SEEDS)


def study(s: Settings, context: Context) -> Work[Found]:
    seeds, V = range(STARTS * (s.seed - 1) + 1, STARTS * s.seed + 1), fit_pca(X, 2).components
    runs = {
        name: [Training(X, 2, activation="linear", seed=seed, beta=beta) for seed in seeds]
        for name, beta in BETAS.items()
    }
    yield from train(context, *runs["plain"], *runs["variational"])
    columns = {name: [decoder_columns(each.model) for each in runs[name]] for name in runs}
    angles = {name: [float(angles_to(W, V).max()) for W in columns[name]] for name in runs}
    return {"seeds": seeds, "axes": V, "columns": columns, "angles": angles}


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words, found = context.course.words, (yield from study(s, context))
    kinds, plots = [f"class-{i} thick" for i in (1, 2, 3)], []
    for name, decoders in found["columns"].items():
        marks = [FRAME.dots(X, "dot own aside")]
        marks += [FRAME.line(np.outer([-9, 9], v), "pca") for v in found["axes"].T]
        for i, (W, kind) in enumerate(zip(decoders, kinds, strict=True)):
            tips = (3.2 - 0.8 * i) * (W / np.linalg.norm(W, axis=0)).T  # So that all stay in view
            marks.append(FRAME.segments(-tips, tips, kind))
        drawn = chart(FRAME, words("unmixing.plot"), FRAME.axes("x", "y", 5), FRAME.canvas(*marks))
        plots.append(captioned(words(f"unmixing.{name}"), drawn.html()))
    names, angles = [words("seeds.seed", seed=seed) for seed in found["seeds"]], found["angles"]
    rows = ([n, *(f"{angles[each][i]:.1f}°" for each in BETAS)] for i, n in enumerate(names))
    told = words("unmixing.verdict", **{name: f"{max(angles[name]):.1f}" for name in BETAS})
    slots = {
        "plot": tag("div", *plots, class_="pair"),
        "legend": legend([Key("pca", words("cloud.axes")), *map(Key, kinds, names)]),
        "table": table(
            words("unmixing.caption"), ["", *(words(f"unmixing.{n}") for n in BETAS)], rows
        ),
        "verdict": join([told]),
    }
    return Drawing({**slots})
