"""Each method's codes as a scatter plot, two numbers at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..draw.chart import GROUND, Chart, Frame, chart, frame_around
from ..draw.labels import Labeller, biplot_arrows
from ..draw.legend import Key
from ..draw.markup import tag
from ..engine.words import InputError, Words, percent, shorten_all
from .classes import DRAWN, fresh_marks, training_marks
from .pointing import places

if TYPE_CHECKING:
    from .settings import Settings

MOST_ARROWS = 8


def axes_of(c: Comparison, s: "Settings") -> list[int]:
    """Counted from 0. PCA has more components than the k that it keeps, so these may pass k."""
    chosen = [int(number) - 1 for number in s.axes.split(",") if number]
    if chosen and max(chosen) >= (most := c.principal.components.shape[1]):
        raise InputError("problem.axes", setting="axes", value=s.axes, most=most)
    return chosen or [0, 1][: c.k]


class CodePlane:
    def __init__(self, c: Comparison, s: "Settings", method: str) -> None:
        self.c, self.method, self.model, self.axes = c, method, c.models[method], axes_of(c, s)
        if max(self.axes) >= c.k and method == "pca":
            self.model = c.principal.first(max(self.axes) + 1)
        elif max(self.axes) >= c.k:
            self.axes = [0, 1][: c.k]
        train, fresh = c.data.train[:DRAWN], c.data.fresh[: DRAWN * (s.fresh == "yes")]
        Z = self.model.encode(np.vstack([train, fresh]))
        self.centre, P = Z[: len(train)].mean(axis=0), self.spread(Z)
        self.train, self.fresh = np.split(P, [len(train)])
        self.frame = frame_around(P, "square", equal=method == "pca" and len(self.axes) > 1)

    def spread(self, Z: Array) -> Array:
        """A code of one number is spread out by row."""
        return np.column_stack([Z[:, self.axes], np.arange(len(Z))])[:, :2]

    def place(self, X: Array) -> Array:
        return self.spread(self.model.encode(X))

    def decode(self, shares: Array) -> Array:
        """At shares of the way across and down. The code's other numbers stay at their means."""
        Z = np.tile(self.centre, (len(shares), 1))
        Z[:, self.axes] = np.column_stack(self.frame.point_at(*shares.T))[:, : len(self.axes)]
        return self.model.decode(Z)

    def titles(self, words: Words) -> list[str]:
        name, shares = words(f"method.{self.method}"), self.c.pca.variance_shares
        titles = [
            words("wide.pc_share", index=j + 1, share=percent(shares[j]))
            if self.method == "pca"
            else words("wide.code", method=name, index=j + 1)
            for j in self.axes
        ]
        return [*titles, words("wide.row")][:2]

    def loading_arrows(self) -> tuple[str, str]:
        V = self.c.principal.components[:, self.axes]
        longest = np.argsort(-np.hypot(*V.T), kind="stable")[:MOST_ARROWS]
        names = shorten_all([self.c.data.columns[i] for i in longest], 14)
        return biplot_arrows(Labeller(self.frame), V[longest], names)


def code_charts(
    c: Comparison, s: "Settings", words: Words, waiting: Sequence[str] = ()
) -> tuple[list[Chart], list[Key]]:
    """`waiting` names the methods that are still in training."""
    charts: list[Chart] = []
    keys: list[Key] = []
    pointed = s.arrows == "yes" and "pca" in c.fits and len(axes_of(c, s)) > 1
    for method in c.fits:
        plane = CodePlane(c, s, method)
        frame, name = plane.frame, words(f"method.{method}")
        marks, keys = training_marks(frame, plane.train, c.data, words)
        shafts, names = plane.loading_arrows() if pointed and method == "pca" else ("", "")
        spots = places(frame, c, s, plane.place)
        canvas = frame.canvas(fresh_marks(frame, plane.fresh), marks, shafts, spots)
        across, up = plane.titles(words)
        cross = tag("circle", cx="50%", cy="50%", r=4, class_="cross")
        moving = "decode" in s.panels and c.data.pixels
        told = words("wide.codes", method=name, count=len(plane.train))
        charts.append(
            chart(
                frame, told, frame.axes(across, up, most=4), canvas, names, cross if moving else ""
            )
        )
    for method in waiting:
        empty = Frame((0, 1), (0, 1), "square")
        text = empty.text(0.5, 0.5, words(f"method.{method}") + " …", "middle")
        charts.append(chart(empty, "", GROUND, text))
    if s.fresh == "yes" and len(c.data.fresh):
        keys.append(Key("dot fresh", words("legend.fresh")))
    if pointed:
        d = len(c.data.columns)
        keys.append(Key("loading", words("wide.arrows", count=min(d, MOST_ARROWS), d=d)))
    if c.k > 2 and not s.axes:
        keys.append(Key("", words("wide.first_two", k=c.k)))
    return charts, keys
