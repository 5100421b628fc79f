"""The main plot for three columns: the points, with each method's sheet or curve through them."""

import numpy as np
from markupsafe import Markup

from dimred.checks import Array, Mask
from dimred.scoring import Model

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..draw.chart import Chart, chart
from ..draw.legend import Key
from ..draw.markup import join
from ..draw.space import Space, space_around
from ..engine.words import Words, shorten_all
from .classes import training_marks
from .marks import (
    drawn_rows,
    fresh_marks,
    line_class,
    method_keys,
    residual_class,
    residual_key,
)
from .row_inspector import pointer_targets
from .settings import Settings
from .viewpoint import view_angles

CURVE_POINTS = 150  # Enough for a curve that winds to look smooth
WIRES = 19  # Each way across a sheet that bends
FLAT_WIRES = 5  # PCA's sheet is flat, so a few wires show it.
TITLE_LENGTH = 18  # Characters, so that an axis's title fits beside the box
MARGIN = 0.03  # Of a column's range, so that a ring around a row in a corner is whole at any angle
DESCRIPTIONS = {1: "solid.curves", 2: "solid.sheets", 3: "solid.points"}  # By k


def chart_3d(comparison: Comparison, settings: Settings, words: Words) -> tuple[Chart, list[Key]]:
    """Draw the points and every method in a box that can be turned. Give the methods' keys too."""
    data = comparison.data
    train, fresh = drawn_rows(data, settings)
    space = space_for(data, settings)
    models = comparison.models
    marks, keys = [], []
    if comparison.k < 3:  # With three numbers a decoder fills the box, so it has no shape to draw.
        marks = [decoder_marks(space, model, train, method) for method, model in models.items()]
        keys = method_keys(comparison, words)

    if settings.errors in models:
        model = models[settings.errors]
        X = np.vstack([train, fresh])
        X_hat = model.decode(model.encode(X))
        marks.append(space.segments(X, X_hat, residual_class(settings.errors)))
        keys.append(residual_key(settings.errors, words))

    points, _ = training_marks(space, train, data, words)  # The code plots give their keys.
    targets = pointer_targets(space, comparison, settings, lambda X: X)
    canvas = space.canvas(*marks, fresh_marks(space, fresh), points, targets)
    box = space.box(shorten_all(data.columns, TITLE_LENGTH))
    description = words(DESCRIPTIONS[comparison.k], count=len(train))
    return chart(space, description, box, canvas), keys


def space_for(data: Data, settings: Settings) -> Space:
    """A box that holds every row, drawn or not, so that marking another moves nothing."""
    X = np.vstack([data.train, data.fresh])
    low, high = X.min(axis=0), X.max(axis=0)
    margin = MARGIN * (high - low) if data.source else 0
    return space_around(np.array([low - margin, high + margin]), *view_angles(data, settings))


def decoder_marks(space: Space, model: Model, X: Array, method: str) -> Markup:
    """The curve or sheet that a decoder gives, over the range of the codes of the rows X."""
    Z = model.encode(X)
    if Z.shape[1] == 1:
        codes = np.linspace(Z.min(axis=0), Z.max(axis=0), CURVE_POINTS)
        return space.line(model.decode(codes), line_class(method))
    wire_class = f"wire {line_class(method)}"
    if method == "pca":
        grid = decoded_grid(model, Z, FLAT_WIRES)
        corners = grid[[0, 0, -1, -1], [0, -1, -1, 0]]
        return join([space.line(corners, "pane"), space.mesh(grid, wire_class)])
    return space.mesh(decoded_grid(model, Z, WIRES), wire_class, nodes_near_codes(Z, WIRES))


def decoded_grid(model: Model, Z: Array, wires: int) -> Array:
    """Decode an even grid that spans the codes Z (n, 2), to points (wires, wires, 3)."""
    low, high = Z.min(axis=0), Z.max(axis=0)
    steps = np.linspace(0, 1, wires)
    shares = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return model.decode(low + shares * (high - low)).reshape(wires, wires, 3)


def nodes_near_codes(Z: Array, wires: int) -> Mask:
    """Which nodes of that grid are corners of a cell that holds a code.

    The others are not drawn, since far from every code a decoder has learnt nothing.
    """
    low, high = Z.min(axis=0), Z.max(axis=0)
    shares = (Z - low) / np.where(high > low, high - low, 1)
    # Just under the number of cells, so that the greatest code falls inside the last one
    cells = (shares * (wires - 1.001)).astype(int)
    near = np.zeros((wires, wires), bool)
    for across, up in ((0, 0), (0, 1), (1, 0), (1, 1)):
        near[cells[:, 1] + up, cells[:, 0] + across] = True
    return near
