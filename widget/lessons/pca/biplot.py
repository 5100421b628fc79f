"""What components mean: rows by their scores, and columns as arrows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimred import fit_pca
from dimred.scoring import squared_errors

from ...comparison.rows import names_of
from ...draw.chart import chart, frame_around
from ...draw.labels import Labeller, biplot_arrows
from ...draw.legend import Key, legend
from ...draw.markup import join, table, tag
from ...engine.course import Course
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...engine.words import percent, shorten
from ...explorer.classes import training_marks
from ...explorer.components import signed
from ..samples import whole_table
from ..settings import LessonSettings

CARS = "1982-cars"


@dataclass(frozen=True)
class Settings(LessonSettings):
    car: int = setting(27, Number(1, 30), "view")  # Its place in the table


def numbers(s: Settings, course: Course) -> dict[str, Any]:
    data = whole_table(course, CARS)
    pca, names = fit_pca(data.train, 2), names_of(data, list(range(len(data.train))))
    off = names[int(squared_errors(pca, data.train).argmax())]
    along = names[int(np.hypot(*pca.encode(data.train).T).argmax())]
    return {"pca": pca, "farthest_along": along, "farthest_off": off}


def draw(s: Settings, context: Context) -> Work[Drawing]:
    yield {"type": "need", "file": f"data-{CARS}"}
    words, data = context.course.words, whole_table(context.course, CARS)
    pca, cars = fit_pca(data.train, 2), (data.order + 1).tolist()
    Z, at = pca.encode(data.train), cars.index(s.car)
    names = [str(name) for name in names_of(data, list(range(len(Z))))]
    frame = frame_around(np.vstack([1.15 * Z, -0.7 * Z]), "plane", equal=True)
    labeller = Labeller(frame, 1.15)
    chosen = labeller.place(Z[[at]], [shorten(names[at], 24)], "title halo chosen")
    shafts, columns = biplot_arrows(labeller, pca.components, data.columns)
    outermost = [i for i in np.argsort(-np.hypot(*Z.T))[:12] if i != at]
    rows = labeller.place(Z[outermost], [shorten(names[i], 16) for i in outermost], "halo minor")
    marks, keys = training_marks(frame, Z, data, words)
    spots = (
        tag("circle", cx=x, cy=y, r=9, data_pick=car)
        for car, (x, y) in zip(cars, (frame.at(*z) for z in Z), strict=True)
    )
    across, up = (
        words("wide.pc_share", index=j + 1, share=percent(pca.variance_shares[j])) for j in (0, 1)
    )
    parts = [frame.axes(across, up), frame.canvas(shafts, marks), rows, columns, chosen]
    values = zip(data.columns, data.own[at], data.own.mean(axis=0), pca.components, strict=True)
    lines = ([name, f"{own:g}", f"{mean:.4g}", *map(signed, v)] for name, own, mean, v in values)
    head = ["", words("biplot.own"), words("biplot.mean")]
    head += [words("wide.pc", index=j) for j in (1, 2)]
    along, off = np.hypot(*Z[at]), squared_errors(pca, data.train)[at] ** 0.5
    options = (
        tag("option", name, value=car, selected="" if car == s.car else None)
        for name, car in sorted(zip(names, cars, strict=True))
    )
    ring, told = frame.circle(Z[at], 8, "ring"), words("biplot.plot")
    slots = {
        "plot": chart(frame, told, *parts, ring, *spots).html(),
        "legend": legend([*keys, Key("loading", words("control.loadings"))]),
        "cars": join(options),
        "table": table(words("biplot.caption"), head, lines),
        "verdict": join(
            [words("biplot.verdict", name=names[at], along=f"{along:.1f}", off=f"{off:.1f}")]
        ),
        "credit": join([context.course.datasets[CARS].credit]),
    }
    return Drawing({**slots})
