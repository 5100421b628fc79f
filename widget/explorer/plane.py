"""The main plot for two columns: the points, PCA's line and the autoencoder's curve."""

from collections.abc import Iterable
from math import atan2, degrees

import numpy as np

from dimred.checks import Array
from dimred.scoring import Model

from ..comparison.comparison import Comparison, Kind
from ..comparison.settings import UNITS_PER_METRE
from ..draw.chart import Chart, Frame, chart, frame_around
from ..draw.legend import Key
from ..draw.ticks import linear_axis
from ..engine.words import Words, percent, shorten_all
from .classes import training_marks
from .marks import (
    MOST_DRAWN,
    MarkedRows,
    drawn_rows,
    extra_marks,
    fresh_marks,
    line_class,
    method_keys,
    residual_class,
    residual_key,
    selection_keys,
)
from .settings import Settings

# Fixed, so that the axes hold still under a slider. Both are 4 by 3, like the chart.
PARABOLA_FRAME = Frame((-1.6, 1.6), (-1.0, 1.4), "plane")
SHAPE_FRAME = Frame((-1.8, 1.8), (-1.35, 1.35), "plane")

LINE_REACH = 4  # PCA's line runs this many frame widths each way, so that its ends are out of view.
CURVE_POINTS = 60  # Enough for a decoder's curve to look smooth
TITLE_LENGTH = 34  # Characters, so that an axis's title fits on a phone
RESIDUALS_NAMED = ("pca", "autoencoder")


