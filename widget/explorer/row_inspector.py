"""Pointing at a mark to see its row. static/js/panels/rows.js follows the pointer."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.rows import Row, row_at
from ..draw.chart import Frame
from ..draw.markup import captioned, join, scrolling, table, tag
from ..draw.ticks import short
from ..engine.words import Words, shorten, shorten_all
from .marks import MarkedRows, extra_marks, row_places
from .pictures import strip
from .row_skipping import leave_out_button
from .settings import Settings

MOST_COLUMNS = 100  # Of a longer row, only the columns that are rebuilt worst are listed.
NAME_LENGTH = 24  # Characters of a column's name
TABLE_DIGITS = 10  # So that a value can be recognised from its file
SHAPE_DIGITS = 4  # A generated point has no file to match.


def pointer_targets(
    frame: Frame, comparison: Comparison, settings: Settings, place: Callable[[Array], Array]
) -> Markup:
    """The places of the rows that can be pointed at, and the marks of the extra ones.

    `place` converts rows to the frame's coordinates.
    """
    rows = MarkedRows(comparison, settings)
    P = place(rows.X)
    _, _, extras = rows.split(P)
    return join([extra_marks(frame, extras), row_places(frame, P, rows.indices)])


def row_title(data: Data, number: int, name: str | None, words: Words) -> str:
    """What a row is called: its number, and its name if it has one."""
    numbered = words("row.row" if data.source else "row.point", number=number)
    return words("row.named", name=shorten(name), row=numbered) if name else numbered


def row_details(comparison: Comparison, index: int, words: Words) -> Markup:
    """Describe one row, and show its values beside each method's rebuild of them."""
    data = comparison.data
    row = row_at(comparison, index)
    titles = [words("row.value"), *(words(f"method.{method}") for method in row.rebuilt)]
    versions = np.array([data.original[index], *row.rebuilt.values()])
    if data.pixels:
        tiles = (strip(data, version[None], words) for version in versions)
        body = tag("div", *map(captioned, titles, tiles), class_="tiles")
    else:
        body = tag("div", value_table(data, titles, versions, row.values, words), aria_live="off")
    button = leave_out_button(row.row, comparison.settings, words) if data.source else ""
    return join([tag("div", row_summary(comparison, row, words), button, class_="entry"), body])


def row_summary(comparison: Comparison, row: Row, words: Words) -> Markup:
    """One line with a row's title, its label, whether it was trained on, and its errors."""
    facts = []
    if row.label:
        facts.append(shorten(row.label))
    facts.append(words("row.fresh" if row.fresh else "row.train"))
    errors = [
        f"{words(f'method.{method}')} {comparison.show(error)}"
        for method, error in row.errors.items()
    ]
    facts.append(words("row.errors", errors=", ".join(errors)))
    title = row_title(comparison.data, row.row, row.name, words)
    return tag("p", tag("strong", title), " · ", " · ".join(facts))


def value_table(
    data: Data, titles: list[str], versions: Array, given: Array, words: Words
) -> Markup:
    """A line for each column. `versions` holds the original row, and then each rebuild.

    `given` is that row with NaN in its gaps.
    """
    d = versions.shape[1]
    caption = words("row.caption")
    columns = list(range(d))
    if d > MOST_COLUMNS:
        gaps = np.ptp(data.from_original_units(versions), axis=0)
        columns = sorted(np.argsort(-gaps)[:MOST_COLUMNS].tolist())
        caption += " " + words("row.missed_most", count=MOST_COLUMNS, d=d)

    names = shorten_all([data.columns[j] for j in columns], NAME_LENGTH)
    digits = TABLE_DIGITS if data.source else SHAPE_DIGITS
    lines = []
    for name, j in zip(names, columns, strict=True):
        rebuilt = versions[1:, j].tolist()
        original_text = "–" if np.isnan(given[j]) else f"{given[j]:.{digits}g}".replace("-", "−")
        rebuilt_texts = [short(float(f"{value:.4g}")) for value in rebuilt]
        lines.append([name, original_text, *rebuilt_texts])
    return scrolling(table(caption, ["", *titles], lines), len(columns))
