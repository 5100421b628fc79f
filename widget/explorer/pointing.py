"""Asking a mark which row it is. static/js/panels/rows.js does the pointing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..comparison.rows import row_at, worst
from ..draw.chart import Frame
from ..draw.markup import captioned, join, scrolling, table, tag
from ..draw.ticks import short
from ..engine.words import Words, shorten, shorten_all
from .classes import DRAWN, fresh_marks
from .pictures import strip

if TYPE_CHECKING:
    from .settings import Settings

MOST_COLUMNS = 100


def places(frame: Frame, c: Comparison, s: "Settings", place: Callable[[Array], Array]) -> Markup:
    """An unseen path through each row that can be pointed at, and a ring to put on one."""
    n, m = len(c.data.train), len(c.data.fresh)
    rows = [*range(min(n, DRAWN)), *range(n, n + min(m, DRAWN * (s.fresh == "yes")))]
    drawn = len(rows)
    if "rows" in s.panels:  # A listed row gets a hollow mark, if it had none.
        rows += sorted({i for method in c.fits for i in worst(c, method)} - {*rows})
    P = place(c.data.from_own(c.data.own[rows]))
    path, ring = frame.path(P, "M%.1f %.1f", "places"), tag("path", class_="ring")
    return join(
        [fresh_marks(frame, P[drawn:]), tag("g", path, ring, data_rows=" ".join(map(str, rows)))]
    )


def title_of(c: Comparison, number: int, name: str | None, words: Words) -> str:
    numbered = words("row.row" if c.data.source else "row.point", number=number)
    return words("row.named", name=shorten(name), row=numbered) if name else numbered


def reading_of(c: Comparison, index: int, words: Words) -> Markup:
    row, pixels = row_at(c, index), c.data.pixels
    about = [row.label and shorten(row.label), words("row.fresh" if row.fresh else "row.train")]
    misses = [f"{words(f'method.{m}')} {c.show(error)}" for m, error in row.errors.items()]
    said = tag(
        "p",
        tag("strong", title_of(c, row.row, row.name, words)),
        " · ".join(["", *filter(None, about), words("row.errors", errors=", ".join(misses))]),
    )
    head = [words("row.value"), *(words(f"method.{method}") for method in row.rebuilt)]
    numbers = np.array([row.values, *row.rebuilt.values()])
    if pixels:
        tiles = (strip(c.data, each[None], words) for each in numbers)
        return join([said, tag("div", *map(captioned, head, tiles), class_="tiles")])

    caption, listed = words("row.caption"), list(range(len(row.values)))
    if len(listed) > MOST_COLUMNS:
        gaps = np.ptp(c.data.from_own(numbers), axis=0)
        listed = sorted(np.argsort(-gaps)[:MOST_COLUMNS].tolist())
        caption += " " + words("row.missed_most", count=MOST_COLUMNS, d=len(row.values))
    names = shorten_all([c.data.columns[j] for j in listed], 24)
    lines = (
        [
            name,
            f"{own:.{10 if c.data.source else 4}g}".replace("-", "−"),
            *(short(float(f"{v:.4g}")) for v in rebuilt),
        ]
        for name, (own, *rebuilt) in zip(names, numbers.T[listed].tolist(), strict=True)
    )
    values = table(caption, ["", *head], lines)
    return join([said, tag("div", scrolling(values, len(listed)), aria_live="off")])
