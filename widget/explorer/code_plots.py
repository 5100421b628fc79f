"""Each method's codes as a scatter plot, two numbers at a time."""

from collections.abc import Sequence

import numpy as np

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..draw.chart import GROUND, Chart, Frame, chart, frame_around
from ..draw.labels import Labeller, biplot_arrows
from ..draw.legend import Key
from ..draw.markup import tag
from ..engine.words import InputError, Words, named, percent, shorten_all
from .classes import training_marks
from .map_view import map_chart
from .marks import MarkedRows, fresh_marks, selection_keys
from .row_inspector import pointer_targets
from .settings import Settings

# The plots are small, so they have room for few labels.
MOST_ARROWS = 8
ARROW_NAME_LENGTH = 14
MOST_TICKS = 4


def plotted_axes(comparison: Comparison, settings: Settings) -> list[int]:
    """Which numbers of the code to plot, counted from 0. It refuses a pair that does not exist.

    PCA has more components than the k that it keeps, so these may pass k.
    """
    if not settings.axes:
        return default_axes(comparison.k)
    chosen = [int(number) - 1 for number in settings.axes.split(",")]
    available = comparison.principal.components.shape[1]
    if max(chosen) >= available:
        raise InputError(
            "problem.axes", setting="axes", name=named("axes"), value=settings.axes, most=available
        )
    return chosen


def default_axes(k: int) -> list[int]:
    return [0] if k == 1 else [0, 1]


class CodePlane:
    """The plane in which one method's codes are plotted, which holds every row that has a mark."""

    def __init__(self, comparison: Comparison, settings: Settings, method: str) -> None:
        self.comparison = comparison
        self.method = method
        self.model = comparison.models[method]
        self.axes = plotted_axes(comparison, settings)
        if max(self.axes) >= comparison.k:  # Only PCA has anything to show beyond k.
            if method == "pca":
                self.model = comparison.principal.first(max(self.axes) + 1)
            else:
                self.axes = default_axes(comparison.k)

        rows = MarkedRows(comparison, settings)
        Z = self.model.encode(rows.X)
        self.mean_code = rows.split(Z)[0].mean(axis=0)
        P = self._code_points(Z)
        self.train, self.fresh, _ = rows.split(P)
        self.frame = frame_around(P, "square", equal=method == "pca" and len(self.axes) > 1)

    def place(self, X: Array) -> Array:
        """Convert rows to points in this plane."""
        return self._code_points(self.model.encode(X))

    def decode(self, shares: Array) -> Array:
        """Decode the places (n, 2) that lie at these shares of the way across and down.

        The code's other numbers stay at their means.
        """
        points = np.column_stack(self.frame.point_at(*shares.T))
        Z = np.tile(self.mean_code, (len(shares), 1))
        Z[:, self.axes] = points[:, : len(self.axes)]
        return self.model.decode(Z)

    def titles(self, words: Words) -> list[str]:
        """The titles of the horizontal and the vertical axis."""
        if self.method == "pca":
            shares = self.comparison.pca.variance_shares
            titles = [
                words("wide.pc_share", index=j + 1, share=percent(shares[j])) for j in self.axes
            ]
        else:
            name = words(f"method.{self.method}")
            titles = [words("wide.code", method=name, index=j + 1) for j in self.axes]
        if len(titles) == 1:
            titles.append(words("wide.row"))
        return titles

    def loading_arrows(self) -> tuple[str, str]:
        """A biplot's arrows for the columns that weigh most in this plane, and their labels."""
        V = self.comparison.principal.components[:, self.axes]
        longest = np.argsort(-np.hypot(*V.T), kind="stable")[:MOST_ARROWS]
        names = shorten_all([self.comparison.data.columns[i] for i in longest], ARROW_NAME_LENGTH)
        return biplot_arrows(Labeller(self.frame), V[longest], names)

    def _code_points(self, Z: Array) -> Array:
        """Convert codes to points. A code of one number is plotted against the row's position."""
        if len(self.axes) == 1:
            return np.column_stack([Z[:, self.axes], np.arange(len(Z))])
        return Z[:, self.axes]


def code_charts(
    comparison: Comparison, settings: Settings, words: Words, in_training: Sequence[str] = ()
) -> tuple[list[Chart], list[Key]]:
    """Plot every method's codes and any map, and give the keys that the plots share.

    A method that is still `in_training` gets an empty plot.
    """
    charts: list[Chart] = []
    point_keys: list[Key] = []
    for method in comparison.fits:
        plot, point_keys = code_chart(comparison, settings, method, words)
        charts.append(plot)
    charts += [placeholder_chart(method, words) for method in in_training]
    if comparison.mapping:
        charts.append(map_chart(comparison, comparison.mapping, words))
    elif settings.perplexity:
        charts.append(placeholder_chart("tsne", words))
    return charts, point_keys + other_keys(comparison, settings, words)


def code_chart(
    comparison: Comparison, settings: Settings, method: str, words: Words
) -> tuple[Chart, list[Key]]:
    """Plot one method's codes, and give the keys to its training points."""
    plane = CodePlane(comparison, settings, method)
    frame = plane.frame
    points, keys = training_marks(frame, plane.train, comparison.data, words)
    arrows = arrow_labels = cursor = ""
    if method == "pca" and shows_arrows(comparison, settings):
        arrows, arrow_labels = plane.loading_arrows()
    if shows_cursor(comparison, settings):
        cursor = tag("circle", cx="50%", cy="50%", r=4, class_="cross")
    targets = pointer_targets(frame, comparison, settings, plane.place)
    canvas = frame.canvas(fresh_marks(frame, plane.fresh), points, arrows, targets)
    across, up = plane.titles(words)
    axes = frame.axes(across, up, most=MOST_TICKS)
    description = words("wide.codes", method=words(f"method.{method}"), count=len(plane.train))
    return chart(frame, description, axes, canvas, arrow_labels, cursor), keys


def placeholder_chart(method: str, words: Words) -> Chart:
    frame = Frame((0, 1), (0, 1), "square")
    text = frame.text(0.5, 0.5, words(f"method.{method}") + " …", "middle")
    return chart(frame, "", GROUND, text)


def shows_arrows(comparison: Comparison, settings: Settings) -> bool:
    """Whether arrows are asked for, and there is a plane of two components to draw them in."""
    if settings.arrows != "yes" or "pca" not in comparison.fits:
        return False
    return len(plotted_axes(comparison, settings)) > 1


def shows_cursor(comparison: Comparison, settings: Settings) -> bool:
    """Whether the plots mark the place that is being decoded."""
    return "decode" in settings.panels and comparison.data.pixels is not None


def other_keys(comparison: Comparison, settings: Settings, words: Words) -> list[Key]:
    """The keys to all but the training points."""
    keys = []
    if settings.fresh == "yes" and len(comparison.data.fresh):
        keys.append(Key("dot fresh", words("legend.fresh")))
    keys += selection_keys(comparison, settings, words)
    if shows_cursor(comparison, settings):
        keys.append(Key("cross", words("legend.cross")))
    if shows_arrows(comparison, settings):
        d = len(comparison.data.columns)
        keys.append(Key("loading", words("wide.arrows", count=min(d, MOST_ARROWS), d=d)))
    if comparison.k > 2 and not settings.axes:
        keys.append(Key("", words("wide.first_two", k=comparison.k)))
    return keys
