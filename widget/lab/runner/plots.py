"""Draws a student's result in the style of the lessons' figures. Code knows this as `plot`."""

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
MOST_PLOTS = 8  # Of a student's own in one run, since a call may be inside a training loop
MOST_POINTS = 2000  # In a student's plot. More would slow the page, and look no different.
LONGEST_LABEL = 40  # Characters that fit under a plot
LARGEST = 1e100  # Beyond this, or nearer to 0 than its inverse, the axes' arithmetic may overflow.
USAGE = (
    "Call plot(y), plot(x, y) with as many numbers in each, or plot(P) with P of shape (n, 2), "
    'and add label="..." if you like.'
)


# Two measurements on one scale, y against x, or the logarithm of a loss against the step
Kind = Literal["plane", "chart", "loss"]


class Series(NamedTuple):
    """One set of points or lines in a plot."""

    shape: Literal["dots", "line", "segments"]
    style: str  # Its CSS classes
    label: str  # Empty if it is not in the legend
    points: Array  # (n, 2), or (n, 4) for the two ends of each segment


class Plots:
    """Adds each plot's SVG and description to `drawn`.

    Students call the object itself, and checks call its methods, which leave out a result that
    they cannot draw: to judge it is the check's job. With no style sheet, as in grading, it draws
    nothing and spares itself the imports.
    """

    def __init__(self, css: str | None, drawn: list[tuple[str, str]]) -> None:
        self._css = css
        self._drawn = drawn
        self._calls = 0

    def __call__(self, *values: Any, label: Any = "Your plot", **unknown: Any) -> None:
        """Plot y against its index, y against x, or the rows of an (n, 2) array as dots."""
        if self._calls == MOST_PLOTS:
            return
        if values and isinstance(values[-1], str):
            values, label = values[:-1], values[-1]
        if unknown:
            raise ValueError(USAGE)
        P, kind = read_points(values)
        self._calls += 1

        P = P[(np.abs(P) <= LARGEST).all(axis=1)]  # A loss that ran away still shows its start.
        if len(P) > MOST_POINTS:
            P = P[np.linspace(0, len(P) - 1, MOST_POINTS).astype(int)]
        text = "".join(filter(str.isprintable, str(label)))[:LONGEST_LABEL]
        # Joining points whose x goes back and forth would draw a scribble.
        if kind == "chart" and len(P) > 1 and (np.diff(P[:, 0]) > 0).all():
            self._draw([Series("line", "autoencoder", text, P)], kind)
        else:
            self._draw([Series("dots", "dot autoencoder", text, P)], kind)

    def points(self, X: Array, theirs: Any, name: str, joined: bool = False) -> None:
        """Plot points (n, 2) and what the student made of them, perhaps joined in pairs."""
        X, P = numbers_or_empty(X), numbers_or_empty(theirs)
        if not has_two_columns(X) or P.shape != X.shape:
            return
        series = [data_series(X), Series("dots", "dot autoencoder", name, P)]
        if joined:
            series.insert(0, Series("segments", "miss autoencoder", "", np.hstack([X, P])))
        self._draw(series)

    def line(self, X: Array, direction: Any, name: str = "Your line") -> None:
        """Plot the points, the student's line through their mean, and PCA's."""
        X, v = numbers_or_empty(X), numbers_or_empty(direction).ravel()
        if not has_two_columns(X) or v.shape != (2,) or not is_drawable(v) or not v.any():
            return
        v = v / np.hypot(*v)
        ends = X.mean(axis=0) + np.outer([-1, 1], v) * np.ptp(X, axis=0).max() / 2
        self._draw([data_series(X), Series("line", "autoencoder", name, ends), pca_series(X)])

    def curve(
        self,
        X: Array,
        model: Model,
        name: str = "Your curve",
        pca: Any = None,
        pca_name: str = "PCA",
    ) -> None:
        """Plot the points, the curve that the student's model decodes to, and PCA's line."""
        X = numbers_or_empty(X)
        if not has_two_columns(X):
            return
        curve = Series("line", "autoencoder", name, decoded_curve(X, model))
        self._draw([data_series(X), curve, pca_series(X, pca, pca_name)])

    def loss(self, losses: Any, level: float | None = None, name: str = "Your loss") -> None:
        """Plot the loss against the step. `level` is PCA's error."""
        logs = np.log10(np.clip(numbers_or_empty(losses).ravel(), LEAST_LOSS, LARGEST))
        steps = np.arange(len(logs))
        series = [Series("line", "autoencoder", name, np.column_stack([steps, logs]))]
        if level:
            height = np.log10(np.clip(level, LEAST_LOSS, LARGEST))
            ends = np.column_stack([[0, len(logs)], np.repeat(height, 2)])
            series.append(Series("line", "pca", "PCA's error", ends))
        self._draw(series, "loss")

    def _draw(self, series: Sequence[Series], kind: Kind = "plane") -> None:
        if self._css is not None and all(is_drawable(each.points) for each in series):
            with np.errstate(all="ignore"):  # A student's np.seterr must not fail only the page.
                self._drawn.append(render(series, kind, self._css))


def read_points(values: Sequence[Any]) -> tuple[Array, Kind]:
    """Give the points (n, 2) that a student's arguments stand for, and the plot that suits them."""
    try:
        arrays = [numbers(value, "It") for value in values]
    except AssertionError:
        raise ValueError(USAGE) from None
    if len(arrays) == 1 and has_two_columns(arrays[0]):
        return arrays[0], "plane"
    # A row or a column will do for a vector, as will a list of matrices that are each 1 by 1.
    are_vectors = all(array.size in array.shape for array in arrays)
    if len(arrays) not in (1, 2) or not are_vectors or arrays[0].size != arrays[-1].size:
        raise ValueError(USAGE)
    y = arrays[-1].ravel()
    x = arrays[0].ravel() if len(arrays) == 2 else np.arange(len(y))
    return np.column_stack([x, y]), "chart"


def numbers_or_empty(value: Any) -> Array:
    """Give a value as an array of floats, which is empty if the value is not numbers."""
    try:
        return numbers(value, "It")
    except AssertionError:
        return np.empty(0)


def has_two_columns(array: Array) -> bool:
    return array.ndim == 2 and int(array.shape[1]) == 2


def is_drawable(array: Array) -> bool:
    return array.size > 0 and bool((np.abs(array) <= LARGEST).all())


def data_series(X: Array) -> Series:
    return Series("dots", "dot", "Points", X)


def pca_series(X: Array, pca: Model | None = None, name: str = "PCA") -> Series:
    return Series("line", "pca", name, decoded_curve(X, pca or fit_pca(X)))


def decoded_curve(X: Array, model: Model) -> Array:
    """Decode evenly spaced codes, over the range that the points' codes cover."""
    Z = model.encode(X)
    return model.decode(np.linspace(Z.min(axis=0), Z.max(axis=0), CURVE_POINTS))


def render(series: Sequence[Series], kind: Kind, css: str) -> tuple[str, str]:
    """Give a plot's SVG, and its description for a screen reader."""
    from ...draw.chart import chart, frame_around
    from ...draw.legend import Key
    from ...draw.sheet import sheet
    from ...draw.ticks import log_axis

    all_points = np.vstack([each.points.reshape(-1, 2) for each in series])
    all_points[np.abs(all_points) < 1 / LARGEST] = 0
    if kind == "loss":
        frame = frame_around(all_points, "chart", False)
        axes = frame.axes("step", log_axis("loss", *frame.y), most=MOST_TICKS)
    elif kind == "chart":
        frame = frame_around(all_points, "chart", False)
        axes = frame.axes("x", "y", most=MOST_TICKS)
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
