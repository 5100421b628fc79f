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
from ..samples import direction, round_cloud
from ..settings import LessonSettings

EACH = 50
SIDE = np.repeat([-1, 1], EACH)
FRAME, STRIP = Frame((-5.2, 5.2), (-3.9, 3.9), "plane"), Frame((-4.5, 4.5), (-2, 2), "strip")
SORTS = 0.9


@dataclass(frozen=True)
class Settings(LessonSettings):
    gap: float = setting(1.4, Number(0, 4, 0.2))


def points(gap: float) -> Array:
    along, across = np.vstack([round_cloud(EACH, 2, seed) for seed in (5, 6)]).T
    upright = np.column_stack([1.45 * along, 0.22 * across + SIDE * gap / 2])
    return np.asarray(upright @ np.array([direction(25), direction(115)]))


def best_cut(z: Array) -> float:
    """The share of points that the best threshold puts on their own class's side."""
    return float(0.5 + np.abs(np.cumsum(SIDE[np.argsort(z)])).max() / len(z))


def numbers(s: Settings, course: Course | None = None) -> dict[str, Any]:
    pca = fit_pca(X := points(s.gap), 2)
    return {"pca": pca, "right": [best_cut(z) for z in pca.encode(X).T]}


def draw(s: Settings, context: Context) -> Drawing:
    words, X, found = context.course.words, points(s.gap), numbers(s)
    pca, (first, second) = found["pca"], found["right"]
    marks = [FRAME.symbols(half, i) for i, half in enumerate(np.split(X, 2))]
    keys = [Key(f"symbol class-{i}", words("classes.name", name=n)) for i, n in enumerate("AB")]
    strips = []
    for j, kind in enumerate(("own", "own dashed aside")):
        axis = words("wide.pc_share", index=j + 1, share=percent(pca.variance_shares[j]))
        marks.append(FRAME.line(np.outer([-9, 9], pca.components[:, j]), kind))
        keys.append(Key(kind, axis))
        P = np.column_stack([pca.encode(X)[:, j], -0.7 * SIDE])
        canvas = STRIP.canvas(*(STRIP.symbols(half, i) for i, half in enumerate(np.split(P, 2))))
        caption = words("classes.strip", axis=axis, right=f"{found['right'][j]:.0%}")
        strips.append(captioned(caption, chart(STRIP, "", GROUND, canvas).html()))
    told = "found" if first >= SORTS else "missed" if second >= SORTS else "mixed"
    plot = chart(FRAME, words("classes.plot"), FRAME.axes("x", "y"), FRAME.canvas(*marks))
    slots = {
        "plot": plot.html(),
        "legend": legend(keys),
        "strips": join(strips),
        "verdict": join([words(f"classes.{told}", share=percent(pca.variance_shares[0]))]),
    }
    return Drawing({**slots}, quick=True)
