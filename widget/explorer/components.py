"""PCA's components: their shares of the variance, and their loadings."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..draw.chart import Chart, Frame, chart
from ..draw.markup import join, scrolling, table, tag
from ..draw.ticks import linear_axis, named_axis
from ..engine.words import Words, percent, shorten_all

MOST_BARS, MOST_LOADINGS, MOST_COMPONENTS = 20, 13, 4
HEAVIEST, MOST_CELLS = 6, 4000


def scree(c: Comparison, words: Words) -> tuple[str, Chart]:
    everything, k = c.pca.variance_shares, c.k
    shares = 100 * everything[:MOST_BARS]
    index = np.arange(1.0, len(shares) + 1)
    frame = Frame((0.4, len(shares) + 0.6), (0, 1.08 * shares[0] or 1))
    marked = list(range(1, len(shares) + 1, 1 + len(shares) // 9))
    axes = frame.axes(
        named_axis(words("wide.component"), *frame.x, marked), linear_axis("%", *frame.y, 5)
    )
    bars = frame.canvas(
        frame.bars(index[:k], shares[:k], 0.7, "bar kept"),
        frame.bars(index[k:], shares[k:], 0.7, "bar"),
    )
    first, kept = percent(everything[0]), percent(everything[:k].sum())
    caption = words("wide.scree", k=k, d=len(everything), first=first, share=kept)
    told = words("wide.shares", shares=", ".join(map(percent, everything[:6])))
    return caption, chart(frame, told, axes, bars)


def heaviest(c: Comparison, j: int, count: int | None = None) -> list[tuple[str, float]]:
    """The columns of component j, counted from 0, by the size of their loadings."""
    v = c.principal.components[:, j]
    return [(c.data.columns[i], float(v[i])) for i in np.argsort(-abs(v), kind="stable")[:count]]


def loadings(c: Comparison, words: Words, bars: bool = True) -> Markup:
    """One table if that is small, or else each component's own heaviest columns."""
    d = len(c.data.columns)
    if d <= MOST_LOADINGS and c.k <= MOST_COMPONENTS:
        weights = loading_table(c, range(d), words("wide.loadings"), words, bars)
        return tag("div", weights, class_="loadings")
    items = []
    for j in range(c.k):
        names, weights_of_j = zip(*heaviest(c, j, HEAVIEST), strict=True)
        v = abs(c.pca.components[:, j])
        more = int((v >= v.max() / 2).sum()) - len(names)
        listed = map("{} {}".format, shorten_all(names, 24), map(signed, weights_of_j))
        text = ", ".join(listed) + words("wide.more", count=more) * (more > 0)
        title = words("wide.pc_share", index=j + 1, share=percent(c.pca.variance_shares[j]))
        items.append(tag("li", tag("strong", title), " ", text))
    caption = tag("p", words("wide.loadings"), " ", words("wide.own_heaviest"), class_="help")
    return tag("div", caption, tag("ul", *items), class_="loadings")


def all_loadings(c: Comparison, words: Words) -> Markup:
    V, caption = c.pca.components, words("wide.loadings")
    listed = np.argsort(-np.abs(V).max(axis=1), kind="stable")[: MOST_CELLS // c.k]
    if len(listed) < len(V):
        caption += " " + words("wide.heaviest", count=len(listed), d=len(V))
    weights = loading_table(c, sorted(listed.tolist()), caption, words, bars=False)
    return scrolling(weights, len(listed))


def signed(weight: float) -> str:
    return f"{weight:+.2f}".replace("-", "−")


def loading_table(
    c: Comparison, listed: Sequence[int], caption: str, words: Words, bars: bool
) -> Markup:
    def cell(weight: float) -> str:
        if not bars:
            return signed(weight)
        x, width = f"{14 + 14 * min(weight, 0):.1f}", f"{14 * abs(weight):.1f}"
        bar = tag("rect", x=x, width=width, height=10, class_="bar kept")
        zero = tag("path", d="M14-2v14", class_="cursor")
        drawing = tag("svg", bar, zero, width=28, height=10, aria_hidden="true", class_="spark")
        return join([signed(weight), drawing])

    head = ["", *(words("wide.pc", index=j + 1) for j in range(c.k))]
    names, V = shorten_all([c.data.columns[i] for i in listed], 24), c.pca.components
    return table(caption, head, ([n, *map(cell, V[i])] for n, i in zip(names, listed, strict=True)))
