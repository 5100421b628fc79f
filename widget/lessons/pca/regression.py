"""PCA's line beside the two regression lines. Each shortens another kind of gap."""

from dataclasses import dataclass

import numpy as np

from dimred import fit_pca
from dimred.checks import Array

from ...draw.chart import Frame, chart
from ...draw.markup import captioned, join, table, tag
from ...draw.ticks import linear_axis
from ...engine.course import Course
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ..samples import round_cloud
from ..settings import LessonSettings

FRAME = Frame((-3, 3), (-3, 3), "square")
GAPS = {"y-on-x": "upright", "pca": "square", "x-on-y": "level"}


@dataclass(frozen=True)
class Settings(LessonSettings):
    correlation: float = setting(0.6, Number(0.1, 1, 0.05))
    stretch: float = setting(1.0, Number(0.2, 5, 0.2))


def points(s: Settings) -> Array:
    r = s.correlation
    mixing = np.array([[1, r], [0, (1 - r * r) ** 0.5]]) * (1, s.stretch)
    return np.asarray(round_cloud(30, 2, seed=2) @ mixing)


def slopes(X: Array) -> dict[str, float]:
    """All as y over x, for centred points."""
    (x, y), v = X.T, fit_pca(X).components[:, 0]
    return {"y-on-x": x @ y / (x @ x), "pca": v[1] / v[0], "x-on-y": y @ y / (x @ y)}


def numbers(s: Settings, course: Course) -> dict[str, float]:
    return slopes(points(s))


def feet(X: Array, slope: float, gap: str) -> Array:
    """Where each point meets a line, going straight up, the shortest way, or across."""
    x, y = X.T
    along = {"upright": x, "square": (x + slope * y) / (1 + slope**2), "level": y / slope}[gap]
    return np.outer(along, (1, slope))


def draw(s: Settings, context: Context) -> Drawing:
    words, X = context.course.words, points(s)
    found, look = slopes(X), np.array([1, s.stretch])  # The picture keeps its shape in any unit.
    axes = FRAME.axes("x", linear_axis("y", -3 * s.stretch, 3 * s.stretch, 5), most=5)
    plots, rows = [], []
    for name, gap in GAPS.items():
        title = words(f"regression.{name}")
        lines = [
            FRAME.line(np.outer([-9, 9], (1, slope)) / look, other + " aside" * (other != name))
            for other, slope in found.items()
        ]
        misses = FRAME.segments(X / look, feet(X, found[name], gap) / look, f"miss {name}")
        canvas = FRAME.canvas(misses, *lines, FRAME.dots(X / look, "dot"))
        told = words("regression.plot", name=title)
        caption = words("regression.gaps", name=title, gap=words(f"regression.{gap}").lower())
        plots.append(captioned(caption, chart(FRAME, told, axes, canvas).html()))
        row = [title, tag("td", f"{found[name]:.2f}", data_value=found[name])]
        for kind in GAPS.values():
            mean = ((X - feet(X, found[name], kind)) ** 2).sum(axis=1).mean()
            row.append(tag("strong" if kind == gap else "span", f"{mean:.2f}"))
        rows.append(row)
    head = ["", *(words(f"regression.{key}") for key in ("slope", *GAPS.values()))]
    verdict = "same" if s.correlation == 1 else "between" if s.stretch == 1 else "stretched"
    slots = {
        "plot": tag("div", *plots, class_="trio"),
        "table": table(words("regression.caption"), head, rows),
        "verdict": join([words(f"regression.{verdict}")]),
    }
    return Drawing({**slots}, quick=True)
