"""The main plot for two columns: the points, PCA's line and the autoencoder's curve."""

from collections.abc import Iterable
from math import atan2, degrees

import numpy as np

from dimred import Autoencoder
from dimred.checks import Array
from dimred.scoring import Model

from ..comparison.comparison import Baseline, Comparison
from ..comparison.settings import UNITS_PER_METRE
from ..draw.chart import Chart, Frame, chart, frame_around
from ..draw.legend import Key
from ..draw.markup import percent
from ..draw.ticks import linear_axis
from ..words import Words, shorten
from .classes import DRAWN, fresh_marks, training_marks

# Fixed, so that the axes hold still under a slider. Both are 4 by 3, like the chart.
PARABOLA_FRAME = Frame((-1.6, 1.6), (-1.0, 1.4), "plane")
SHAPE_FRAME = Frame((-1.8, 1.8), (-1.35, 1.35), "plane")


class Plane:
    def __init__(self, base: Baseline, words: Words) -> None:
        self.base, self.words, self.data = base, words, base.data
        self.train = base.data.train[:DRAWN]
        self.fresh = base.data.fresh[: DRAWN * (base.settings.fresh == "yes")]
        if base.kind == "shape":
            self.frame = PARABOLA_FRAME if base.settings.dataset == "parabola" else SHAPE_FRAME
        else:
            both = np.vstack([self.train, base.data.fresh[:DRAWN]])
            self.frame = frame_around(both, "plane", equal=True)
        self.points, self.point_keys = training_marks(
            self.frame, self.place(self.train), self.data, words
        )

    def place(self, X: Array) -> Array:
        """A table is drawn as the methods see it. A shape keeps its look in any unit or scale."""
        if self.base.kind == "pair":
            return X
        return self.data.scaling.undo(X) / (1, UNITS_PER_METRE[self.base.settings.yunit])

    def spell(self, x: Array) -> str:
        """One point, in the data's own units."""
        return "({:.4g}, {:.4g})".format(*self.data.to_own(x))

    def baseline(self) -> Chart:
        """Everything that needs no training."""
        frame, pca = self.frame, self.base.pca
        centre, ahead = self.place(pca.decode(np.array([[0.0], [pca.eigenvalues[0] ** 0.5 or 1]])))
        way = (ahead - centre) / (np.hypot(*(ahead - centre)) or 1.0)
        reach = 4 * (frame.x[1] - frame.x[0])
        description = self.words(
            "plot.baseline",
            count=len(self.train),
            angle=round((degrees(atan2(way[1], way[0])) + 90) % 180 - 90),
            share=percent(pca.variance_shares[0]),
        )
        marks = frame.canvas(
            self._misses("pca", pca),
            fresh_marks(frame, self.place(self.fresh)),
            self.points,
            frame.line(centre + np.outer([-reach, reach], way), "pca"),
        )
        return chart(frame, description, marks)

    def learnt(self, c: Comparison, rivals: Iterable[Autoencoder] = ()) -> Chart:
        frame, curve = self.frame, self.curve(c.autoencoder)
        others = [frame.line(self.place(self.curve(r)), f"rival-{i}") for i, r in enumerate(rivals)]
        start, middle, end = map(self.spell, curve[[0, len(curve) // 2, -1]])
        marks = frame.canvas(
            self._misses("autoencoder", c.autoencoder),
            frame.line(self.place(curve), "autoencoder"),
            *others,
        )
        return chart(frame, self.words("plot.curve", start=start, middle=middle, end=end), marks)

    def curve(self, net: Autoencoder) -> Array:
        """The decoder, run from the least training code to the greatest.

        The drawn points' own codes are among its stops, so each rebuilt point is exactly on it.
        """
        Z = net.encode(self.data.train)[:, 0]
        stops = np.concatenate([np.linspace(Z.min(), Z.max(), 60), Z[:DRAWN]])
        return net.decode(np.sort(stops)[:, None])

    def keys(self) -> list[Key]:
        words, errors = self.words, self.base.settings.errors
        keys = [
            Key("pca", words("legend.pca", share=percent(self.base.pca.variance_shares[0]))),
            Key("autoencoder", words("method.autoencoder")),
            *self.point_keys,
        ]
        if len(self.fresh):
            keys.append(Key("dot fresh", words("legend.fresh")))
        if errors != "none":
            keys.append(Key(f"miss {errors}", words(f"legend.miss_{errors}")))
        shares = self.frame.shares(self.place(np.vstack([self.train, self.fresh])))
        if outside := int((np.abs(shares - 0.5) > 0.5).any(axis=1).sum()):
            keys.append(Key("", words("legend.outside", count=outside)))
        return keys

    def _misses(self, method: str, model: Model) -> str:
        if self.base.settings.errors != method:
            return ""
        X = np.vstack([self.train, self.fresh])
        X_hat = model.decode(model.encode(X))
        return self.frame.segments(self.place(X), self.place(X_hat), f"miss {method}")

    def axes(self) -> Chart:
        """A layer of their own, so that a slider does not make the browser set their text again."""
        corners, titles = np.array([self.frame.x, self.frame.y]).T, self.data.columns
        if self.base.kind == "pair":
            corners = self.data.scaling.undo(corners)
            titles = [f"log(1 + {shorten(t, 30)})" if self.data.log else t for t in titles]
        else:
            unit = self.base.settings.yunit
            corners = corners * (1, UNITS_PER_METRE[unit])
            if unit != "m" or self.base.settings.dataset == "cloud":
                titles = ["x (m)", f"y ({unit})"]
        x, y = (
            linear_axis(shorten(t), *e) for t, e in zip(titles, corners.T.tolist(), strict=True)
        )
        return chart(self.frame, "", self.frame.axes(x, y))