class Plane:
    """The plot of a comparison with two columns, in layers that the page replaces separately.

    `base` gives the data and PCA, and need not be trained. Whatever draws the other methods takes
    the trained comparison as an argument.
    """

    def __init__(self, base: Comparison, settings: Settings, words: Words) -> None:
        self.base = base
        self.settings = settings
        self.words = words
        self.data = base.data
        self.train, self.fresh = drawn_rows(base.data, settings)
        self.frame = self._choose_frame()
        self.points, self.point_keys = training_marks(
            self.frame, self.place(self.train), self.data, words
        )

    def place(self, X: Array) -> Array:
        """Convert rows, as the methods see them, to the frame's coordinates.

        A table is drawn as the methods see it. A shape keeps its look in any unit or scale.
        """
        if self.base.kind is Kind.PAIR:
            return X
        return self.data.scaling.undo(X) / (1, UNITS_PER_METRE[self.base.settings.yunit])

    def point_text(self, x: Array) -> str:
        """One point as "(x, y)", in the data's original units."""
        return "({:.4g}, {:.4g})".format(*self.data.to_original_units(x))

    def baseline(self, overlay: str = "") -> Chart:
        """The layer that needs no training: the points, and PCA's line."""
        frame, pca = self.frame, self.base.pca
        points = [fresh_marks(frame, self.place(self.fresh)), self.points, overlay]
        if "pca" not in self.base.fits:
            description = self.words("plot.points", count=len(self.train))
            return chart(frame, description, frame.canvas(*points))

        centre, direction = self._pca_line()
        reach = LINE_REACH * (frame.x[1] - frame.x[0])
        line = frame.line(centre + np.outer([-reach, reach], direction), "pca")
        angle = degrees(atan2(direction[1], direction[0]))
        description = self.words(
            "plot.baseline",
            count=len(self.train),
            angle=round((angle + 90) % 180 - 90),  # A line has no direction, so from -90 to 90
            share=percent(pca.variance_shares[0]),
        )
        return chart(frame, description, frame.canvas(self._residuals("pca", pca), *points, line))

    def curves(self, comparison: Comparison, extra_curves: Iterable[str] = ()) -> Chart:
        """The layer with the curve of every method but PCA."""
        marks = []
        description = ""
        for method, model in comparison.models.items():
            if method == "pca":
                continue
            curve = self.decoder_curve(model)
            marks.append(self._residuals(method, model))
            marks.append(self.frame.line(self.place(curve), line_class(method)))
            if method == "autoencoder":
                start, middle, end = map(self.point_text, curve[[0, len(curve) // 2, -1]])
                description = self.words("plot.curve", start=start, middle=middle, end=end)
        return chart(self.frame, description, self.frame.canvas(*marks, *extra_curves))

    def axes(self) -> Chart:
        """The layer of axes. It is apart so that a slider does not have their text set again."""
        corners = np.array([self.frame.x, self.frame.y]).T
        titles = shorten_all(self.data.columns, TITLE_LENGTH)
        if self.base.kind is Kind.PAIR:
            corners = self.data.scaling.undo(corners)
            if self.data.log:
                titles = [f"log(1 + {title})" for title in titles]
        else:
            unit = self.base.settings.yunit
            corners = corners * (1, UNITS_PER_METRE[unit])
            if unit != "m" or self.base.settings.plain_dataset == "cloud":
                titles = ["x (m)", f"y ({unit})"]
        (left, bottom), (right, top) = corners.tolist()
        x_axis = linear_axis(titles[0], left, right)
        y_axis = linear_axis(titles[1], bottom, top)
        return chart(self.frame, "", self.frame.axes(x_axis, y_axis))

    def whole(self, comparison: Comparison) -> Chart:
        """Every layer in one chart."""
        rows = MarkedRows(comparison, self.settings)
        _, _, extras = rows.split(self.place(rows.X))
        below, above = self.baseline(extra_marks(self.frame, extras)), self.curves(comparison)
        description = f"{below.description} {above.description}"
        return chart(self.frame, description, self.axes().body, below.body, above.body)

    def decoder_curve(self, model: Model) -> Array:
        """The points that the decoder gives, from the least training code to the greatest.

        The drawn points' codes are among those decoded, so each rebuilt point is exactly on it.
        """
        Z = model.encode(self.data.train)[:, 0]
        codes = np.concatenate([np.linspace(Z.min(), Z.max(), CURVE_POINTS), Z[:MOST_DRAWN]])
        return model.decode(np.sort(codes)[:, None])

    def keys(self, comparison: Comparison) -> list[Key]:
        """The legend's keys for every layer."""
        words = self.words
        keys = [*method_keys(comparison, words), *self.point_keys]
        if len(self.fresh):
            keys.append(Key("dot fresh", words("legend.fresh")))
        has_walker = "code" in self.settings.panels and bool(comparison.fits)
        for method in comparison.fits:  # That panel shows every method's error on a point.
            if method == self.settings.errors or (has_walker and method in RESIDUALS_NAMED):
                keys.append(residual_key(method, words))
        if "edit" in self.settings.panels and self.base.kind is Kind.SHAPE:
            keys.append(Key("handle", words("legend.handle")))
        if self.base.kind is Kind.PAIR or has_walker:
            keys += selection_keys(comparison, self.settings, words)
        if has_walker:
            keys.append(Key("walker", words("legend.walker")))
        if outside := self._count_outside():
            keys.append(Key("", words("legend.outside", count=outside)))
        return keys

    def _choose_frame(self) -> Frame:
        if self.base.kind is Kind.SHAPE:
            return PARABOLA_FRAME if self.base.settings.plain_dataset == "parabola" else SHAPE_FRAME
        # It holds every row, drawn or not, so that marking another moves nothing.
        return frame_around(np.vstack([self.data.train, self.data.fresh]), "plane", equal=True)

    def _pca_line(self) -> tuple[Array, Array]:
        """A point on PCA's line and a unit vector along it, in the frame's coordinates."""
        pca = self.base.pca
        deviation = pca.eigenvalues[0] ** 0.5 or 1  # A step of the data's size survives rounding.
        centre, ahead = self.place(pca.decode(np.array([[0.0], [deviation]])))
        step = ahead - centre
        return centre, step / (np.hypot(*step) or 1.0)

    def _residuals(self, method: str, model: Model) -> str:
        """Segments from each point to its rebuild, if the settings ask for this method's."""
        if self.settings.errors != method:
            return ""
        X = np.vstack([self.train, self.fresh])
        X_hat = model.decode(model.encode(X))
        return self.frame.segments(self.place(X), self.place(X_hat), residual_class(method))

    def _count_outside(self) -> int:
        """How many of the drawn points fall outside the frame."""
        shares = self.frame.shares(self.place(np.vstack([self.train, self.fresh])))
        return int((np.abs(shares - 0.5) > 0.5).any(axis=1).sum())
