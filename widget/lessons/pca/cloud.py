"""A cloud in three dimensions, its principal axes, and the move that flattens it."""

from dataclasses import dataclass

import numpy as np

from dimred import fit_pca

from ...draw.chart import chart
from ...draw.legend import Key, legend
from ...draw.markup import join, table
from ...draw.space import TILT, TURN, space_around
from ...engine.figure import Context, Drawing
from ...engine.settings import Number, setting
from ...engine.words import percent
from ..samples import round_cloud
from ..settings import LessonSettings

X = round_cloud(150, 3, seed=3) @ np.array([[1.3, 0.5, 0.6], [-0.4, 0.9, 0.1], [-0.15, -0.1, 0.4]])


@dataclass(frozen=True)
class Settings(LessonSettings):
    flatten: float = setting(0.0, Number(0, 1, 0.05))
    turn: int = setting(25, TURN, "pose")
    tilt: int = setting(20, TILT, "pose")


def draw(s: Settings, context: Context) -> Drawing:
    words, pca, space = context.course.words, fit_pca(X, 3), space_around(X, s.turn, s.tilt)
    flat = pca.first(2)
    feet = flat.decode(flat.encode(X))
    moved = X + s.flatten * (feet - X)
    tips = 2.6 * np.sqrt(pca.eigenvalues)[:, None] * pca.components.T
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]]) @ tips[:2]
    canvas = space.canvas(
        space.line(corners, "pane wire pca"),
        space.segments(moved, feet, "miss lost aside"),
        space.dots(moved, "dot"),
        space.segments(-tips, tips, "own"),
    )
    names = [words("wide.pc", index=j + 1) for j in range(3)]
    labels = (space.label(1.12 * tip, name) for tip, name in zip(tips, names, strict=True))
    variances = zip(names, pca.eigenvalues, pca.encode(moved).var(axis=0), strict=True)
    rows = ([name, f"{before:.3f}", f"{now:.3f}"] for name, before, now in variances)
    told = words(
        "cloud.moved" if s.flatten else "cloud.whole",
        share=percent(pca.variance_shares[:2].sum()),
        moved=f"{((moved - X) ** 2).sum(axis=1).mean():.3f}",
    )
    keys = [("own", "cloud.axes"), ("pca", "cloud.plane"), ("miss lost", "line.errors")]
    slots = {
        "plot": chart(space, words("cloud.plot"), space.box([*"xyz"]), canvas, *labels).html(),
        "legend": legend(Key(kind, words(key)) for kind, key in keys),
        "table": table(
            words("cloud.caption"), ["", words("cloud.before"), words("cloud.now")], rows
        ),
        "verdict": join([told]),
    }
    return Drawing({**slots}, quick=True)
