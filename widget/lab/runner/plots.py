"""Draws a student's result in the style of the lessons' figures. A check knows this as `plot`."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from dimred import fit_pca
from dimred.checks import Array
from dimred.scoring import Model

from .checking import numbers

CURVE_POINTS = 100  # Enough for a curve to look smooth
LEAST_LOSS = 1e-12  # A loss of 0 has no place on a logarithmic axis.
MOST_TICKS = 5  # The plot beside an exercise is small.


class Series(NamedTuple):
    """One set of points or lines in a plot."""

    shape: Literal["dots", "line", "segments"]
    style: str  # Its CSS classes
    label: str  # Empty if it is not in the legend
    points: Array  # (n, 2), or (n, 4) for the two ends of each segment


class Plots:
    """Adds each plot's SVG and description to `drawn`.

    With no style sheet, as in grading, it draws nothing and spares itself the imports.
    """

    def __init__(self, css: str | None, drawn: list[tuple[str, str]]) -> None:
        self._css = css
        self._drawn = drawn

    def points(self, X: Array, theirs: Any, name: str, joined: bool = False) -> None:
        """Plot points (n, 2) and what the student made of them, perhaps joined in pairs."""
        P = numbers(theirs, "The result")
        if P.shape != X.shape:
            return
        series = [data_series(X), Series("dots", "dot autoencoder", name, P)]
        if joined:
            series.insert(0, Series("segments", "miss autoencoder", "", np.hstack([X, P])))
        self._draw(series)

    def line(self, X: Array, direction: Any, name: str = "Your line") -> None:
        """Plot the points, the student's line through their mean, and PCA's."""
        v = numbers(direction, "The result").ravel()
        if v.shape != (2,):
            return
        ends = X.mean(axis=0) + np.outer([-1, 1], v) * np.ptp(X, axis=0).max() / 2
        self._draw([data_series(X), Series("line", "autoencoder", name, ends), pca_series(X)])

    def curve(self, X: Array, model: Model, name: str = "Your curve", pca: Any = None) -> None:
        """Plot the points, the curve that the student's model decodes to, and PCA's line."""
        curve = Series("line", "autoencoder", name, decoded_curve(X, model))
        self._draw([data_series(X), curve, pca_series(X, pca)])

    def loss(self, losses: Any, level: float | None = None, name: str = "Your loss") -> None:
        """Plot the loss against the step. `level` is PCA's error."""
        logs = np.log10(np.maximum(numbers(losses, name).ravel(), LEAST_LOSS))
        steps = np.arange(len(logs))
        series = [Series("line", "autoencoder", name, np.column_stack([steps, logs]))]
        if level:
            ends = np.column_stack([[0, len(logs)], np.log10([level, level])])
            series.append(Series("line", "pca", "PCA's error", ends))
        self._draw(series, against_step=True)

    def _draw(self, series: Sequence[Series], against_step: bool = False) -> None:
        drawable = all(each.points.size > 0 and np.isfinite(each.points).all() for each in series)
        if self._css is not None and drawable:
            self._drawn.append(render(series, against_step, self._css))


def data_series(X: Array) -> Series:
    return Series("dots", "dot", "Points", X)


def pca_series(X: Array, pca: Model | None = None) -> Series:
    return Series("line", "pca", "PCA", decoded_curve(X, pca or fit_pca(X)))


def decoded_curve(X: Array, model: Model) -> Array:
    """Decode evenly spaced codes, over the range that the points' codes cover."""
    Z = model.encode(X)
    return model.decode(np.linspace(Z.min(axis=0), Z.max(axis=0), CURVE_POINTS))


def render(series: Sequence[Series], against_step: bool, css: str) -> tuple[str, str]:
    """Give a plot's SVG, and its description for a screen reader."""
    from ...draw.chart import chart, frame_around
    from ...draw.legend import Key
    from ...draw.sheet import sheet
    from ...draw.ticks import log_axis

    all_points = np.vstack([each.points.reshape(-1, 2) for each in series])
    if against_step:
        frame = frame_around(all_points, "chart", False)
        axes = frame.axes("step", log_axis("loss", *frame.y), most=MOST_TICKS)
    else:
        frame = frame_around(all_points, "square", True)
        axes = frame.axes("x", "y", most=MOST_TICKS)

    paths = []
    for shape, style, _, points in series:
        if shape == "segments":
            paths.append(frame.segments(points[:, :2], points[:, 2:], style))
        elif shape == "dots":
            paths.append(frame.dots(points, style))
        else:
            paths.append(frame.line(points, style))

    keys = [Key(each.style, each.label) for each in series if each.label]
    description = "A plot of: " + "; ".join(key.text for key in keys)
    return sheet([chart(frame, description, axes, frame.canvas(*paths))], keys, css), description
