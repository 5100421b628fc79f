"""Making tables as files, and seeing what the reader makes of them."""

import io
import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import openpyxl
import pandas as pd
import xlwt

from dimred_widget.comparison.data import table_data
from dimred_widget.comparison.settings import Settings
from dimred_widget.comparison.sources import uploaded_source
from dimred_widget.engine.figure import finish
from dimred_widget.engine.settings import as_texts, read_settings
from dimred_widget.engine.words import english
from dimred_widget.tables.options import Choices, Reading, options
from dimred_widget.tables.reader import read_table
from dimred_widget.tables.selection import find_label, select
from dimred_widget.tables.table import Found

FOLDER = Path(__file__).with_name("samples")
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def read(data, **settings):
    given = as_texts(read_settings(Settings, settings))
    data = data if isinstance(data, bytes) else data.encode()
    table = finish(read_table(data, options(Reading, given), Found()))
    chosen = select(table, options(Choices, given))
    label = find_label(table, "", chosen)
    return SimpleNamespace(
        table=table,
        columns=[table.names[j] for j in chosen.columns],
        rows=table.values[chosen.rows][:, chosen.columns].tolist(),
        label=None if label is None else table.names[label],
        notes=english().render(*table.notes, *chosen.notes),
    )


def used(data, **settings):
    found = read(data, **settings)
    return found.columns, found.rows


def suggested(data, every_offer=False, **settings):
    """The settings that accept each suggestion."""
    source = uploaded_source(read(data, **settings).table, "a.csv")
    suggestions = table_data(
        read_settings(Settings, {"holdout": 0, **settings}), source
    ).suggestions
    return [o.settings for each in suggestions for o in each.offers[: None if every_offer else 1]]


def settled(data):
    """What is used once the first suggestion is accepted."""
    return used(data, **suggested(data)[0])


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def workbook(*sheets, far=None, merge=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for i, rows in enumerate(sheets):
        sheet = book.create_sheet() if i else book.active
        for row in rows:
            sheet.append(row)
    for cell, value in (far or {}).items():
        sheet[cell] = value
    for cells in merge:
        sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def corners(cells):
    """A1:B3 as its first and last rows and columns, from 0."""
    left, top, right, bottom = openpyxl.utils.range_boundaries(cells)
    return top - 1, bottom - 1, left - 1, right - 1


def xls(rows, merge=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("a", cell_overwrite_ok=True)
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    for cells in merge:
        sheet.merge(*corners(cells))
    book.save(file)
    return file.getvalue()


def ods(rows, merge=()):
    with pd.ExcelWriter(file := io.BytesIO(), engine="odf") as writer:
        pd.DataFrame(rows).to_excel(writer, header=False, index=False)
        lines = writer.sheets["Sheet1"].childNodes
        for top, bottom, left, right in map(corners, merge):
            lines[top].childNodes[left].setAttribute("numberrowsspanned", bottom - top + 1)
            lines[top].childNodes[left].setAttribute("numbercolumnsspanned", right - left + 1)
    return file.getvalue()


def spectra(seed, n, d, noise):
    """A baseline and four smooth peaks, each half as variable as the last."""
    rng, waves = np.random.default_rng(seed), np.linspace(0, 1, d)
    peaks = np.exp(-(((waves - rng.random((4, 1))) / 0.1) ** 2))
    amounts = rng.normal(size=(n, 4)) * 0.2 * 0.5 ** np.arange(4)
    return 2 + 0.3 * rng.normal(size=(n, 1)) + amounts @ peaks + noise * rng.normal(size=(n, d))
