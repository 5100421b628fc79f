"""The main plot for two columns: the points, PCA's line and the autoencoder's curve."""

from collections.abc import Iterable
from math import atan2, degrees
from typing import TYPE_CHECKING

import numpy as np

from dimred.checks import Array
from dimred.scoring import Model

from ..comparison.comparison import Comparison, Kind
from ..comparison.settings import UNITS_PER_METRE
from ..draw.chart import Chart, Frame, chart, frame_around
from ..draw.legend import Key
from ..draw.ticks import linear_axis
from ..engine.words import Words, percent, shorten_all
from .classes import DRAWN, fresh_marks, line_of, training_marks

if TYPE_CHECKING:
    from .settings import Settings

# Fixed, so that the axes hold still under a slider. Both are 4 by 3, like the chart.
PARABOLA_FRAME = Frame((-1.6, 1.6), (-1.0, 1.4), "plane")
SHAPE_FRAME = Frame((-1.8, 1.8), (-1.35, 1.35), "plane")


class Plane:
    def __init__(self, base: Comparison, s: "Settings", words: Words) -> None:
        self.base, self.s, self.words, self.data = base, s, words, base.data
        self.train = base.data.train[:DRAWN]
        self.fresh = base.data.fresh[: DRAWN * (s.fresh == "yes")]
        if base.kind is Kind.SHAPE:
            self.frame = PARABOLA_FRAME if base.settings.dataset == "parabola" else SHAPE_FRAME
        else:
            both = np.vstack([self.train, base.data.fresh[:DRAWN]])
            self.frame = frame_around(both, "plane", equal=True)
        self.points, self.point_keys = training_marks(
            self.frame, self.place(self.train), self.data, words
        )

    def place(self, X: Array) -> Array:
        """A table is drawn as the methods see it. A shape keeps its look in any unit or scale."""
        if self.base.kind is Kind.PAIR:
            return X
        return self.data.scaling.undo(X) / (1, UNITS_PER_METRE[self.base.settings.yunit])

    def spell(self, x: Array) -> str:
        """One point, in the data's own units."""
        return "({:.4g}, {:.4g})".format(*self.data.to_own(x))

    def baseline(self, more: str = "") -> Chart:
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
        points = [fresh_marks(frame, self.place(self.fresh)), self.points, more]
        if "pca" not in self.base.fits:
            told = self.words("plot.points", count=len(self.train))
            return chart(frame, told, frame.canvas(*points))
        line = frame.line(centre + np.outer([-reach, reach], way), "pca")
        return chart(frame, description, frame.canvas(self._misses("pca", pca), *points, line))

    def learnt(self, c: Comparison, more: Iterable[str] = ()) -> Chart:
        """Every other method's curve."""
        frame, marks, told = self.frame, [], ""
        for method, model in c.models.items():
            if method != "pca":
                curve = self.curve(model)
                marks += [
                    self._misses(method, model),
                    frame.line(self.place(curve), line_of(method)),
                ]
                start, middle, end = map(self.spell, curve[[0, len(curve) // 2, -1]])
                if method == "autoencoder":
                    told = self.words("plot.curve", start=start, middle=middle, end=end)
        return chart(frame, told, frame.canvas(*marks, *more))

    def whole(self, c: Comparison) -> Chart:
        """Every layer in one."""
        below, above = self.baseline(), self.learnt(c)
        told = f"{below.description} {above.description}"
        return chart(self.frame, told, self.axes().body, below.body, above.body)

    def curve(self, net: Model) -> Array:
        """The decoder, run from the least training code to the greatest.

        The drawn points' own codes are among its stops, so each rebuilt point is exactly on it.
        """
        Z = net.encode(self.data.train)[:, 0]
        stops = np.concatenate([np.linspace(Z.min(), Z.max(), 60), Z[:DRAWN]])
        return net.decode(np.sort(stops)[:, None])

    def keys(self, c: Comparison) -> list[Key]:
        words, errors = self.words, self.s.errors
        kept = words("legend.pca", share=percent(c.pca.variance_shares[0]))
        keys = [Key(line_of(m), kept if m == "pca" else words(f"method.{m}")) for m in c.fits]
        keys += self.point_keys
        if len(self.fresh):
            keys.append(Key("dot fresh", words("legend.fresh")))
        if errors in c.fits:
            keys.append(Key(f"miss {line_of(errors)}", words(f"legend.miss_{errors}")))
        shares = self.frame.shares(self.place(np.vstack([self.train, self.fresh])))
        if outside := int((np.abs(shares - 0.5) > 0.5).any(axis=1).sum()):
            keys.append(Key("", words("legend.outside", count=outside)))
        return keys

    def _misses(self, method: str, model: Model) -> str:
        if self.s.errors != method:
            return ""
        X = np.vstack([self.train, self.fresh])
        X_hat = model.decode(model.encode(X))
        return self.frame.segments(self.place(X), self.place(X_hat), f"miss {line_of(method)}")

    def axes(self) -> Chart:
        """A layer of their own, so that a slider does not make the browser set their text again."""
        corners, titles = (
            np.array([self.frame.x, self.frame.y]).T,
            shorten_all(self.data.columns, 34),
        )
        if self.base.kind is Kind.PAIR:
            corners = self.data.scaling.undo(corners)
            titles = [f"log(1 + {t})" if self.data.log else t for t in titles]
        else:
            unit = self.base.settings.yunit
            corners = corners * (1, UNITS_PER_METRE[unit])
            if unit != "m" or self.base.settings.dataset == "cloud":
                titles = ["x (m)", f"y ({unit})"]
        x, y = (linear_axis(t, *e) for t, e in zip(titles, corners.T.tolist(), strict=True))
        return chart(self.frame, "", self.frame.axes(x, y))
