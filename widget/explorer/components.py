"""PCA's components: their shares of the variance, and their loadings."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..draw.chart import Chart, Frame, chart
from ..draw.markup import join, scrolling, table, tag
from ..draw.ticks import linear_axis, named_axis
from ..engine.words import Words, percent, shorten_all

MOST_BARS = 20  # More would be too thin to read.
BARS_PER_TICK_STEP = 9  # With each nine bars, one more is skipped between ticks.
BAR_WIDTH = 0.7  # As a share of the distance between two bars
HEADROOM = 1.08  # A chart's height, relative to its greatest value
SHARES_DESCRIBED = 6  # A screen reader is given this many of the shares.

# A table of loadings up to this size fits beside the plots.
SMALL_TABLE_COLUMNS = 13
SMALL_TABLE_COMPONENTS = 4
HEAVIEST_LISTED = 6  # For a larger table, each component lists this many columns instead.
MOST_CELLS = 4000  # More would make the full table slow to draw.
NAME_LENGTH = 24  # Characters of a column's name
UNIT_BAR = 14  # Pixels, for a loading of 1


def scree(comparison: Comparison, words: Words) -> tuple[str, Chart]:
    """A caption, and a bar chart of each component's share of the variance."""
    shares, k = comparison.pca.variance_shares, comparison.k
    heights = 100 * shares[:MOST_BARS]
    count = len(heights)
    positions = np.arange(1.0, count + 1)
    frame = Frame((0.4, count + 0.6), (0, HEADROOM * heights[0] or 1))
    ticks = list(range(1, count + 1, 1 + count // BARS_PER_TICK_STEP))
    axes = frame.axes(
        named_axis(words("wide.component"), *frame.x, ticks), linear_axis("%", *frame.y, 5)
    )
    bars = frame.canvas(
        frame.bars(positions[:k], heights[:k], BAR_WIDTH, "bar kept"),
        frame.bars(positions[k:], heights[k:], BAR_WIDTH, "bar"),
    )
    caption = words(
        "wide.scree", k=k, d=len(shares), first=percent(shares[0]), share=percent(shares[:k].sum())
    )
    description = words("wide.shares", shares=", ".join(map(percent, shares[:SHARES_DESCRIBED])))
    return caption, chart(frame, description, axes, bars)


def heaviest(comparison: Comparison, j: int, count: int | None = None) -> list[tuple[str, float]]:
    """The columns and loadings of component j, counted from 0, with the heaviest first."""
    weights = comparison.principal.components[:, j]
    order = np.argsort(-abs(weights), kind="stable")[:count]
    return [(comparison.data.columns[i], float(weights[i])) for i in order]


def loadings(comparison: Comparison, words: Words, bars: bool = True) -> Markup:
    """The loadings in brief: all in one table if it is small, or else each component's heaviest."""
    d = len(comparison.data.columns)
    if d <= SMALL_TABLE_COLUMNS and comparison.k <= SMALL_TABLE_COMPONENTS:
        whole = loading_table(comparison, range(d), words("wide.loadings"), words, bars)
        return tag("div", whole, class_="loadings")
    caption = tag("p", words("wide.loadings"), " ", words("wide.own_heaviest"), class_="help")
    items = [component_summary(comparison, j, words) for j in range(comparison.k)]
    return tag("div", caption, tag("ul", *items), class_="loadings")


def component_summary(comparison: Comparison, j: int, words: Words) -> Markup:
    """A list item with component j's heaviest columns, and a count of other heavy ones."""
    names, weights = zip(*heaviest(comparison, j, HEAVIEST_LISTED), strict=True)
    listed = zip(shorten_all(names, NAME_LENGTH), weights, strict=True)
    text = ", ".join(f"{name} {signed(weight)}" for name, weight in listed)
    sizes = abs(comparison.pca.components[:, j])
    heavy_count = int((sizes >= sizes.max() / 2).sum())
    if heavy_count > len(names):
        text += words("wide.more", count=heavy_count - len(names))
    title = words("wide.pc_share", index=j + 1, share=percent(comparison.pca.variance_shares[j]))
    return tag("li", tag("strong", title), " ", text)


def all_loadings(comparison: Comparison, words: Words) -> Markup:
    """A table of every loading, or of the heaviest columns' if that would be too large."""
    V = comparison.pca.components
    listed = np.argsort(-np.abs(V).max(axis=1), kind="stable")[: MOST_CELLS // comparison.k]
    caption = words("wide.loadings")
    if len(listed) < len(V):
        caption += " " + words("wide.heaviest", count=len(listed), d=len(V))
    whole = loading_table(comparison, sorted(listed.tolist()), caption, words, bars=False)
    return scrolling(whole, len(listed))


def loading_table(
    comparison: Comparison, columns: Sequence[int], caption: str, words: Words, bars: bool
) -> Markup:
    """A table with a row for each of these columns of the data, and a cell for each component."""
    head = ["", *(words("wide.pc", index=j + 1) for j in range(comparison.k))]
    names = shorten_all([comparison.data.columns[i] for i in columns], NAME_LENGTH)
    cell = signed_with_bar if bars else signed
    V = comparison.pca.components
    rows = ([name, *map(cell, V[i])] for name, i in zip(names, columns, strict=True))
    return table(caption, head, rows)


def signed(weight: float) -> str:
    """A loading to two decimals, always with its sign."""
    return f"{weight:+.2f}".replace("-", "−")


def signed_with_bar(weight: float) -> str:
    """A loading, and a small bar that runs left or right of a line at zero."""
    left = UNIT_BAR + UNIT_BAR * min(weight, 0)
    width = UNIT_BAR * abs(weight)
    bar = tag("rect", x=f"{left:.1f}", width=f"{width:.1f}", height=10, class_="bar kept")
    zero = tag("path", d=f"M{UNIT_BAR}-2v14", class_="cursor")
    svg = tag("svg", bar, zero, width=2 * UNIT_BAR, height=10, aria_hidden="true", class_="spark")
    return join([signed(weight), svg])
