"""A student's result in the lessons' own figures. A check knows this as `plot`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dimred import fit_pca
from dimred.checks import Array
from dimred.scoring import Model

from .checking import numbers


class Plots:
    """With no style sheet, as in grading, it draws nothing and spares itself the imports."""

    def __init__(self, css: str | None, drawn: list[tuple[str, str]]) -> None:
        self._css, self._drawn = css, drawn

    def points(self, X: Array, theirs: Any, name: str, joined: bool = False) -> None:
        """Points (n, 2), and what the student made of them."""
        P = numbers(theirs, "The result")
        if P.shape == X.shape:
            misses = [("miss autoencoder", "", np.hstack([X, P]))] * joined
            self._draw([*misses, ("dot", "Points", X), ("dot autoencoder", name, P)])

    def line(self, X: Array, direction: Any, name: str = "Your line") -> None:
        v = numbers(direction, "The result").ravel()
        if v.shape == (2,):
            ends = X.mean(axis=0) + np.outer([-1, 1], v) * np.ptp(X, axis=0).max() / 2
            self._draw([("dot", "Points", X), ("autoencoder", name, ends), self._pca(X)])

    def curve(self, X: Array, model: Model, name: str = "Your curve", pca: Any = None) -> None:
        curve = ("autoencoder", name, self._decoded(X, model))
        self._draw([("dot", "Points", X), curve, self._pca(X, pca)])

    def loss(self, losses: Any, level: float | None = None, name: str = "Your loss") -> None:
        """Against the step. `level` is PCA's error."""
        logs = np.log10(np.maximum(numbers(losses, name).ravel(), 1e-12))
        marks = [("autoencoder", name, np.column_stack([np.arange(len(logs)), logs]))]
        if level:
            marks.append(
                ("pca", "PCA's error", np.column_stack([[0, len(logs)], np.log10([level] * 2)]))
            )
        self._draw(marks, against_step=True)

    def _pca(self, X: Array, pca: Model | None = None) -> tuple[str, str, Array]:
        return "pca", "PCA", self._decoded(X, pca or fit_pca(X))

    def _decoded(self, X: Array, model: Model) -> Array:
        Z = model.encode(X)
        return model.decode(np.linspace(Z.min(axis=0), Z.max(axis=0), 100))

    def _draw(self, marks: Sequence[tuple[str, str, Array]], against_step: bool = False) -> None:
        if self._css is None or not all(P.size and np.isfinite(P).all() for *_, P in marks):
            return
        from ...draw.chart import chart, frame_around
        from ...draw.legend import Key
        from ...draw.sheet import sheet
        from ...draw.ticks import log_axis

        everything = np.vstack([P.reshape(-1, 2) for *_, P in marks])
        frame = frame_around(everything, "chart" if against_step else "square", not against_step)
        paths = [
            frame.segments(P[:, :2], P[:, 2:], kind)
            if kind.startswith("miss")
            else (frame.dots if kind.startswith("dot") else frame.line)(P, kind)
            for kind, _, P in marks
        ]
        titles: Any = ("step", log_axis("loss", *frame.y)) if against_step else "xy"
        keys = [Key(kind, name) for kind, name, _ in marks if name]
        told = "A plot of: " + "; ".join(key.text for key in keys)
        drawn = chart(frame, told, frame.axes(titles[0], titles[1], most=5), frame.canvas(*paths))
        self._drawn.append((sheet([drawn], keys, self._css), told))
