"""Two routes, one answer: the covariance's eigenvectors beside the centred data's SVD."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dimred import fit_pca, make_points, truncated_svd
from dimred.checks import Array

from ...draw.chart import Frame, chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import Words
from ..samples import line_along
from ..settings import LessonSettings

FRAME = Frame((-3.6, 2.0), (-1.4, 2.8), "plane")
AWAY = np.array([-0.8, 0.6])  # Across the cloud, so that the swing is plain to see
SECOND_REACH = 0.6  # The first direction crosses the frame; the second is a short bar.


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    offset: float = setting(0.0, Number(0, 2.5, 0.1))


def cloud(offset: float) -> Array:
    """A tilted band of points, whose mean is that far from the origin."""
    X = make_points("cloud", curvature=0.8)
    return np.asarray(X - X.mean(axis=0) + offset * AWAY)


def degrees_between(a: Array, b: Array) -> float:
    """The angle between two lines in the plane, from 0 to 90."""
    return float(np.degrees(np.arctan2(abs(a[0] * b[1] - a[1] * b[0]), abs(a @ b))))


class Route(NamedTuple):
    """One way to find the directions, and what it finds."""

    name: str
    kind: str  # The class of the lines that draw it
    variances: Array
    V: Array
    centre: Array  # Where its lines cross


def routes(X: Array) -> tuple[Route, Route, Route]:
    """By the covariance, by the centred data's SVD, and by the SVD of the data as it is."""
    pca = fit_pca(X, 2, method="eigh")
    centred = truncated_svd(X - pca.mean, 2)
    raw = truncated_svd(X, 2)
    return (
        Route("covariance", "pca", pca.eigenvalues, pca.components, pca.mean),
        Route("centred", "centred", centred.sigma**2 / len(X), centred.V, pca.mean),
        Route("uncentred", "autoencoder", raw.sigma**2 / len(X), raw.V, np.zeros(2)),
    )


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    X = cloud(settings.offset)
    found = routes(X)
    covariance, _, uncentred = found
    swing = degrees_between(uncentred.V[:, 0], covariance.V[:, 0])
    head = ["", words("routes.value", j="₁"), words("routes.value", j="₂"), "v₁", "v₂"]
    slots: dict[str, str] = {
        "plot": plot(X, found, words),
        "legend": legend(Key(route.kind, words(f"routes.{route.name}")) for route in found),
        "table": table(words("routes.caption"), head, [table_row(route, words) for route in found]),
        "verdict": join([verdict(settings.offset, swing, words)]),
    }
    return Drawing(slots, quick=True)


def verdict(offset: float, swing: float, words: Words) -> str:
    if offset == 0:
        return words("routes.same")
    if round(swing) == 0:
        return words("routes.near")
    return words("routes.swung", angle=f"{swing:.0f}")


def plot(X: Array, found: tuple[Route, ...], words: Words) -> str:
    """The points, the origin and each route's two directions."""
    marks = [FRAME.dots(X, "dot")]
    for route in reversed(found):  # So that the first is drawn on top
        first, second = route.V.T
        marks.append(FRAME.line(route.centre + line_along(first), route.kind))
        marks.append(FRAME.line(route.centre + line_along(second, SECOND_REACH), route.kind))
    return chart(
        FRAME,
        words("routes.plot"),
        FRAME.axes("x", "y"),
        FRAME.canvas(*marks),
        FRAME.circle((0, 0), 5, "ring"),
        FRAME.text(0, 0, words("routes.origin"), "title halo", dx=8, dy=18),
    ).html()


def table_row(route: Route, words: Words) -> list[str]:
    variances = [f"{variance:.4f}" for variance in route.variances]
    directions = [f"({x:.3f}, {y:.3f})" for x, y in route.V.T]
    return [words(f"routes.{route.name}"), *variances, *directions]
