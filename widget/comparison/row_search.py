"""Finding rows by name or by number, among those in use and those left out."""

from typing import NamedTuple

import numpy as np

from ..tables.options import row_numbers
from ..tables.table import Table
from .data import Data
from .rows import names_of
from .settings import Settings


class Match(NamedTuple):
    """A row that a search can find."""

    number: int  # In its file, or among a shape's points
    name: str
    position: int | None  # Its index among the rows in use, or None if it is left out
    reason: str = ""  # Why it is left out: "skip", "total" or "missing"


def search_rows(data: Data, settings: Settings, text: str) -> list[Match]:
    """The rows that have this number, or this text in their names. The closest come first."""
    wanted = folded(text)
    if not wanted:
        return []
    ranked = []
    for row in every_row(data, settings):
        name = folded(row.name)
        has_number = str(row.number) == wanted
        if has_number or wanted in name:
            # False sorts first: the whole name, then the number, then the name's start.
            rank = (name != wanted, not has_number, not name.startswith(wanted), row.number)
            ranked.append((rank, row))
    ranked.sort(key=lambda pair: pair[0])
    return [row for _, row in ranked]


def row_by_number(data: Data, settings: Settings, number: int) -> list[Match]:
    """The row that has this number, whatever other rows are called, or no row."""
    return [row for row in every_row(data, settings) if row.number == number]


def folded(text: str) -> str:
    """Text without the differences of case and spacing that a search ignores."""
    return " ".join(text.casefold().split())


def every_row(data: Data, settings: Settings) -> list[Match]:
    """The rows in use, and then those left out."""
    names = names_of(data, list(range(len(data.original))))
    used = [Match(data.numbers[i], name or "", i) for i, name in enumerate(names)]
    return used + left_out_rows(data, settings)


def left_out_rows(data: Data, settings: Settings) -> list[Match]:
    """The rows that are skipped, are totals or have gaps."""
    if data.source is None or data.selection is None:
        return []
    table, aside, column = data.source.table, data.selection.aside, data.selection.names
    places = np.array(list(aside), dtype=int)
    lines = table.lines[places].tolist()
    names = [""] * len(lines) if column is None else table.cells(column, places)
    rows = [
        Match(line, name, None, reason)
        for line, name, reason in zip(lines, names, aside.values(), strict=True)
    ]
    # A file's skipped rows are dropped as it is read, so they are not in the table.
    skipped = row_numbers(settings.skip) - row_numbers(settings.use)
    for line, cells in outside_cells(table).items():
        if line in skipped:
            rows.append(Match(line, "" if column is None else cells[column].strip(), None, "skip"))
    return rows


def outside_cells(table: Table) -> dict[int, list[str]]:
    """The rows of a file that are not in its table, by line, with a cell for each column."""
    rows = dict(table.found.outside)
    width = len(table.names)
    written_width = max(map(len, rows.values()), default=0)
    blank = [
        j
        for j in range(written_width)
        if not any(j < len(cells) and cells[j].strip() for cells in rows.values())
    ]
    # The reader drops columns that are blank throughout, such as a sheet's left margin.
    dropped = blank[: max(written_width - width, 0)]
    aligned = {}
    for line, cells in rows.items():
        kept = [cell for j, cell in enumerate(cells) if j not in dropped]
        aligned[line] = (kept + [""] * width)[:width]
    return aligned
