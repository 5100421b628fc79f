"""A few rows of a table as it was read, with a checkbox to use or skip each."""

import numpy as np
from markupsafe import Markup

from dimred.checks import Indices

from ..comparison.row_search import outside_cells
from ..draw.markup import join, tag
from ..engine.words import Words, shorten
from ..tables.options import row_numbers
from ..tables.table import Found, Table
from .column_controls import Columns, list_checkbox
from .settings import Settings

# These keep the preview small and quick, however large the table is.
FIRST_ROWS = 5
LAST_ROWS = 3
MOST_UNLOGGABLE = 5
MOST_LEFT_OUT = 12
MOST_RESTORED = 20
MOST_COLUMNS = 30
NAME_LENGTH = 24
CELL_LENGTH = 20


def table_preview(columns: Columns, is_upload: bool, settings: Settings, words: Words) -> Markup:
    """The first and last rows and those left out, under each column's name and role."""
    shown = columns.listed[:MOST_COLUMNS]
    rows = data_rows(columns, shown, settings, words)
    if is_upload:
        rows |= outside_rows(columns.table, shown, settings, words)
    caption = words("reading.caption", rows=f"{len(columns.selection.rows):,}")
    head = preview_head(columns, shown, words)
    box = preview_box(caption, head, [rows[line] for line in sorted(rows)])
    return join([box, skip_field(settings, words)])


def refused_preview(file_name: str, found: Found, settings: Settings, words: Words) -> Markup:
    """The rows that were seen of a file before it was refused, if there were any."""
    if not found.outside:
        return Markup()
    skipped = row_numbers(settings.skip)
    rows = [
        preview_row(line, cells[:MOST_COLUMNS], line not in skipped, "", words)
        for line, cells in found.outside
    ]
    box = preview_box(words("reading.refused", name=shorten(file_name)), "", rows)
    return join([box, skip_field(settings, words)])


def skip_field(settings: Settings, words: Words) -> Markup:
    """A field for the rows to leave out, which reaches those that the preview does not show."""
    control = tag(
        "input",
        type="text",
        name="skip",
        value=settings.skip,
        placeholder=words("reading.skip_example"),
        autocomplete="off",
        data_key="skip",
    )
    return tag("label", tag("span", words("control.skip")), control, class_="field")


def rows_to_show(columns: Columns, settings: Settings) -> Indices:
    """The positions of the rows at both ends, and of some left out, brought back or in the way."""
    reasons = columns.selection.aside
    # Rows with missing values come last, since no checkbox can bring them back.
    left_out = sorted(reasons, key=lambda i: (reasons[i] == "missing", i))[:MOST_LEFT_OUT]
    restored_lines = sorted(row_numbers(settings.use))[:MOST_RESTORED]
    restored = np.flatnonzero((columns.table.lines[:, None] == restored_lines).any(axis=1))
    used = columns.selection.rows
    ends = [*used[:FIRST_ROWS], *used[-LAST_ROWS:]]
    return np.array(sorted({*ends, *left_out, *restored, *unloggable_rows(columns)}), dtype=int)


def unloggable_rows(columns: Columns) -> list[int]:
    """The positions of the rows that the log transform refuses, if they are few enough to skip."""
    selection = columns.selection
    too_low = (columns.table.values <= -1)[selection.rows][:, selection.columns]
    positions: list[int] = selection.rows[too_low.any(axis=1)].tolist()
    return positions if len(positions) <= MOST_UNLOGGABLE else []


def data_rows(
    columns: Columns, shown: list[int], settings: Settings, words: Words
) -> dict[int, Markup]:
    """The previewed rows of the table itself, by their lines in the file."""
    table = columns.table
    positions = rows_to_show(columns, settings)
    cells_by_column = [table.cells(j, positions) for j in shown]
    rows = {}
    for i, *cells in zip(positions.tolist(), *cells_by_column, strict=True):
        line = int(table.lines[i])
        reason = columns.selection.aside.get(i, "")
        used = None if reason == "missing" else not reason
        rows[line] = preview_row(line, cells, used, reason, words)
    return rows


def outside_rows(
    table: Table, shown: list[int], settings: Settings, words: Words
) -> dict[int, Markup]:
    """The rows of the file that are not data, such as titles and footnotes, by their lines."""
    skipped = row_numbers(settings.skip)
    found = table.found
    rows = {}
    for line, written in outside_cells(table).items():
        if found.header == [line]:  # The preview's head shows it already.
            continue
        if line in skipped:
            reason = "skip"
        elif line in found.header:
            reason = "header"
        else:
            reason = "no_data"
        cells = [written[j] for j in shown]
        used = None if reason == "header" else False
        rows[line] = preview_row(line, cells, used, reason, words)
    return rows


def preview_head(columns: Columns, shown: list[int], words: Words) -> Markup:
    cells = [tag("th", words("reading.row"), scope="col")]
    for j, name in columns.short_names(shown, NAME_LENGTH).items():
        role = columns.role(j)
        role_text = tag("small", words(f"role.{role}"))
        cells.append(tag("th", name, role_text, scope="col", data_role=role))
    return tag("thead", tag("tr", *cells))


def preview_row(
    line: int, cells: list[str], used: bool | None, reason: str, words: Words
) -> Markup:
    """One row of the preview, with the `reason` if it is left out.

    `used` is None for a row that cannot be brought back, which gets no checkbox.
    """
    checkbox = reason_text = ""
    if used is not None:
        label = words("reading.use", row=line)
        checkbox = list_checkbox(
            "use", str(line), used, ticked="use", unticked="skip", aria_label=label
        )
    if reason:
        reason_text = tag("small", words(f"aside.{reason}"))
    head = tag("th", tag("label", checkbox, str(line), reason_text), scope="row")
    body = (tag("td", shorten(cell, CELL_LENGTH)) for cell in cells)
    return tag("tr", head, *body, data_aside=reason or None)


def preview_box(caption: str, head: str, rows: list[Markup]) -> Markup:
    """A caption, and the table in a box that the keyboard can scroll."""
    box = tag(
        "div",
        tag("table", head, tag("tbody", *rows)),
        class_="preview",
        tabindex=0,
        role="group",
        aria_label=caption,
        data_key="preview",
    )
    return join([tag("p", caption, class_="help"), box])
