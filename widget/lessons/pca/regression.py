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
from ...engine.words import Words
from ..samples import line_along, round_cloud
from ..settings import LessonSettings

FRAME = Frame((-3, 3), (-3, 3), "square")
GAPS = {"y-on-x": "upright", "pca": "square", "x-on-y": "level"}  # The kind that each line shortens


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    correlation: float = setting(0.6, Number(0.1, 1, 0.05))
    stretch: float = setting(1.0, Number(0.2, 5, 0.2))


def points(s: Settings) -> Array:
    """Centred points with exactly that correlation, and with y stretched."""
    r = s.correlation
    mixing = np.array([[1, r], [0, (1 - r * r) ** 0.5]]) * (1, s.stretch)
    return np.asarray(round_cloud(30, 2, seed=2) @ mixing)


def slopes(X: Array) -> dict[str, float]:
    """Each line's slope, as y over x, for centred points."""
    x, y = X.T
    v = fit_pca(X).components[:, 0]
    return {"y-on-x": x @ y / (x @ x), "pca": v[1] / v[0], "x-on-y": y @ y / (x @ y)}


def numbers(s: Settings, course: Course) -> dict[str, float]:
    return slopes(points(s))


def feet(X: Array, slope: float, gap: str) -> Array:
    """Where each point meets a line, going straight up, the shortest way, or across."""
    x, y = X.T
    along = {"upright": x, "square": (x + slope * y) / (1 + slope**2), "level": y / slope}[gap]
    return np.outer(along, (1, slope))


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    X = points(settings)
    lines = slopes(X)
    plots = [plot(X, lines, name, settings.stretch, words) for name in GAPS]
    head = ["", *(words(f"regression.{key}") for key in ("slope", *GAPS.values()))]
    rows = [table_row(X, name, lines[name], words) for name in GAPS]
    slots: dict[str, str] = {
        "plot": tag("div", *plots, class_="trio"),
        "table": table(words("regression.caption"), head, rows),
        "verdict": join([words(verdict_key(settings))]),
    }
    return Drawing(slots, quick=True)


def plot(X: Array, lines: dict[str, float], name: str, stretch: float, words: Words) -> str:
    """A chart of one line and its gaps, with the other lines faint. `lines` holds the slopes."""
    unit = np.array([1, stretch])  # Dividing by it keeps the picture's shape at any stretch.
    gap = GAPS[name]
    marks = [FRAME.segments(X / unit, feet(X, lines[name], gap) / unit, f"miss {name}")]
    for other, slope in lines.items():
        kind = name if other == name else f"{other} aside"
        marks.append(FRAME.line(line_along((1, slope)) / unit, kind))
    marks.append(FRAME.dots(X / unit, "dot"))

    bottom, top = FRAME.y
    axes = FRAME.axes("x", linear_axis("y", bottom * stretch, top * stretch, 5), most=5)
    title = words(f"regression.{name}")
    caption = words("regression.gaps", name=title, gap=words(f"regression.{gap}").lower())
    drawn = chart(FRAME, words("regression.plot", name=title), axes, FRAME.canvas(*marks))
    return captioned(caption, drawn.html())


def table_row(X: Array, name: str, slope: float, words: Words) -> list[str]:
    """A line's slope and its mean squared gap of each kind, with the one it shortens in bold."""
    row = [words(f"regression.{name}"), tag("td", f"{slope:.2f}", data_value=slope)]
    for gap in GAPS.values():
        mean = ((X - feet(X, slope, gap)) ** 2).sum(axis=1).mean()
        row.append(tag("strong" if gap == GAPS[name] else "span", f"{mean:.2f}"))
    return row


def verdict_key(settings: Settings) -> str:
    if settings.correlation == 1:
        return "regression.same"
    if settings.stretch == 1:
        return "regression.between"
    return "regression.stretched"
