"""A cloud in three dimensions, its principal axes, and the move that flattens it."""

from dataclasses import dataclass

import numpy as np

from dimred import PCA, fit_pca
from dimred.checks import Array

from ...draw.chart import chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...draw.space import TILT, TURN, Space, space_around
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import Words, percent
from ..samples import round_cloud
from ..settings import LessonSettings

X = round_cloud(150, 3, seed=3) @ np.array([[1.3, 0.5, 0.6], [-0.4, 0.9, 0.1], [-0.15, -0.1, 0.4]])
AXIS_REACH = 2.6  # In standard deviations, so that each axis just clears the cloud
LABEL_REACH = 1.12  # An axis's name is a little beyond its tip.
SQUARE = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]])  # A closed outline


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    flatten: float = setting(0.0, Number(0, 1, 0.05))
    turn: int = setting(25, TURN, "pose")
    tilt: int = setting(20, TILT, "pose")


def draw(settings: Settings, context: Context) -> Drawing:
    words = context.course.words
    pca = fit_pca(X, 3)
    plane = pca.first(2)
    rebuilt = plane.decode(plane.encode(X))
    moved = X + settings.flatten * (rebuilt - X)
    space = space_around(X, settings.turn, settings.tilt)
    verdict = words(
        "cloud.moved" if settings.flatten else "cloud.whole",
        share=percent(pca.variance_shares[:2].sum()),
        moved=f"{((moved - X) ** 2).sum(axis=1).mean():.3g}",
    )
    keys = [
        Key("own", words("cloud.axes")),
        Key("pca", words("cloud.plane")),
        Key("miss lost", words("line.errors")),
    ]
    slots: dict[str, str] = {
        "plot": plot(space, pca, moved, rebuilt, words),
        "legend": legend(keys),
        "table": variance_table(pca, moved, words),
        "verdict": join([verdict]),
    }
    return Drawing(slots, quick=True)


def plot(space: Space, pca: PCA, moved: Array, rebuilt: Array, words: Words) -> str:
    """The points on their way to PCA's plane, with that plane and the three axes."""
    tips = AXIS_REACH * np.sqrt(pca.eigenvalues)[:, None] * pca.components.T
    canvas = space.canvas(
        space.line(SQUARE @ tips[:2], "pane wire pca"),
        space.segments(moved, rebuilt, "miss lost aside"),
        space.dots(moved, "dot"),
        space.segments(-tips, tips, "own"),
    )
    labels = [
        space.label(LABEL_REACH * tip, words("wide.pc", index=j)) for j, tip in enumerate(tips, 1)
    ]
    return chart(space, words("cloud.plot"), space.box(["x", "y", "z"]), canvas, *labels).html()


def variance_table(pca: PCA, moved: Array, words: Words) -> str:
    """The variance along each axis, before the move and now."""
    before, now = pca.eigenvalues, pca.encode(moved).var(axis=0)
    rows = [[words("wide.pc", index=j + 1), f"{before[j]:.3f}", f"{now[j]:.3f}"] for j in range(3)]
    return table(words("cloud.caption"), ["", words("cloud.before"), words("cloud.now")], rows)
