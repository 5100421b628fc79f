"""Rows that are pictures: some originals, their rebuilds, and PCA's loadings as patterns."""

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..draw.bitmap import GREYS, SIGNED, picture, png
from ..draw.markup import captioned, tag
from ..engine.words import Words

PICTURES = 12


def tiled(tiles: Array, across: int) -> Array:
    """Pictures (n, side, side) as one, in lines of `across`, with a margin of zeros around each."""
    tiles = np.pad(tiles, ((0, -len(tiles) % across), (1, 1), (1, 1)))
    side = tiles.shape[1]
    return tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side)


def strip(data: Data, rows: Array, words: Words, across: int = 0) -> Markup:
    """The rows are in the table's own units. Its largest value is black."""
    assert data.pixels is not None
    sample = data.own[:100, data.pixels.columns]
    ink = (data.pixels.pictures(rows) - sample.min()) / (np.ptp(sample) or 1)
    address = png(1 - tiled(ink, across or len(rows)), GREYS, 1)
    return picture(address, words("wide.pictures", count=len(rows)))


def pictures(c: Comparison, words: Words) -> Markup:
    data = c.data
    assert data.pixels is not None
    X = (data.fresh if len(data.fresh) else data.train)[:PICTURES]
    shown = {words("wide.originals" if len(data.fresh) else "legend.train"): X} | {
        words("wide.rebuilt", method=words(f"method.{name}")): model.decode(model.encode(X))
        for name, model in c.models.items()
    }
    figures = [
        captioned(text, strip(data, data.to_own(rows), words, PICTURES))
        for text, rows in shown.items()
    ]
    if "pca" in c.fits:
        V = c.pca.components.T
        patterns = tiled(data.pixels.pictures(V, blank=False), PICTURES)
        address = png(0.5 + patterns / (2 * np.abs(V).max()), SIGNED, 1)
        told = words("wide.pictures", count=len(V))
        figures.append(captioned(words("wide.patterns"), picture(address, told)))
    return tag("div", *figures, class_="pictures")
