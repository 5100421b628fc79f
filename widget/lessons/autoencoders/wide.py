"""More than two columns: both methods' codes, the scree plot, loadings and rebuilt pictures."""

from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ...comparison.comparison import Comparison
from ...draw.bitmap import GREYS, SIGNED, picture, png
from ...draw.chart import Chart, chart, frame_around
from ...draw.legend import Key
from ...draw.markup import captioned, tag
from ...engine.words import Words
from .classes import DRAWN, fresh_marks, training_marks
from .components import loadings, scree

if TYPE_CHECKING:
    from .settings import Settings

PICTURES = 12


def code_charts(c: Comparison, s: "Settings", words: Words) -> tuple[list[Chart], list[Key]]:
    """The first two numbers of each code. A code of one number is spread out by row."""
    train, fresh = c.data.train[:DRAWN], c.data.fresh[: DRAWN * (s.fresh == "yes")]
    charts, k, n = [], c.k, len(train)
    keys: list[Key] = []
    for method, model in c.models.items():
        Z = model.encode(np.vstack([train, fresh]))[:, :2]
        P = Z if k > 1 else np.column_stack([Z, np.arange(len(Z))])
        frame = frame_around(P, "square", equal=method == "pca" and k > 1)
        marks, keys = training_marks(frame, P[:n], c.data, words)
        name = words(f"method.{method}")
        second = words("wide.code", method=name, index=2) if k > 1 else words("wide.row")
        axes = frame.axes(words("wide.code", method=name, index=1), second, most=4)
        description = words("wide.codes", method=name, count=n)
        charts.append(
            chart(frame, description, axes, frame.canvas(fresh_marks(frame, P[n:]), marks))
        )
    if len(fresh):
        keys.append(Key("dot fresh", words("legend.fresh")))
    keys.append(Key("", words("wide.marks")))
    if k > 2:
        keys.append(Key("", words("wide.first_two", k=k)))
    return charts, keys


def details(c: Comparison, words: Words) -> dict[str, Markup]:
    source, s, slots = c.data.source, c.settings, {}
    if source and source.facts.picture and not (s.columns or s.omit or s.also):
        slots["pictures"] = pictures(c, source.facts.picture, words)
    elif "pca" in c.fits:
        slots["loadings"] = loadings(c, words)
    if "pca" in c.fits:
        caption, bars = scree(c, words)
        slots["scree"] = captioned(caption, bars.html())
    return slots


def pictures(c: Comparison, side: int, words: Words) -> Markup:
    """Fresh rows and their rebuilds, and PCA's loadings, each laid out as the pixels were."""
    data = c.data
    assert data.source is not None
    names = data.source.table.names
    pixels = [names.index(name) for name in data.columns]  # Blank pixels were left out.

    def strip(rows: Array) -> Array:
        tiles = np.zeros((len(rows), side * side))
        tiles[:, pixels] = rows
        return np.hstack(list(np.pad(tiles.reshape(-1, side, side), ((0, 0), (1, 1), (1, 1)))))

    X = (data.fresh if len(data.fresh) else data.train)[:PICTURES]
    ink = data.to_own(X).max()
    shown = {words("wide.originals" if len(data.fresh) else "legend.train"): X} | {
        words("wide.rebuilt", method=words(f"method.{name}")): model.decode(model.encode(X))
        for name, model in c.models.items()
    }
    figures = [
        captioned(
            text,
            picture(
                png(1 - strip(data.to_own(rows)) / ink, GREYS, 1),
                words("wide.pictures", count=len(X)),
            ),
        )
        for text, rows in shown.items()
    ]
    if "pca" not in c.fits:
        return tag("div", *figures, class_="pictures")
    V = c.pca.components[:, :PICTURES].T
    patterns = np.pad(strip(V), ((0, 0), (0, (PICTURES - len(V)) * (side + 2))))
    address = png(0.5 + patterns / (2 * np.abs(V).max()), SIGNED, 1)
    figures.append(
        captioned(words("wide.patterns"), picture(address, words("wide.pictures", count=len(V))))
    )
    return tag("div", *figures, class_="pictures")
