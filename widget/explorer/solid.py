"""The main plot for three columns: the points, with each method's sheet or curve through them."""

from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from dimred.checks import Array
from dimred.scoring import Model

from ..comparison.comparison import Comparison
from ..draw.chart import Chart, chart
from ..draw.legend import Key
from ..draw.markup import join
from ..draw.space import Space, space_around
from ..engine.words import Words, percent, shorten_all
from .classes import DRAWN, fresh_marks, line_of, training_marks
from .pointing import places

if TYPE_CHECKING:
    from .settings import Settings

WIRES, FLAT_WIRES = 19, 5


def solid_chart(c: Comparison, s: "Settings", words: Words) -> tuple[Chart, list[Key]]:
    train, fresh = c.data.train[:DRAWN], c.data.fresh[: DRAWN * (s.fresh == "yes")]
    space = space_around(np.vstack([train, c.data.fresh[:DRAWN]]), s.turn, s.tilt)
    marks = [drawn_by(space, model, train, method) for method, model in c.models.items()]
    kept = words("legend.pca", share=percent(c.pca.variance_shares[: c.k].sum()))
    keys = [Key(line_of(m), kept if m == "pca" else words(f"method.{m}")) for m in c.fits]
    if model := c.models.get(s.errors):
        X, kind = np.vstack([train, fresh]), f"miss {line_of(s.errors)}"
        marks.append(space.segments(X, model.decode(model.encode(X)), kind))
        keys.append(Key(kind, words(f"legend.miss_{s.errors}")))
    marks += [fresh_marks(space, fresh), training_marks(space, train, c.data, words)[0]]
    canvas = space.canvas(*marks, places(space, c, s, lambda X: X))
    told = words("solid.sheets" if c.k == 2 else "solid.curves", count=len(train))
    return chart(space, told, space.box(shorten_all(c.data.columns, 18)), canvas), keys


def drawn_by(space: Space, model: Model, X: Array, method: str) -> Markup:
    """Everything that the decoder draws, from the least training code to the greatest."""
    Z, kind = model.encode(X), line_of(method)
    low, high = Z.min(axis=0), Z.max(axis=0)
    if Z.shape[1] == 1:
        return space.line(model.decode(np.linspace(low, high, 150)), kind)
    wires = FLAT_WIRES if method == "pca" else WIRES
    stops = np.linspace(0, 1, wires)
    shares = np.stack(np.meshgrid(stops, stops), axis=-1)
    grid = model.decode(low + shares.reshape(-1, 2) * (high - low)).reshape(wires, wires, 3)
    if method == "pca":
        corners = grid[[0, 0, -1, -1], [0, -1, -1, 0]]
        return join([space.line(corners, "pane"), space.mesh(grid, f"wire {kind}")])
    # Far from every code, a decoder was never told what to draw.
    cells = ((Z - low) / np.where(high > low, high - low, 1) * (wires - 1.001)).astype(int)
    near = np.zeros((wires, wires), bool)
    for across, up in ((0, 0), (0, 1), (1, 0), (1, 1)):
        near[cells[:, 1] + up, cells[:, 0] + across] = True
    return space.mesh(grid, f"wire {kind}", near)
