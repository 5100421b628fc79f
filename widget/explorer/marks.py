"""What all of the widget's plots share: which rows are drawn, and how each method looks."""

from collections.abc import Iterable

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.rows import worst
from ..draw.chart import Frame
from ..draw.legend import Key
from ..draw.markup import join, tag
from ..engine.words import Words, percent
from .settings import Settings

# More marks would crowd a plot and slow it. A table's rows are shuffled, so its first rows are a
# random sample.
MOST_DRAWN = 600


def drawn_rows(data: Data, settings: Settings) -> tuple[Array, Array]:
    """The training rows and the fresh rows that a plot shows."""
    fresh_count = MOST_DRAWN if settings.fresh == "yes" else 0
    return data.train[:MOST_DRAWN], data.fresh[:fresh_count]


class MarkedRows:
    """Every row that has a mark: the drawn training rows, the drawn fresh ones, and the extras.

    An extra is a row that is listed as a worst one or was searched for, and is not drawn otherwise.
    """

    def __init__(self, comparison: Comparison, settings: Settings) -> None:
        data = comparison.data
        train, fresh = drawn_rows(data, settings)
        n = len(data.train)
        drawn = [*range(len(train)), *range(n, n + len(fresh))]
        wanted: set[int] = set()
        if "rows" in settings.panels and data.source:
            wanted = {i for method in comparison.fits for i in worst(comparison, method)}
        if settings.found is not None and settings.found < len(data.original):
            wanted.add(settings.found)
        self.extras = sorted(wanted.difference(drawn))
        self.indices = drawn + self.extras
        extra_rows = [data.train[i] if i < n else data.fresh[i - n] for i in self.extras]
        self.X = np.vstack([train, fresh, *extra_rows])
        self._ends = [len(train), len(drawn)]

    def split(self, P: Array) -> list[Array]:
        """Split these rows' places into those of the training rows, fresh rows and extras."""
        return np.split(P, self._ends)


def row_places(frame: Frame, P: Array, indices: Iterable[int]) -> Markup:
    """An invisible path through the rows at the points P, and a ring for the page to put on one."""
    path = frame.path(P, "M%.1f %.1f", "places")
    return tag("g", path, tag("path", class_="ring"), data_rows=" ".join(map(str, indices)))


def extra_marks(frame: Frame, P: Array) -> Markup:
    """Filled squares at the points P."""
    return frame.dots(P, "dot extra")


def selection_keys(comparison: Comparison, settings: Settings, words: Words) -> list[Key]:
    """The keys to the extra rows, if there are any, and to the ring around a selected row."""
    keys = []
    if MarkedRows(comparison, settings).extras:
        keys.append(Key("dot extra", words("legend.extra")))
    return [*keys, Key("ring", words("legend.ring"))]


def fresh_marks(frame: Frame, P: Array) -> Markup:
    """Hollow dots at the points P."""
    return join([frame.dots(P, "dot fresh"), frame.dots(P, "dot hole")])


def line_class(method: str) -> str:
    """The CSS class of a method's line."""
    return method if method in ("pca", "autoencoder") else "method"


def residual_class(method: str) -> str:
    """The CSS class of the segments that join points to a method's rebuilds of them."""
    return f"miss {line_class(method)}"


def method_keys(comparison: Comparison, words: Words) -> list[Key]:
    """A legend's key for each method. PCA's gives the share of the variance that it keeps."""
    keys = []
    for method in comparison.fits:
        if method == "pca":
            kept = comparison.pca.variance_shares[: comparison.k].sum()
            text = words("legend.pca", share=percent(kept))
        else:
            text = words(f"method.{method}")
        keys.append(Key(line_class(method), text))
    return keys


def residual_key(method: str, words: Words) -> Key:
    return Key(residual_class(method), words(f"legend.miss_{method}"))
