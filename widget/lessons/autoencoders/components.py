"""PCA's components: their shares of the variance, and their loadings."""

import numpy as np
from markupsafe import Markup

from ...comparison.comparison import Comparison
from ...draw.chart import Chart, Frame, chart
from ...draw.markup import join, table, tag
from ...draw.ticks import linear_axis, named_axis
from ...engine.words import Words, percent, shorten_all

MOST_BARS, MOST_LOADINGS, MOST_COMPONENTS = 20, 13, 4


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


def loadings(c: Comparison, words: Words, bars: bool = True) -> Markup:
    V = c.pca.components[:, :MOST_COMPONENTS]
    heaviest = sorted(np.argsort(-np.abs(V).max(axis=1), kind="stable")[:MOST_LOADINGS].tolist())
    caption = words("wide.loadings")
    if len(heaviest) < len(V):
        caption += " " + words("wide.heaviest", count=len(heaviest), d=len(V))

    def cell(weight: float) -> Markup:
        bar = tag(
            "rect",
            x=f"{14 + 14 * min(weight, 0):.1f}",
            width=f"{14 * abs(weight):.1f}",
            height=10,
            class_="bar kept",
        )
        zero = tag("path", d="M14-2v14", class_="cursor")
        drawing = tag("svg", bar, zero, width=28, height=10, aria_hidden="true", class_="spark")
        return join([f"{weight:+.2f}".replace("-", "−"), drawing if bars else ""])

    head = ["", *(words("wide.pc", index=j + 1) for j in range(V.shape[1]))]
    names = shorten_all([c.data.columns[i] for i in heaviest], 24)
    rows = ([name, *map(cell, V[i])] for name, i in zip(names, heaviest, strict=True))
    return tag("div", table(caption, head, rows), class_="loadings")
