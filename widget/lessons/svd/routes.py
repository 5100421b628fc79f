"""Two routes, one answer: the covariance's eigenvectors beside the centred data's SVD."""

from dataclasses import dataclass

import numpy as np

from dimred import fit_pca, make_points, truncated_svd
from dimred.checks import Array

from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ..settings import LessonSettings

FRAME = Frame((-3.6, 2.0), (-1.4, 2.8), "plane")
AWAY = np.array([-0.8, 0.6])  # Across the cloud, so that the swing is plain to see


@dataclass(frozen=True)
class Settings(LessonSettings):
    offset: float = setting(0.0, Number(0, 2.5, 0.1))


def cloud(offset: float) -> Array:
    X = make_points("cloud", curvature=0.8)
    return np.asarray(X - X.mean(axis=0) + offset * AWAY)


def degrees_between(a: Array, b: Array) -> float:
    return float(np.degrees(np.arctan2(abs(a[0] * b[1] - a[1] * b[0]), abs(a @ b))))


def draw(s: Settings, context: Context) -> Drawing:
    words, X = context.course.words, cloud(s.offset)
    pca = fit_pca(X, 2, method="eigh")
    centred, raw = truncated_svd(X - pca.mean, 2), truncated_svd(X, 2)
    answers = {
        "covariance": (pca.eigenvalues, pca.components, pca.mean, "pca"),
        "centred": (centred.sigma**2 / len(X), centred.V, pca.mean, "centred"),
        "uncentred": (raw.sigma**2 / len(X), raw.V, np.zeros(2), "autoencoder"),
    }
    lines: list[str] = []
    keys, rows = [], []
    for name, (values, V, through, kind) in answers.items():
        reach = (9, 0.6)  # The first direction crosses the frame; the second is a short bar.
        lines[:0] = [
            FRAME.line(through + np.outer([-r, r], v), kind)
            for r, v in zip(reach, V.T, strict=True)
        ]
        keys.append(Key(kind, words(f"routes.{name}")))
        rows.append(
            [
                keys[-1].text,
                *(f"{v:.4f}" for v in values),
                *("({:.3f}, {:.3f})".format(*v) for v in V.T),
            ]
        )

    swing = degrees_between(raw.V[:, 0], pca.components[:, 0])
    verdict = words("routes.swung" if s.offset else "routes.same", angle=f"{swing:.0f}")
    marks = FRAME.canvas(FRAME.dots(X, "dot"), *lines)
    origin = (
        FRAME.circle((0, 0), 5, "ring"),
        FRAME.text(0, 0, words("routes.origin"), "title halo", 8, 18),
    )
    head = ["", words("routes.value", j="₁"), words("routes.value", j="₂"), "v₁", "v₂"]
    slots = {
        "plot": chart(FRAME, words("routes.plot"), FRAME.axes("x", "y"), marks, *origin).html(),
        "legend": legend(keys),
        "table": table(words("routes.caption"), head, rows),
        "verdict": join([verdict]),
    }
    return Drawing({**slots}, quick=True)
