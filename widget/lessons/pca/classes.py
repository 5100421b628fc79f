"""Two classes that the first component fails to separate."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimred import fit_pca
from dimred.checks import Array

from ...draw.chart import GROUND, Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join
from ...engine.course import Course
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import percent
from ..samples import direction, line_along, round_cloud
from ..settings import LessonSettings

PER_CLASS = 50
SIDE = np.repeat([-1, 1], PER_CLASS)  # Each point's class
LENGTH, THICKNESS = 1.45, 0.22  # Each class's spreads: so long that the gap is not the first axis
ANGLE = 25  # Of the classes' long axis, in degrees
SEPARATES = 0.9  # A component separates the classes if a cut gets this share of the points right.
FRAME = Frame((-5.2, 5.2), (-3.9, 3.9), "plane")
STRIP = Frame((-4.5, 4.5), (-2, 2), "strip")
STRIP_OFFSET = 0.7  # Each class has its own height in a strip, so that neither hides the other.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    gap: float = setting(1.4, Number(0, 4, 0.2))


def points(gap: float) -> Array:
    """Two long, thin, parallel clouds, that far apart."""
    along, across = np.vstack([round_cloud(PER_CLASS, 2, seed) for seed in (5, 6)]).T
    level = np.column_stack([LENGTH * along, THICKNESS * across + SIDE * gap / 2])
    return np.asarray(level @ np.array([direction(ANGLE), direction(ANGLE + 90)]))


def best_cut(z: Array) -> float:
    """The share of points that the best threshold puts on their own class's side."""
    return float(0.5 + np.abs(np.cumsum(SIDE[np.argsort(z)])).max() / len(z))


def numbers(settings: Settings, course: Course | None = None) -> dict[str, Any]:
    """The PCA, and the share of points that the best cut along each component gets right."""
    X = points(settings.gap)
    pca = fit_pca(X, 2)
    return {"pca": pca, "right": [best_cut(z) for z in pca.encode(X).T]}


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    X = points(settings.gap)
    results = numbers(settings)
    pca, right = results["pca"], results["right"]
    marks = class_marks(FRAME, X)
    keys = [
        Key(f"symbol class-{i}", words("classes.name", name=name)) for i, name in enumerate("AB")
    ]
    strips = []
    for j, kind in enumerate(("own", "own dashed aside")):
        axis = words("wide.pc_share", index=j + 1, share=percent(pca.variance_shares[j]))
        marks.append(FRAME.line(line_along(pca.components[:, j]), kind))
        keys.append(Key(kind, axis))
        caption = words("classes.strip", axis=axis, right=f"{right[j]:.0%}")
        strips.append(captioned(caption, strip(pca.encode(X)[:, j])))
    plot = chart(FRAME, words("classes.plot"), FRAME.axes("x", "y"), FRAME.canvas(*marks))
    slots: dict[str, str] = {
        "plot": plot.html(),
        "legend": legend(keys),
        "strips": join(strips),
        "verdict": join([words(verdict_key(*right), share=percent(pca.variance_shares[0]))]),
    }
    return Drawing(slots, quick=True)


def class_marks(frame: Frame, P: Array) -> list[str]:
    return [frame.symbols(half, i) for i, half in enumerate(np.split(P, 2))]


def strip(z: Array) -> str:
    """A chart of the points' scores on one component."""
    P = np.column_stack([z, -STRIP_OFFSET * SIDE])
    return chart(STRIP, "", GROUND, STRIP.canvas(*class_marks(STRIP, P))).html()


def verdict_key(right_by_first: float, right_by_second: float) -> str:
    if right_by_first >= SEPARATES:
        return "classes.found"
    if right_by_second >= SEPARATES:
        return "classes.missed"
    return "classes.mixed"
