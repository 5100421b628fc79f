"""Whitening: dividing each score by its spread, which also magnifies the noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimred import fit_pca

from ...draw.chart import Frame, chart
from ...draw.markup import join, table
from ...engine.course import Course
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ..samples import round_cloud
from ..settings import LessonSettings

SIGNAL, NOISE = 2.0, 0.2  # The cloud's spreads along a line, and across it
FRAME = Frame((-5.7, 5.7), (-3, 3), "chart")


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's control."""

    whitening: float = setting(0.0, Number(0, 1, 0.1))  # Each score is divided by √λ to this power.


def numbers(settings: Settings, course: Course | None = None) -> dict[str, Any]:
    """The PCA, the factor by which each component is multiplied, and the scores that result."""
    X = round_cloud(60, 2, seed=4) * (SIGNAL, NOISE)
    pca = fit_pca(X, 2)
    factors = np.sqrt(pca.eigenvalues) ** -settings.whitening
    return {"pca": pca, "factors": factors, "scores": pca.encode(X) * factors}


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    results = numbers(settings)
    Z, factors = results["scores"], results["factors"]
    names = [words("whitening.signal"), words("whitening.noise")]
    axes = FRAME.axes(names[0], names[1])
    plot = chart(FRAME, words("whitening.plot"), axes, FRAME.canvas(FRAME.dots(Z, "dot")))

    variances = Z.var(axis=0)
    head = ["", words("whitening.factor"), words("whitening.variance")]
    rows = [[names[j], f"{factors[j]:.2f}", f"{variances[j]:.2f}"] for j in range(2)]
    verdict = words("whitening.verdict", share=f"{variances[1] / variances.sum():.0%}")
    slots: dict[str, str] = {
        "plot": plot.html(),
        "table": table(words("whitening.caption"), head, rows),
        "verdict": join([verdict]),
    }
    return Drawing(slots, quick=True)
