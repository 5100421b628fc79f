"""Rows that are pictures: some originals, their rebuilds, and PCA's loadings as patterns."""

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..draw.bitmap import GREYS, SIGNED, picture, png
from ..draw.markup import captioned, tag
from ..engine.words import Words

PER_LINE = 12  # Pictures, so that each can still be made out on a phone
SAMPLE_ROWS = 100  # Enough to find the range of a table's pixels
COMPRESSION = 1  # zlib's fastest level, since the pictures are redrawn at every change


def tiled(tiles: Array, across: int) -> Array:
    """Join pictures (n, side, side) into one, in lines of `across`, each in a margin of zeros."""
    blanks = -len(tiles) % across  # To fill the last line
    tiles = np.pad(tiles, ((0, blanks), (1, 1), (1, 1)))
    side = tiles.shape[1]
    return tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side)


def strip(data: Data, rows: Array, words: Words, across: int = 0) -> Markup:
    """Draw rows as pictures in one image, in lines of `across`, or else all in one line.

    The rows are in the table's original units, and its largest value is black.
    """
    assert data.pixels is not None
    sample = data.original[:SAMPLE_ROWS, data.pixels.columns]
    darkness = (data.pixels.pictures(rows) - sample.min()) / (np.ptp(sample) or 1)
    address = png(1 - tiled(darkness, across or len(rows)), GREYS, COMPRESSION)
    return picture(address, words("wide.pictures", count=len(rows)))


def pictures(comparison: Comparison, words: Words) -> Markup:
    """A line of originals, a line of each method's rebuilds, and PCA's components."""
    data = comparison.data

    def line(caption: str, rows: Array) -> Markup:
        return captioned(caption, strip(data, data.to_original_units(rows), words, PER_LINE))

    if len(data.fresh):
        X = data.fresh[:PER_LINE]
        figures = [line(words("wide.originals"), X)]
    else:
        X = data.train[:PER_LINE]
        figures = [line(words("legend.train"), X)]
    for method, model in comparison.models.items():
        caption = words("wide.rebuilt", method=words(f"method.{method}"))
        figures.append(line(caption, model.decode(model.encode(X))))
    if "pca" in comparison.fits:
        figures.append(tag("div", component_patterns(comparison, words), class_="patterns"))
    return tag("div", *figures, class_="pictures")


def component_patterns(comparison: Comparison, words: Words) -> Markup:
    """Each of PCA's components as a picture, in which zero is white."""
    pixels = comparison.data.pixels
    assert pixels is not None
    components = comparison.pca.components.T
    patterns = tiled(pixels.pictures(components, blank=False), PER_LINE)
    address = png(0.5 + patterns / (2 * np.abs(components).max()), SIGNED, COMPRESSION)
    description = words("wide.pictures", count=len(components))
    return captioned(words("wide.patterns"), picture(address, description))
